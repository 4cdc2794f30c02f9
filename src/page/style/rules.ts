import { compile } from 'css-select';
import type { Element } from 'domhandler';
import { ownText } from '../dom/nodes.js';
import { type Declarations, parseDeclarations } from './declarations.js';
import { mediaApplies, scanSheet } from './sheet.js';

export interface Rule extends Declarations {
  /** Specificity, then order: a higher one wins. */
  priority: number;
  /** Absent when the selector is only the key that the rule is filed under. */
  matches?: (element: Element) => boolean;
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
const ONE_NAME = /^[.#]?(?:[\w\u0080-\uffff-]|\\.)+$/;
/** States and pseudo-elements that no element is in when the page has just loaded, and what is costly to match. */
const UNMATCHED = /(?<!\\):(?!not\(|(?:first|last|only|nth)-(?:child|of-type)|root|empty|link)|~(?!=)/;

/** The rules of a page's `<style>` sheets that could match one of its elements. */
export function rulesOf(sheets: Element[], names: Names): Rules {
  const rules: Rules = new Map();
  let order = 0;
  const add = (selectors: string, body: string): void => {
    const possible = splitSelectors(selectors).filter((selector) => couldMatch(selector, names));
    const declarations = possible.length > 0 && parseDeclarations(body);
    if (!declarations) return;
    for (const selector of possible) file(rules, selector, declarations, order++);
  };
  for (const sheet of sheets) {
    if (mediaApplies(sheet.attribs.media ?? '') && !isBootGuard(sheet)) scanSheet(ownText(sheet), add);
  }
  for (const filed of rules.values()) filed.sort(byPriority);
  return rules;
}

export const byPriority = (a: Rule, b: Rule): number => a.priority - b.priority;

/** A sheet that only applies until scripts have run. */
const isBootGuard = (sheet: Element): boolean => 'amp-boilerplate' in sheet.attribs;

function splitSelectors(selectors: string): string[] {
  if (!selectors.includes(',')) return [selectors];
  return selectors.split(selectors.includes('(') ? /,(?![^(]{0,200}\))/ : ',').map((selector) => selector.trim());
}

function couldMatch(selector: string, { classes, ids }: Names): boolean {
  if (selector.length > LONGEST_SELECTOR) return false;
  const needed = withoutArguments(selector);
  NAME.lastIndex = 0;
  for (let match = NAME.exec(needed); match; match = NAME.exec(needed)) {
    if (!(match[1] === '.' ? classes : ids).has(unescaped(match[2] ?? ''))) return false;
  }
  return !UNMATCHED.test(selector);
}

function file(rules: Rules, selector: string, declarations: Declarations, order: number): void {
  const compounds = withoutArguments(selector).split(/\s*[\s>+]\s*/);
  const subject = compounds.at(-1) ?? '';
  const key = subject.match(NAME)?.at(-1) ?? /^[a-z][\w-]*/i.exec(subject)?.[0].toLowerCase();
  if (!key || compounds.length > MOST_COMPOUNDS) return;
  const filed = rules.get(unescaped(key)) ?? [];
  const isSimple = ONE_NAME.test(selector);
  if (!isSimple && filed.length >= MOST_RULES_FOR_A_KEY) return;
  filed.push({
    normal: declarations.normal,
    important: declarations.important,
    priority: specificityOf(selector) * MOST_RULES + order,
    matches: isSimple ? undefined : matcherOf(selector),
  });
  rules.set(unescaped(key), filed);
}

function specificityOf(selector: string): number {
  const plain = selector.replace(/\\.|:not/g, '');
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;
  return count(/#/g) * 10_000 + count(/[.[:]/g) * 100 + count(/(?:^|[\s>+])[a-z]/gi);
}

function matcherOf(selector: string): (element: Element) => boolean {
  let test: ((element: Element) => boolean) | undefined;
  return (element) => {
    try {
      test ??= compile(selector);
    } catch {
      // A browser, too, passes over a selector that it cannot read.
      test = () => false;
    }
    return test(element);
  };
}

const withoutArguments = (selector: string): string =>
  /[([]/.test(selector) ? selector.replace(/(?<!\\)(?:\([^)]*\)|\[[^\]]*\])/g, '') : selector;

const unescaped = (name: string): string => (name.includes('\\') ? name.replace(/\\(.)/g, '$1') : name);
