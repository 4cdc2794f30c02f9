import { type Element, isTag } from 'domhandler';
import type { ValueField } from '../definition/model.js';
import { valueTypeOf } from '../locate/context.js';
import { keyOf } from '../locate/text/page-text.js';
import { readData } from '../locate/text/read-value.js';
import { stepsBetween, tagStep } from '../lpath/generate.js';
import { evaluateOnTree, parsePath } from '../lpath/index.js';
import { isName } from '../lpath/parse.js';
import { printStep } from '../lpath/print.js';
import { flowRangeOf, textIn } from '../lpath/text.js';
import { ancestors, descendants, parentOf } from '../lpath/tree.js';
import { embeddedAs } from './describe.js';
import { namedStep, positionPath } from './paths.js';
import type { ExampleArea, FieldRule } from './rule.js';

const MOST_RULES = 3;

/** Rules for a value that a page holds but does not print: in embedded data, an attribute or a hidden element. */
export function unprintedRules(text: string, field: ValueField, area: ExampleArea): FieldRule[] {
  const { context } = area;
  const holds = holderOf(text, field, area);
  const repeated = area.from !== context.page.document;
  const { schemaOrg, thing } = embeddedAs(({ texts }) => !repeated && holds(texts[0]), area);
  const ruleOf = (path: string[]): FieldRule => ({ label: [], schemaOrg, css: [], path, clues: { thing, repeated } });
  const rules: FieldRule[] = [];
  for (const element of [area.from, ...descendants(area.from)]) {
    if (!isTag(element)) continue;
    const attribute = Object.entries(element.attribs).find(([name, value]) => isName(name) && holds(value))?.[0];
    const isLeaf = element.children.every((child) => !isTag(child));
    if (!attribute && !(isLeaf && holds(textIn(flowRangeOf(element))))) continue;
    const own = element === area.from ? undefined : namedStep(element, area);
    const steps = [own ? `/${own}` : positionPath(element, area), attribute ? `@${attribute}` : 'TEXT'];
    if (rules.push(ruleOf([steps.filter(Boolean).join('/')])) === MOST_RULES) break;
  }
  return schemaOrg && thing !== 'meta' ? [ruleOf([]), ...rules] : rules;
}

/** A rule for a list whose items are attributes, such as the addresses of pictures: that of the item and its like. */
export function unprintedListRules(texts: string[], field: ValueField, area: ExampleArea): FieldRule[] {
  const tests = texts.map((text) => holderOf(text, field, area));
  const attributeOf = (element: Element) =>
    Object.entries(element.attribs).find(([name, value]) => isName(name) && tests[0]?.(value))?.[0];
  const element = [...descendants(area.from)].find(attributeOf);
  if (!element) return [];
  const paths = [element, ...ancestors(element)].slice(0, 5).flatMap((item) => {
    const list = parentOf(item);
    const steps = [
      list && list !== area.from && positionPath(list, area),
      `${tagStep(item).name}[%DELTA%]`,
      ...stepsBetween(item, element).map(printStep),
      `@${attributeOf(element)}`,
    ];
    const path = steps.filter(Boolean).join('/');
    const found = evaluateOnTree(parsePath(path), area.from);
    return tests.every((holds) => found.some(({ text }) => holds(text))) ? [{ path, many: found.length > 1 }] : [];
  });
  const best = paths.find(({ many }) => many) ?? paths[0];
  return best ? [{ label: [], css: [], path: [best.path], clues: { repeated: isTag(area.from) } }] : [];
}

/** A test of whether a text is the given value, which for an address may be written relative to the page. */
function holderOf(text: string, field: ValueField, { context }: ExampleArea): (other?: string) => boolean {
  const wanted = readData(field, text, context);
  const isAddress = field.is === 'Url' || field.is === 'Image';
  return (other = '') => {
    if (other.length > text.length * 3 + 200) return false;
    if (keyOf(other) === keyOf(text)) return keyOf(text) !== '';
    const value = isAddress ? readData(field, other, context) : null;
    return value !== null && wanted !== null && valueTypeOf(field, context).equal(value, wanted);
  };
}
