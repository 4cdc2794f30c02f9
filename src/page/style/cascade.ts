import type { Element } from 'domhandler';
import { attributeOf } from '../dom/element.js';
import type { Survey } from '../dom/survey.js';
import { Ancestors, type Tally } from './ancestors.js';
import type { ClassList, ClassLists } from './class-lists.js';
import { type Declarations, parseDeclarations } from './declarations.js';
import { byPriority, matches, type Rule, type Rules, rulesOf } from './rules.js';
import { type Declared, PLAIN, type Style, withDeclared } from './style.js';
import { styleOfAttributes, styleOfRole, styleOfTag } from './tags.js';

/** What all elements with one tag and one `class` attribute share. */
interface Shared {
  defaults: Step;
  /** In the order in which they apply. */
  rules: Rule[];
  tallies: Tally[];
}

/** A style, and those that were already made from it by applying one more set of declarations. */
interface Step {
  style: Style;
  next: Map<Declared, Step> | undefined;
}

const HIDDEN: Declared = { display: 'none' };

/**
 * Works out each element's style from its tag, conventional class names, the page's sheets and its attributes.
 * It must be asked in document order, for an element's ancestors before the element.
 */
export class Cascade {
  readonly #ancestors = new Ancestors();
  readonly #rules: Rules;
  readonly #plain: Step = { style: PLAIN, next: undefined };
  readonly #shared = new Map<string, Map<ClassList, Shared>>();
  readonly #inline = new Map<string, Declarations | undefined>();

  constructor({ sheets, ids }: Survey, classLists: ClassLists) {
    this.#rules =
      sheets.length > 0 ? rulesOf(sheets, { classes: classLists.allNames(), ids }, this.#ancestors) : new Map();
  }

  styleOf(element: Element, classList: ClassList): Style {
    const shared = this.#sharedBy(element.name, classList);
    const role = attributeOf(element, 'role');
    const implied = (role && styleOfRole(role)) || styleOfAttributes(element);
    const layers = this.#rules.size > 0 ? this.#matching(element, shared) : [];
    const inline = attributeOf(element, 'style');
    if (inline) layers.push(this.#parseInline(inline));

    let step = shared.defaults;
    if (implied && step.style.display !== 'none') step = apply(step, implied);
    for (const layer of layers) step = apply(step, layer?.normal);
    for (const layer of layers) step = apply(step, layer?.important);
    return (attributeOf(element, 'hidden') === undefined ? step : apply(step, HIDDEN)).style;
  }

  #matching(element: Element, { rules, tallies }: Shared): (Declarations | undefined)[] {
    const id = attributeOf(element, 'id');
    const byId = id ? this.#rules.get(`#${id}`) : undefined;
    const tally = id ? this.#ancestors.tallyOf(`#${id}`) : undefined;
    const found: Declarations[] = [];
    this.#ancestors.moveTo(element);
    for (const rule of byId ? [...rules, ...byId].sort(byPriority) : rules) {
      if (matches(rule, element)) found.push(rule.declarations);
    }
    this.#ancestors.enter(element, tally ? [...tallies, tally] : tallies);
    return found;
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
    const keys = names.map(({ selector }) => selector).concat(tag);
    for (const key of keys) {
      const rules = this.#rules
        .get(key)
        ?.filter(({ own }) => own.length < 2 || own.every((name) => keys.includes(name)));
      const tally = this.#ancestors.tallyOf(key);
      if (rules) shared.rules = shared.rules.length === 0 ? rules : shared.rules.concat(rules).sort(byPriority);
      if (tally) shared.tallies.push(tally);
    }
    return shared;
  }

  #parseInline(source: string): Declarations | undefined {
    if (!this.#inline.has(source)) this.#inline.set(source, parseDeclarations(source));
    return this.#inline.get(source);
  }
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
