// What tells, from a page's source alone, that it may have a field somewhere else than at its slot.
import type { RecordField, TemplateSlot, ValueField } from '../../definition/model.js';
import { looksGenerated } from '../../locate/clues/names.js';
import { fieldsIn, oncePerType, type PageContext } from '../../locate/context.js';
import { elementsOf, markupOf } from '../../locate/slots/places.js';
import { isPattern } from '../../locate/text/find-phrase.js';
import { meaningOf, splitName } from '../../locate/text/meaning.js';
import { fromBytes, toBytes } from '../../page/dom/utf8.js';
import { escapeRegExp } from '../../support/regexp.js';
import { wordingOf } from '../labels/forms.js';

type PageField = ValueField | RecordField;

/** So far before a word is the start of its tag looked for, in bytes. */
const REACH = 300;
/** A page with more signs than this is not searched to its end, and does not lack the field. */
const MOST_SIGNS = 40;
const IN_NAMING_ATTRIBUTE = /\s(?:class|id|itemprop|property|name)\s*=\s*(?:["'][^"'<>]*?)?([\w:-]*)$/i;

/**
 * Each label of a field that a page prints, after the tag that leads to it (`dt: price`); and each class, id or
 * embedded property that is named after the field (`named sale-price`).
 */
export function signsOf(field: PageField, context: PageContext): string[] {
  const { source } = markupOf(context);
  const signs = new Set<string>();
  for (const { 0: found, 1: caption, index } of source.matchAll(patternOf(field, context))) {
    const before = source.slice(Math.max(0, index - REACH), index);
    const after = source.slice(index + found.length, index + found.length + 20);
    if (caption !== undefined) {
      if (ENDS_CAPTION.test(after)) signs.add(`${tagIn(before)}: ${fromBytes(caption).toLowerCase()}`);
    } else if (!/^[a-z]/.test(after)) {
      const prefix = IN_NAMING_ATTRIBUTE.exec(before.slice(-100))?.[1];
      const isKey = before.endsWith('"') && /^"\s*:/.test(after);
      if (prefix !== undefined || isKey) signs.add(`named ${(prefix ?? '').replace(/\d+/g, '')}${found.toLowerCase()}`);
    }
    if (signs.size > MOST_SIGNS) break;
  }
  return [...signs];
}

/** A label stands alone, or before a colon, a figure, or a name: "by Ann Lee". */
const ENDS_CAPTION = /^(?:\s|&nbsp;|\xc2\xa0)*(?:[<:($\d]|[\xc2\xe2\xef]|&(?!amp)|$)|^ [A-Z]/;

/** Whether a page with nothing at a field's slot can be taken to lack the value. */
export function isAbsent(field: PageField, slot: TemplateSlot, context: PageContext): boolean {
  const { optional, below, despite = [] } = slot;
  // A row that is still there, under another label, is not missing.
  const isGone = below === undefined || elementsOf(slot, context.page.document, context).length < below;
  const signs = optional && isGone ? signsOf(field, context) : undefined;
  return signs !== undefined && signs.length <= MOST_SIGNS && signs.every((sign) => despite.includes(sign));
}

const known = oncePerType(() => new WeakMap<PageField, Map<string, RegExp>>());

function patternOf(field: PageField, context: PageContext): RegExp {
  const language = context.page.lang?.slice(0, 2).toLowerCase() ?? '';
  const patterns = known(context).get(field) ?? new Map<string, RegExp>();
  known(context).set(field, patterns);
  const pattern =
    patterns.get(language) ??
    new RegExp(`>[\\s|,-]{0,200}(${captionsOf(field, language, context)})|${namesOf(field, context)}`, 'gi');
  patterns.set(language, pattern);
  return pattern;
}

/** A page that does not say its language is searched for the field's own labels, and for those in English. */
function captionsOf(field: PageField, language: string, context: PageContext): string {
  const forms = [field, ...fieldsIn(field.kind === 'record' ? field.fields : [])].flatMap(({ labels }) =>
    wordingOf(labels, context).forms.filter(({ origin, languages }) =>
      origin === 'translated' ? (languages?.includes(language) ?? !/^(?:en)?$/.test(language)) : true,
    ),
  );
  const own = [field.slot?.label ?? []].flat().map((label) => label.replace(/[\s:：]+$/, ''));
  const words = [...own, ...forms.map(({ text }) => text)].filter((text) => !isPattern(text));
  // A search of bytes ignores the case of ASCII letters only.
  const cased = words.flatMap((text) => [text, text.charAt(0).toUpperCase() + text.slice(1), text.toUpperCase()]);
  const sources = cased.map((text) => (/^[ -~]*$/.test(text) ? text.toLowerCase() : toBytes(text)));
  return anyOf([...new Set(sources)].map((text) => escapeRegExp(text).replaceAll(' ', '\\s+')));
}

function namesOf(field: PageField, context: PageContext): string {
  const properties = [...field.schemaOrg, ...meaningOf(field, context).properties];
  const names = [field.name, ...properties.map((path) => path.split(/[.:]/).at(-1) ?? '')].map((name) =>
    (splitName(name).match(/[a-z\d]+/g) ?? []).join('[-_]?').replace(/(?<=[^s])s?$/, 's?'),
  );
  // These are the properties of everything.
  return anyOf([...new Set(names)].filter((name, at) => at === 0 || !/^(?:name|url|value|text)s\?$/.test(name)));
}

const anyOf = (sources: string[]) =>
  sources
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .join('|') || '(?!)';

/** The tag that some source ends in, with its first class. */
function tagIn(before: string): string {
  const tag = before.slice(before.lastIndexOf('<') + 1);
  const [name = ''] = /^\/?[a-z\d]+/i.exec(before.includes('<') ? tag : '') ?? [];
  const first = /\sclass\s*=\s*["']?([\w-]+)/i.exec(tag)?.[1];
  return name.toLowerCase() + (first && !first.split(/[-_]+/).some(looksGenerated) ? `.${first}` : '');
}
