import { compile } from 'css-select';
import type { Element } from 'domhandler';
import { attributeOf } from '../dom/element.js';
import { ownText } from '../dom/nodes.js';
import type { Ancestors, Tally } from './ancestors.js';
import { type Declarations, parseDeclarations } from './declarations.js';
import { mediaApplies, scanSheet } from './sheet.js';

export interface Rule {
  declarations: Declarations;
  /** Specificity, then order: a higher one wins. */
  priority: number;
  /** The classes and tag that its selector asks of the element itself. */
  own: string[];
  /** The names that its selector asks of ancestors. */
  around: Tally[];
  /** The whole selector, when those and the key that the rule is filed under do not settle a match. */
  selector: string | undefined;
  compiled: ((element: Element) => boolean) | undefined;
}

/** Rules by the one `#id`, `.class` or tag that an element needs in order to match. */
export type Rules = Map<string, Rule[]>;

/** The names that some element of the page has. */
export interface Names {
  classes: { has(name: string): boolean };
  ids: { has(id: string): boolean };
}

/** Beyond these, rules are left out, so that matching stays proportional to the page. */
const MOST_RULES_FOR_A_KEY = 48;
const MOST_COMPOUNDS = 6;
const LONGEST_SELECTOR = 300;
const MOST_RULES = 1e6;

const NAME = /([.#])((?:[\w\u0080-\uffff-]|\\.)+)/g;
const FIRST_CLASS = /\.[\w-]+(?=$|[ .:>[])/y;
const KEY = /[.#](?:[\w\u0080-\uffff-]|\\.)+|(?<![^\s>+])[a-z][\w-]*/gi;
/** Names alone, with only single ones for the ancestors. Which of two ancestors is the outer is not checked. */
const SETTLED = /^(?:[.#]?[\w-]+ +)*(?:#[\w-]+|(?:[\w.-]|\\.)+)$/;
/** States and pseudo-elements that no element is in when the page has just loaded, and what is costly to match. */
const UNMATCHED = /(?<!\\):(?!not\(|(?:first|last|only|nth)-(?:child|of-type)|root|empty|link)|~(?!=)/;

/** The rules of a page's `<style>` sheets that could match one of its elements. */
export function rulesOf(sheets: Element[], names: Names, ancestors: Ancestors): Rules {
  const rules: Rules = new Map();
  let order = 0;
  const add = (selectors: string, body: string): void => {
    if (!selectors.includes(',') && lacksFirstClass(selectors, names)) return;
    const possible = splitSelectors(selectors).filter((selector) => couldMatch(selector, names));
    const declarations = possible.length > 0 && parseDeclarations(body);
    if (!declarations) return;
    for (const selector of possible) file(rules, selector, declarations, order++, ancestors);
  };
  for (const sheet of sheets) {
    if (mediaApplies(attributeOf(sheet, 'media') ?? '') && !isBootGuard(sheet)) scanSheet(ownText(sheet), add);
  }
  return rules;
}

/** For an element that has the key which the rule is filed under, and that the ancestors were moved to. */
export function matches(rule: Rule, element: Element): boolean {
  const { around } = rule;
  for (let index = 0; index < around.length; index++) if (around[index]?.count === 0) return false;
  if (rule.selector === undefined) return true;
  rule.compiled ??= compileOrNever(rule.selector);
  return rule.compiled(element);
}

export const byPriority = (a: Rule, b: Rule): number => a.priority - b.priority;

/** A sheet that only applies until scripts have run. */
const isBootGuard = (sheet: Element): boolean => attributeOf(sheet, 'amp-boilerplate') !== undefined;

function splitSelectors(selectors: string): string[] {
  if (!selectors.includes(',')) return [selectors];
  return selectors.split(selectors.includes('(') ? /,(?![^(]{0,200}\))/ : ',').map((selector) => selector.trim());
}

/** Most selectors fail at their first name. */
function lacksFirstClass(selector: string, { classes }: Names): boolean {
  FIRST_CLASS.lastIndex = 0;
  return FIRST_CLASS.test(selector) && !classes.has(selector.slice(1, FIRST_CLASS.lastIndex));
}

function couldMatch(selector: string, names: Names): boolean {
  if (selector.length > LONGEST_SELECTOR || lacksFirstClass(selector, names)) return false;
  const { classes, ids } = names;
  const needed = withoutArguments(selector);
  NAME.lastIndex = 0;
  for (let match = NAME.exec(needed); match; match = NAME.exec(needed)) {
    if (!(match[1] === '.' ? classes : ids).has(unescaped(match[2] ?? ''))) return false;
  }
  return !UNMATCHED.test(selector);
}

function file(rules: Rules, selector: string, declarations: Declarations, order: number, ancestors: Ancestors): void {
  const compounds = withoutArguments(selector).split(/\s*[\s>+]\s*/);
  const own = keysOf(compounds.pop() ?? '');
  const key = own.at(-1);
  if (!key || compounds.length >= MOST_COMPOUNDS) return;
  const filed = rules.get(key) ?? [];
  const isSettled = SETTLED.test(selector) && new Set(compounds).size === compounds.length;
  if (!isSettled && !isTelling(declarations)) return;
  if (filed.length >= MOST_RULES_FOR_A_KEY * (isSettled ? 8 : 1)) return;
  const around: Tally[] = [];
  if (!selector.includes('+')) for (const name of keysOf(compounds.join(' '))) around.push(ancestors.watch(name));
  filed.push({
    declarations,
    priority: specificityOf(selector) * MOST_RULES + order,
    own: own.filter((name) => name[0] !== '#'),
    around,
    selector: isSettled ? undefined : selector,
    compiled: undefined,
  });
  rules.set(key, filed);
}

/** Matching a whole selector is costly, and worth it only for what changes the text or its meaning. */
function isTelling({ normal, important }: Declarations): boolean {
  const { display, invisible, struck, raised, floats } = { ...normal, ...important };
  return display !== undefined || invisible !== undefined || [struck, raised, floats].includes(true);
}

const keysOf = (compounds: string): string[] =>
  compounds.match(KEY)?.map((key) => (key[0] === '.' || key[0] === '#' ? unescaped(key) : key.toLowerCase())) ?? [];

function specificityOf(selector: string): number {
  const plain = selector.replace(/\\.|:not/g, '');
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;
  return count(/#/g) * 10_000 + count(/[.[:]/g) * 100 + count(/(?:^|[\s>+])[a-z]/gi);
}

function compileOrNever(selector: string): (element: Element) => boolean {
  try {
    return compile(selector);
  } catch {
    // A browser, too, passes over a selector that it cannot read.
    return () => false;
  }
}

const withoutArguments = (selector: string): string =>
  /[([]/.test(selector) ? selector.replace(/(?<!\\)(?:\([^)]*\)|\[[^\]]*\])/g, '') : selector;

const unescaped = (name: string): string => (name.includes('\\') ? name.replace(/\\(.)/g, '$1') : name);
