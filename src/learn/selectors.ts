import { type Element, isTag } from 'domhandler';
import { isStyling, keywordsOfName, looksGenerated } from '../locate/clues/names.js';
import { pageTextOf, type Range } from '../locate/text/page-text.js';
import { ancestors, descendants } from '../lpath/tree.js';
import { type ExampleArea, revealsValue } from './rule.js';

/** One test of an element, as CSS writes it. */
export interface CssTest {
  css: string;
  /** The attribute that it tests, and for what; absent for a tag. */
  attribute?: { name: string; value: string };
  /** How likely it is to change while the element's meaning stays. */
  fragility: number;
  test(element: Element): boolean;
}

export interface CssSelection {
  css: string;
  /** Those that print something, in order. */
  matches: Element[];
  fragility: number;
}

/** So many ancestors may anchor a selector. */
const REACH = 8;
/** A chain of bare tags is no longer than this. */
const LONGEST_CHAIN = 4;
const PLAIN_NAME = /^[A-Za-z_][\w-]*$/;
/** Classes that tell an element's state, or its place among its like. */
const PASSING =
  /(?:^|[-_])(?:active|selected|current|odd|even|first|last|alt|open|checked|\d+)(?:$|[-_])|^(?:is|has|js)-|(?:Odd|Even|First|Last|Alt)$/;
const NAMING = ['itemprop', 'property', 'data-testid', 'data-test', 'data-test-id', 'data-qa', 'data-cy', 'data-field'];

/** Selectors without indexes that match an element, sturdiest first. */
export function selectorsFor(element: Element, area: ExampleArea): CssSelection[] {
  const pageText = pageTextOf(area.context);
  const printed = [...descendants(area.from)].filter((other) => pageText.rangeOf(other));
  const line = [...ancestors(element)];
  const above = line.slice(0, Math.min(REACH, isTag(area.from) ? line.indexOf(area.from) : REACH));
  const selections: CssSelection[] = [];
  for (const own of cssTestsOf(element, area)) {
    const alike = printed.filter(own.test);
    selections.push({ css: own.css, matches: alike, fragility: own.fragility });
    if (alike.length === 1) continue;
    for (const [depth, ancestor] of above.entries()) {
      const between = above.slice(0, depth);
      for (const anchor of cssTestsOf(ancestor, area).filter(
        (cssTest) => cssTest.attribute || depth === 0 || /^h\d$/.test(cssTest.css),
      )) {
        const fragility = own.fragility + anchor.fragility + depth * 0.05;
        const under = alike.filter((other) => isUnder(other, anchor));
        selections.push({ css: `${anchor.css} ${own.css}`, matches: under, fragility });
        if (depth > LONGEST_CHAIN || !between.every(({ name }) => PLAIN_NAME.test(name))) continue;
        const css = [anchor.css, ...between.map(({ name }) => name).reverse(), own.css].join(' > ');
        const matches = under.filter((other) => isChained(other, between, anchor));
        selections.push({ css, matches, fragility: fragility + 0.1 + depth * 0.15 });
      }
    }
  }
  return selections.sort((a, b) => a.fragility - b.fragility || a.css.length - b.css.length);
}

function isUnder(element: Element, anchor: CssTest): boolean {
  for (const ancestor of ancestors(element)) if (anchor.test(ancestor)) return true;
  return false;
}

function isChained(element: Element, between: Element[], anchor: CssTest): boolean {
  let node = element.parent;
  for (const { name } of between) {
    if (!node || !isTag(node) || node.name !== name) return false;
    node = node.parent;
  }
  return node !== null && isTag(node) && anchor.test(node);
}

/** What an element could be known by on the site's other pages, sturdiest first. */
export function cssTestsOf(element: Element, area: Pick<ExampleArea, 'secrets'>): CssTest[] {
  const { name: tag, attribs } = element;
  const lasts = (name: string) =>
    PLAIN_NAME.test(name) && !name.split(/[-_]+/).some(looksGenerated) && !revealsValue(name, area);
  const vagueness = (name: string) => (keywordsOfName(name).length > 0 ? 0 : 0.5) + name.length / 200;
  const equal = (name: string, value: string, css: string, fragility: number): CssTest => ({
    css,
    attribute: { name, value },
    fragility,
    test: (other) => other.attribs[name] === value,
  });
  const cssTests = NAMING.flatMap((name) => {
    const value = attribs[name];
    return value && lasts(value.replace(':', '-')) ? [equal(name, value, `[${name}="${value}"]`, 0.1)] : [];
  });
  if (attribs.id && lasts(attribs.id)) {
    cssTests.push(
      equal('id', attribs.id, `#${attribs.id}`, (/\d/.test(attribs.id) ? 0.7 : 0.25) + vagueness(attribs.id)),
    );
  }
  const classes = classesOf(element).filter(
    (name) => lasts(name) && !PASSING.test(name) && !/^(?:css|sc|jsx)-/.test(name),
  );
  for (const [at, value] of classes.slice(0, 6).entries()) {
    const test = (other: Element) => Boolean(other.attribs.class?.includes(value)) && classesOf(other).includes(value);
    cssTests.push({
      css: `.${value}`,
      attribute: { name: 'class', value },
      fragility: 0.2 + at * 0.05 + vagueness(value) + (isStyling(value) ? 0.8 : 0),
      test,
    });
  }
  const css = PLAIN_NAME.test(tag) ? tag : '*';
  cssTests.push({ css, fragility: tag === 'h1' ? 0.3 : 1, test: (other) => css === '*' || other.name === tag });
  return cssTests.sort((a, b) => a.fragility - b.fragility);
}

const classesOf = ({ attribs }: Element) => attribs.class?.split(/\s+/).filter(Boolean) ?? [];

/** In each of some like items, the element that stands where the example does in its own. */
export function counterpartsOf(example: Element, items: Element[]): Element[] {
  const line = [example, ...ancestors(example)];
  const steps = line
    .slice(
      0,
      Math.max(
        0,
        line.findIndex((node) => items.includes(node)),
      ),
    )
    .reverse();
  const follow = (node: Element | undefined, step: Element) => {
    const alike = (parent?: Element['parent']) =>
      parent?.children.filter(isTag).filter(({ name }) => name === step.name) ?? [];
    const named = (parent?: Element['parent']) =>
      alike(parent).filter((other) => other.attribs.class === step.attribs.class);
    return named(step.parent).length === 1 && step.attribs.class
      ? named(node)[0]
      : alike(node)[alike(step.parent).indexOf(step)];
  };
  return items.flatMap((item) => steps.reduce(follow, item) ?? []);
}

/**
 * The selector that matches the targets best, if any matches them well. It must match the places that were `given`,
 * and when those may be `all` of the list, it does best to match nothing else.
 */
export function bestSelector(
  examples: Element[],
  targets: Element[],
  given: Range[],
  all: boolean,
  area: ExampleArea,
): string | undefined {
  const pageText = pageTextOf(area.context);
  const idOf = ({ start, end }: Range) => `${pageText.alphanumericFrom(start)}-${pageText.alphanumericUpTo(end)}`;
  const idsOf = (elements: Element[]) => elements.flatMap((element) => pageText.rangeOf(element) ?? []).map(idOf);
  const agreement = (ids: string[], wanted: Set<string>) =>
    (2 * new Set(ids.filter((id) => wanted.has(id))).size) / (ids.length + wanted.size);
  const [wanted, shown] = [new Set(idsOf(targets)), new Set(given.map(idOf))];
  const scored = [...new Set(examples)]
    .flatMap((example) => selectorsFor(example, area))
    .map(({ css, matches, fragility }) => {
      const ids = idsOf(matches);
      const fit = Math.max(agreement(ids, wanted), all ? agreement(ids, shown) * 1.02 : 0);
      const kept = shown.size > 0 ? new Set(ids.filter((id) => shown.has(id))).size / shown.size : 0;
      return { css, fit, score: fit + kept - fragility * 0.02 };
    });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.fit >= 0.9 ? best.css : undefined;
}
