// More cases from each real one. Real cases nearly always have their values, and seldom say what is not there.
import { load } from 'cheerio';
import { type AnyNode, hasChildren, isText, type Text } from 'domhandler';
import { type Case, lettersOf } from './case.js';
import { type Random, seeded } from './random.js';
import { typeOfCase } from './read.js';

export interface Variation extends Case {
  /** Makes the changed page when it is read, since thousands would not fit in memory. Some changes cannot be made. */
  change?: () => Partial<Variation> | undefined;
}

/** A case as it will be after a change, which has random choices of its own. */
export function changed<T extends Variation>(
  one: T,
  random: Random,
  change: (random: Random) => Partial<Variation> | undefined,
): T {
  const seed = random.below(2 ** 30);
  return { ...one, id: `${one.id}, changed`, mayLack: true, change: () => change(seeded(seed)) };
}

type Definition = { fields: Record<string, { is?: string; heading?: boolean; label?: string[]; fields?: object }> };

/** The page is of another type, and the case does not say which of its fields it lacks. */
export const isStranger = ({ expect, list }: Case): boolean =>
  expect['']?.absent === true && Object.keys(expect).length === 1 && !list;
export const hasList = ({ expect }: Case): boolean =>
  Object.entries(expect).some(([path, { rows }]) => rows || path.includes('*'));

/** A page smaller than this, in bytes, is made up, and is left as it is. */
const SMALLEST_PAGE = 3000;

export function variations<T extends Variation>(cases: T[], random: Random): T[] {
  const real = cases.filter((one) => !one.teach && !isStranger(one) && one.html.length >= SMALLEST_PAGE);
  const refused = [...new Set(cases.filter(isStranger).flatMap(({ type }) => (typeof type === 'string' ? type : [])))];
  const definitions = [...new Set(real.flatMap(({ type }) => (typeof type === 'string' ? [] : (type as Definition))))];
  return real.flatMap((one): T[] => {
    if (hasList(one)) return [changed(one, random, () => ({ html: nameless(one.html) }))];
    const plain = () => ({ ...one, html: withoutData(one.html) });
    const isNameless = random.chance(0.5);
    return [
      changed(one, random, (own) =>
        withAbsentFields({ ...one, html: isNameless ? nameless(plain().html) : plain().html }, definitions, own),
      ),
      ...(random.chance(0.4) ? [changed(one, random, (own) => withoutOneValue(plain(), own))] : []),
      ...(refused.length > 0 && random.chance(0.4) ? asStranger(one, random.pick(refused)) : []),
    ];
  });
}

/** Made-up pages are too tidy. This one goes on with a real page of another type, whose figures and dates are all wrong. */
export function cluttered<T extends Variation>(one: T, others: Case[], random: Random): T {
  const real = random.pick(others);
  function change(): Partial<Variation> {
    const $ = load(Buffer.from(withoutData(real.html)).toString());
    $('h1, style, title').remove();
    return { html: `${one.html}`.replace(/<\/body>.*$|$/s, () => `<div>${$('body').html()}</div>`) };
  }
  return { ...one, change };
}

/** Changes a page's markup, whatever its encoding. */
function edited(html: Case['html'], edit: (text: string) => string): Case['html'] {
  return typeof html === 'string' ? edit(html) : Buffer.from(edit(Buffer.from(html).toString('latin1')), 'latin1');
}

export const withoutData = (html: Case['html']) =>
  edited(html, (text) =>
    text
      .replace(/<script\b[\s\S]*?<\/script>/gi, '')
      .replace(/<meta\b(?![^>]*charset)[^>]*>/gi, '')
      .replace(/\s(?:itemprop|itemtype|itemscope|property|typeof)\b(?:=(?:"[^"]*"|'[^']*'))?(?=[^<>]*>)/gi, ''),
  );

/** Class names that mean nothing, as a site's build may make them. Those that hide an element stay. */
export const nameless = (html: Case['html']) =>
  edited(html, (text) =>
    text.replace(/(?<=\s(?:class|id)=")[^"]+/g, (names) =>
      names.replace(/\S+/g, (name) => (/hid|none|sr-|screen/.test(name) ? name : name.replace(/[aeiou]/gi, '$&q'))),
    ),
  );

/** Adds fields of other types that an English page never mentions, and whose values it has no other use for. */
function withAbsentFields<T extends Variation>(one: T, definitions: Definition[], random: Random): T {
  if (typeof one.type === 'string') return one;
  const own = (one.type as Definition).fields;
  const text = Buffer.from(one.html).toString('latin1').toLowerCase();
  if (/<html[^>]*lang="(?!en)/.test(text)) return one;
  const absent = random
    .shuffled(definitions.flatMap(({ fields }) => Object.entries(fields)))
    .filter(([name, { is = '', heading, fields }]) => !(name in own) && !heading && !fields && !ON_ANY_PAGE.has(is))
    .slice(0, 8)
    .filter(([name, { label = [] }]) => [name, ...label].every((word) => !text.includes(word.toLowerCase())))
    .filter(([, { is }]) => is === 'Text' || Object.values(own).every((field) => field.is !== is))
    .slice(0, 2);
  return {
    ...one,
    type: { ...one.type, fields: { ...own, ...Object.fromEntries(absent) } },
    expect: { ...one.expect, ...Object.fromEntries(absent.map(([name]) => [name, { absent: true }])) },
  };
}

const ON_ANY_PAGE = new Set(['Date', 'Phone', 'Email', 'Address', 'Rating']);
/** In characters: an element with no more than this beside a value is that value's row. */
const LONGEST_CAPTION = 30;

/** The page without one of its texts, and half of the time without that text's label too. */
export function withoutOneValue(one: Case, random: Random): Partial<Case> | undefined {
  const { fields } = typeOfCase(one);
  const isPlain = (name: string) =>
    fields.some((field) => field.name === name && field.kind === 'value' && !field.heading);
  const checks = Object.entries(one.expect).filter(
    ([path, { text }]) => isPlain(path) && text?.every((each) => lettersOf(each).length > 3),
  );
  if (checks.length === 0) return undefined;
  const [path, { text = [] }] = random.pick(checks);
  const $ = load(Buffer.from(one.html).toString());
  const keys = text.map(lettersOf);
  const holds = (words: string, letters = lettersOf(words)) => keys.some((key) => letters.includes(key));
  const takesRow = random.chance(0.5);
  for (const node of $('body').toArray().flatMap(textsIn)) {
    if (!holds(node.data)) continue;
    const isRow = (text: string) => lettersOf(text).length <= lettersOf(node.data).length + LONGEST_CAPTION;
    const row = takesRow
      ? $(node)
          .parents()
          .slice(0, 3)
          .toArray()
          .findLast((parent) => isRow($(parent).text()))
      : undefined;
    $(row ?? node).remove();
  }
  $('[alt], [title]').removeAttr('alt').removeAttr('title');
  return holds($.root().text()) ? undefined : { html: $.html(), expect: { [path]: { absent: true } } };
}

const textsIn = (node: AnyNode): Text[] =>
  isText(node) ? [node] : hasChildren(node) ? node.children.flatMap(textsIn) : [];

/** A page asked for as a type that shares next to nothing with its own. */
function asStranger<T extends Variation>(one: T, type: string): T[] {
  const [own, other] = [typeOfCase(one), typeOfCase({ type })];
  const shared = other.fields.filter(({ name }) => own.fields.some((field) => field.name === name));
  return shared.length > 1 ? [] : [{ ...one, id: `${one.id} as ${type}`, type, expect: { '': { absent: true } } }];
}
