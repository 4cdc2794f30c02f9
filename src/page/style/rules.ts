import { compile } from 'css-select';
import type { Selector } from 'css-what';
import type { Element } from 'domhandler';
import { attributeOf } from '../dom/element.js';
import { isWithin, shadowHostOf } from '../dom/in-place.js';
import { ownText } from '../dom/nodes.js';
import type { AncestorCounts, Ancestors } from './ancestors.js';
import { type Declarations, parseDeclarations } from './declarations.js';
import { type PageNames, type SelectorNames, selectionsOf } from './selector.js';
import { FAR } from './style.js';
import { mediaApplies, scanSheet } from './style-sheet.js';

export interface CssRule {
  declarations: Declarations;
  /** Specificity, then order: a higher one wins. */
  priority: number;
  /** The classes and tag that its selector asks of the element itself. */
  own: string[];
  /** The names that its selector asks of ancestors, the nearest first. */
  around: AncestorCounts[];
  /** The whole selector, when those and the key that the rule is filed under do not settle a match. */
  selector: Selector[] | undefined;
  compiled: ((element: Element) => boolean) | undefined;
  /** The element whose shadow tree it is confined to. */
  host: Element | undefined;
}

/** Rules by the one `#id`, `.class` or tag that an element needs in order to match. */
export type CssRules = Map<string, CssRule[]>;

/** Beyond these, rules are left out, so that matching stays proportional to the page. */
const MOST_RULES_FOR_A_KEY = 48;
const MOST_RULES = 1e6;

/** A class or id, unless it has an escape in hexadecimal. */
const NAME = /[.#](?:[\w-]|\\[^\da-f\n])+(?![^\s.:>#+])/gi;
const STATE = /(?<!\\):(?::|hover|focus|active|visited|before|after)/;
const ARGUMENTS = /(?<!\\)(?:\([^()]{0,300}\)|\[[^[\]]{0,300}\])/g;

/** The rules of a page's `<style>` sheets that could match one of its elements. */
export function cssRulesOf(sheets: Element[], names: PageNames, ancestors: Ancestors): CssRules {
  const rules: CssRules = new Map();
  let order = 0;
  for (const sheet of sheets) {
    if (!mediaApplies(attributeOf(sheet, 'media') ?? '') || isBootGuard(sheet)) continue;
    const host = shadowHostOf(sheet);
    scanSheet(ownText(sheet), (selectors, body) => {
      const list = withoutAbsent(selectors, names);
      const declarations = list && parseDeclarations(body);
      if (!declarations) return;
      for (const selection of selectionsOf(list, names))
        file(rules, selection, { declarations, host }, order++, ancestors);
    });
  }
  return rules;
}

/** For an element that has the key which the rule is filed under, and that the ancestors were moved to. */
export function matches(rule: CssRule, element: Element, ancestors: Ancestors): boolean {
  const { around, host } = rule;
  for (let index = 0; index < around.length; index++) if (around[index]?.count === 0) return false;
  if (host && !isWithin(element, host)) return false;
  if (rule.selector === undefined) return around.length < 2 || ancestors.haveInOrder(around);
  rule.compiled ??= compileOrNever(rule.selector);
  return rule.compiled(element);
}

export const byPriority = (a: CssRule, b: CssRule): number => a.priority - b.priority;

/** A sheet that only applies until scripts have run. */
const isBootGuard = (sheet: Element): boolean => attributeOf(sheet, 'amp-boilerplate') !== undefined;

/** Most selectors name a class that the page lacks, or a state, which is quicker to see than to parse. */
function withoutAbsent(list: string, names: PageNames): string {
  if (!/[([]|\\,/.test(list)) {
    if (!list.includes(',')) return isPossible(list, names) ? list : '';
    return list
      .split(',')
      .filter((selector) => isPossible(selector, names))
      .join();
  }
  const bare = list.replace(ARGUMENTS, ' ');
  return /(?<!\\)[([]|\\,/.test(bare) || bare.split(',').some((selector) => isPossible(selector, names)) ? list : '';
}

function isPossible(selector: string, { classes, ids }: PageNames): boolean {
  NAME.lastIndex = 0;
  for (let match = NAME.exec(selector); match; match = NAME.exec(selector)) {
    const [written] = match;
    const name = written.includes('\\') ? written.slice(1).replace(/\\(.)/g, '$1') : written.slice(1);
    if (!(written[0] === '.' ? classes : ids).has(name)) return false;
  }
  return !STATE.test(selector);
}

function file(
  rules: CssRules,
  { tokens, own, around, isPlain, specificity }: SelectorNames,
  { declarations, host }: Pick<CssRule, 'declarations' | 'host'>,
  order: number,
  ancestors: Ancestors,
): void {
  const key = own.at(-1) as string;
  const filed = rules.get(key) ?? [];
  if (!isPlain && !isTelling(declarations)) return;
  if (filed.length >= MOST_RULES_FOR_A_KEY * (isPlain ? 8 : 1)) return;
  filed.push({
    declarations,
    priority: specificity * MOST_RULES + order,
    own: own.filter((name) => name[0] !== '#'),
    around: around.map((name) => ancestors.watch(name)),
    // A rule that is filed under an id is not held against the element's other names.
    selector: isPlain && (key[0] !== '#' || own.length === 1) ? undefined : tokens,
    compiled: undefined,
    host,
  });
  rules.set(key, filed);
}

/** Matching a whole selector is costly, and worth it only for what changes the text or its meaning. */
function isTelling({ normal, important }: Declarations): boolean {
  const { display, invisible, struck, raised, floats, left = 0, top = 0 } = { ...normal, ...important };
  return (
    Math.min(left, top) <= -FAR ||
    display !== undefined ||
    invisible !== undefined ||
    [struck, raised, floats].includes(true)
  );
}

function compileOrNever(selector: Selector[]): (element: Element) => boolean {
  try {
    return compile([selector]);
  } catch {
    // A browser, too, passes over a selector that it cannot read.
    return () => false;
  }
}
