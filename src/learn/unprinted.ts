import type { ValueField } from '../definition/model.js';
import { keyOf } from '../extract/clues/sheet.js';
import { valueTypeOf } from '../extract/context.js';
import { readData } from '../extract/read-value.js';
import { isName } from '../lpath/parse.js';
import { stretchOf, textIn } from '../lpath/text.js';
import { descendants } from '../lpath/tree.js';
import { embeddedAs } from './describe.js';
import { namedStep, positionPath } from './paths.js';
import type { Rule, Setting } from './rule.js';

const MOST_RULES = 3;

/** Rules for a value that a page holds but does not print: in embedded data, an attribute or a hidden element. */
export function unprintedRules(text: string, field: ValueField, setting: Setting): Rule[] {
  const { context } = setting;
  const wanted = readData(field, text, context);
  const isAddress = field.is === 'Url' || field.is === 'Image';
  const holds = (other = '') => {
    if (other.length > text.length * 3 + 200) return false;
    if (keyOf(other) === keyOf(text)) return keyOf(text) !== '';
    const value = isAddress ? readData(field, other, context) : null;
    return value !== null && wanted !== null && valueTypeOf(field, context).equal(value, wanted);
  };
  const repeated = setting.from !== context.page.document;
  const { schemaOrg, thing } = embeddedAs(({ texts }) => !repeated && holds(texts[0]), setting);
  const ruleOf = (path: string[]): Rule => ({ label: [], schemaOrg, css: [], path, clues: { thing, repeated } });
  const rules: Rule[] = [];
  for (const element of [setting.from, ...descendants(setting.from)]) {
    if (!('attribs' in element)) continue;
    const attribute = Object.entries(element.attribs).find(([name, value]) => isName(name) && holds(value))?.[0];
    const isLeaf = element.children.every((child) => !('attribs' in child));
    if (!attribute && !(isLeaf && holds(textIn(stretchOf(element))))) continue;
    const own = element === setting.from ? undefined : namedStep(element, setting);
    const steps = [own ? `/${own}` : positionPath(element, setting), attribute ? `@${attribute}` : 'TEXT'];
    if (rules.push(ruleOf([steps.filter(Boolean).join('/')])) === MOST_RULES) break;
  }
  return schemaOrg && thing !== 'meta' ? [ruleOf([]), ...rules] : rules;
}
