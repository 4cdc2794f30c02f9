import type { Element } from 'domhandler';
import { attributeOf, idOf, inlineStyleOf, roleOf } from '../dom/element.js';
import type { DocumentSurvey } from '../dom/survey.js';
import { type AncestorCounts, Ancestors } from './ancestors.js';
import type { ClassList, ClassLists } from './class-lists.js';
import { type Declarations, parseDeclarations } from './declarations.js';
import { byPriority, type CssRule, type CssRules, cssRulesOf, matches } from './rules.js';
import { type Declared, PLAIN_STYLE, type Style, withDeclared } from './style.js';
import { styleOfAttributes, styleOfRole, styleOfTag } from './tags.js';

/** What all elements with one tag and one `class` attribute share. */
interface Shared {
  defaults: Step;
  /** In the order in which they apply. */
  rules: CssRule[];
  tallies: AncestorCounts[];
}

/** A style, and those that were already made from it by applying one more set of declarations. */
interface Step {
  style: Style;
  next: Map<Declared, Step> | undefined;
}

const HIDDEN: Declared = { display: 'none' };
const NO_LAYERS: Declarations[] = [];

/**
 * Works out each element's style from its tag, conventional class names, the page's sheets and its attributes.
 * It must be asked in document order, for an element's ancestors before the element.
 */
export class Cascade {
  readonly #ancestors = new Ancestors();
  readonly #rules: CssRules;
  readonly #plain: Step = { style: PLAIN_STYLE, next: undefined };
  readonly #shared = new Map<string, Map<ClassList, Shared>>();
  readonly #inline = new Map<string, Declarations | undefined>();

  constructor({ sheets, ids }: Pick<DocumentSurvey, 'sheets' | 'ids'>, classLists: ClassLists) {
    this.#rules =
      sheets.length > 0 ? cssRulesOf(sheets, { classes: classLists.allNames(), ids }, this.#ancestors) : new Map();
  }

  styleOf(element: Element, classList: ClassList): Style {
    const shared = this.#sharedBy(element.name, classList);
    const role = roleOf(element);
    const implied = (role && styleOfRole(role)) || styleOfAttributes(element);
    let step = shared.defaults;
    if (implied && step.style.display !== 'none') step = apply(step, implied);
    const layers = this.#rules.size > 0 ? this.#matching(element, shared) : undefined;
    const inline = inlineStyleOf(element);
    if (layers || inline) step = applyLayers(step, layers ?? NO_LAYERS, inline ? this.#parseInline(inline) : undefined);
    return (attributeOf(element, 'hidden') === undefined ? step : apply(step, HIDDEN)).style;
  }

  #matching(element: Element, shared: Shared): Declarations[] | undefined {
    const id = idOf(element);
    const { rules, tallies } = id ? this.#withId(shared, `#${id}`) : shared;
    let found: Declarations[] | undefined;
    this.#ancestors.moveTo(element);
    for (let index = 0; index < rules.length; index++) {
      const rule = rules[index] as CssRule;
      if (!matches(rule, element, this.#ancestors)) continue;
      if (found) found.push(rule.declarations);
      else found = [rule.declarations];
    }
    this.#ancestors.enter(element, tallies);
    return found;
  }

  #withId(shared: Shared, key: string): Shared {
    const rules = this.#rules.get(key);
    const tally = this.#ancestors.tallyOf(key);
    if (!rules && !tally) return shared;
    return {
      defaults: shared.defaults,
      rules: rules ? shared.rules.concat(rules).sort(byPriority) : shared.rules,
      tallies: tally ? shared.tallies.concat(tally) : shared.tallies,
    };
  }

  #sharedBy(tag: string, classList: ClassList): Shared {
    let byClass = this.#shared.get(tag);
    if (!byClass) {
      byClass = new Map();
      this.#shared.set(tag, byClass);
    }
    let shared = byClass.get(classList);
    if (!shared) {
      shared = this.#share(tag, classList);
      byClass.set(classList, shared);
    }
    return shared;
  }

  #share(tag: string, { names, conventions }: ClassList): Shared {
    const shared: Shared = { defaults: apply(this.#plain, styleOfTag(tag)), rules: [], tallies: [] };
    for (const { style } of conventions) shared.defaults = apply(shared.defaults, style);
    if (this.#rules.size === 0) return shared;
    const keys = [tag];
    for (const { selector } of names) keys.push(selector);
    for (const key of keys) this.#addKey(shared, key, keys);
    if (shared.rules.length > 1) shared.rules.sort(byPriority);
    return shared;
  }

  #addKey({ rules, tallies }: Shared, key: string, keys: string[]): void {
    const tally = this.#ancestors.tallyOf(key);
    if (tally) tallies.push(tally);
    const filed = this.#rules.get(key);
    if (!filed) return;
    for (const rule of filed)
      if (rule.own.length < 2 || rule.own.every((name) => keys.includes(name))) rules.push(rule);
  }

  #parseInline(source: string): Declarations | undefined {
    if (!this.#inline.has(source)) this.#inline.set(source, parseDeclarations(source));
    return this.#inline.get(source);
  }
}

function applyLayers(start: Step, layers: Declarations[], inline: Declarations | undefined): Step {
  let step = start;
  for (let index = 0; index < layers.length; index++) step = apply(step, layers[index]?.normal);
  step = apply(step, inline?.normal);
  for (let index = 0; index < layers.length; index++) step = apply(step, layers[index]?.important);
  return apply(step, inline?.important);
}

function apply(step: Step, declared: Declared | undefined): Step {
  if (!declared) return step;
  step.next ??= new Map();
  let next = step.next.get(declared);
  if (!next) {
    next = { style: withDeclared(step.style, declared), next: undefined };
    step.next.set(declared, next);
  }
  return next;
}
