import type { Element } from 'domhandler';
import type { Survey } from '../dom/survey.js';
import type { ClassLists } from './class-lists.js';
import { type Declarations, parseDeclarations } from './declarations.js';
import { byPriority, type Rule, type Rules, rulesOf } from './rules.js';
import { type Declared, PLAIN, type Style } from './style.js';
import { styleOfAttributes, styleOfRole, styleOfTag } from './tags.js';

/** What all elements with one tag and one `class` attribute share. */
interface Shared {
  defaults: Style;
  rules: Rule[];
  /** Their style when nothing else applies; absent when some rule depends on where they stand. */
  style: Style | undefined;
}

const NO_RULES: Rule[] = [];

/** Works out each element's style from its tag, conventional class names, the page's sheets and its attributes. */
export class Cascade {
  readonly #rules: Rules;
  readonly #shared = new Map<string, Map<string, Shared>>();
  readonly #inline = new Map<string, Declarations | undefined>();

  constructor(
    survey: Survey,
    private readonly classLists: ClassLists,
  ) {
    const hasSheets = survey.sheets.length > 0;
    this.#rules = hasSheets ? rulesOf(survey.sheets, { classes: classLists.allNames(), ids: survey.ids }) : new Map();
  }

  styleOf(element: Element): Style {
    const { attribs, name } = element;
    const shared = this.#sharedBy(name, attribs.class ?? '');
    const byId = attribs.id && this.#rules.size > 0 ? this.#rules.get(`#${attribs.id}`) : undefined;
    const inline = attribs.style ? this.#parseInline(attribs.style) : undefined;
    const implied = (attribs.role && styleOfRole(attribs.role)) || styleOfAttributes(name, attribs);
    const isHidden = attribs.hidden !== undefined;
    if (shared.style && !byId && !inline && !implied && !isHidden) return shared.style;

    const rules = byId ? [...shared.rules, ...byId].sort(byPriority) : shared.rules;
    const layers: Declarations[] = rules.filter((rule) => !rule.matches || rule.matches(element));
    if (implied && shared.defaults.display !== 'none') layers.unshift({ normal: implied });
    if (inline) layers.push(inline);
    const style = layered(shared.defaults, layers);
    return isHidden ? { ...style, display: 'none' } : style;
  }

  #sharedBy(tag: string, classList: string): Shared {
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

  #share(tag: string, classList: string): Shared {
    const { names, conventional } = this.classLists.get(classList);
    let rules = this.#rules.get(tag) ?? NO_RULES;
    if (this.#rules.size > 0) {
      for (const { name } of names) {
        const more = this.#rules.get(`.${name}`);
        if (more) rules = [...rules, ...more].sort(byPriority);
      }
    }
    const defaults = defaultsOf(tag, conventional);
    return { defaults, rules, style: rules.some((rule) => rule.matches) ? undefined : layered(defaults, rules) };
  }

  #parseInline(source: string): Declarations | undefined {
    if (!this.#inline.has(source)) this.#inline.set(source, parseDeclarations(source));
    return this.#inline.get(source);
  }
}

const tagStyles = new Map<Declared | undefined, Style>();

function defaultsOf(tag: string, conventional: Declared | undefined): Style {
  const declared = styleOfTag(tag);
  const style = tagStyles.get(declared) ?? { ...PLAIN, ...declared };
  tagStyles.set(declared, style);
  return conventional ? Object.assign({ ...style }, conventional) : style;
}

function layered(defaults: Style, layers: Declarations[]): Style {
  if (layers.length === 0) return defaults;
  const style = { ...defaults };
  for (const { normal } of layers) Object.assign(style, normal);
  for (const { important } of layers) if (important) Object.assign(style, important);
  return style;
}
