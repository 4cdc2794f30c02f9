// What tells, from the markup alone, that a page may have a field somewhere else than at its slot.
import type { AnyNode, Text } from 'domhandler';
import type { RecordField, Slot, ValueField } from '../../definition/model.js';
import { classesOf } from '../../page/dom/element.js';
import { isElement } from '../../page/dom/nodes.js';
import { append } from '../../support/append.js';
import { statedAsData } from '../candidates/stated.js';
import { targetsOf } from '../candidates/target.js';
import { looksGenerated } from '../clues/names.js';
import { type Context, fieldsIn, oncePer, oncePerType } from '../context.js';
import { wordingOf } from '../labels/forms.js';
import { isPattern } from '../text/find-phrase.js';
import { splitName } from '../text/meaning.js';
import { markupOf } from './places.js';
import { statedAs } from './read-slot.js';

type PageField = ValueField | RecordField;

/** In characters: a longer text is a sentence, unless a colon comes this soon. */
const LONGEST_CAPTION = 40;

/**
 * Each label of a field that is printed under a node, with the element that prints it (`dt: price`); its name in a
 * class or an id (`named price`); and its embedded properties (`Product offers.price`).
 */
export function signsOf(field: PageField, from: AnyNode, context: Context): string[] {
  const { captions, patterns, name } = soughtFor(field, context);
  const printed = captionsUnder(from, context);
  const signs = new Set<string>();
  for (const [words, texts] of printed)
    if (captions.has(words) || patterns.some((pattern) => pattern.test(words)))
      for (const text of texts) signs.add(`${holderOf(text)}: ${words}`);
  if (name?.test(namesUnder(from, context))) signs.add(`named ${splitName(field.name)}`);
  const position = { path: '', inItem: from !== context.page.document };
  for (const target of targetsOf([field], position))
    for (const candidate of statedAsData(target, context)) signs.add(statedAs(candidate) as string);
  return [...signs];
}

/** Whether a page with nothing at a field's slot can be taken to lack the value. */
export function isAbsent(field: PageField, slot: Slot, from: AnyNode, context: Context): boolean {
  return slot.optional === true && signsOf(field, from, context).every((sign) => slot.despite?.includes(sign));
}

interface Sought {
  captions: Set<string>;
  patterns: RegExp[];
  name?: RegExp;
}

const known = oncePerType(() => new WeakMap<PageField, Sought>());

function soughtFor(field: PageField, context: Context): Sought {
  const cached = known(context).get(field);
  if (cached) return cached;
  const own = [field.slot?.label ?? []].flat().map(captionIn);
  const forms = fieldsIn([field]).flatMap(({ labels }) => wordingOf(labels, context).forms.map(({ text }) => text));
  const words = splitName(field.name).match(/[a-z\d]+/g);
  const sought = {
    captions: new Set([...own, ...forms.filter((form) => !isPattern(form)).map(captionIn)].filter(Boolean)),
    patterns: forms.filter(isPattern).map((form) => new RegExp(form.slice(1, -1), 'iu')),
    name: words ? new RegExp(`(?<![a-z])${words.join('[-_]?').replace(/s$/, '')}s?(?![a-z])`, 'i') : undefined,
  };
  known(context).set(field, sought);
  return sought;
}

const CAPTION = /^[^\p{L}]{0,200}(\p{L}[\p{L}\p{M}\s'’./-]{0,40})(.?)/su;

/** The words that open a text, up to a colon, a figure or its end. */
function captionIn(text: string): string {
  const [, words = '', next = ''] = CAPTION.exec(text) ?? [];
  const isCutOff = words.length > LONGEST_CAPTION && /\p{L}/u.test(next);
  return isCutOff
    ? ''
    : words
        .toLowerCase()
        .replace(/\s+/g, ' ')
        .replace(/[\s./-]+$/, '');
}

const captionsUnder = oncePer((from: AnyNode, context) => {
  const captions = new Map<string, Text[]>();
  for (const text of markupOf(context).texts(from)) {
    const data = text.data.trim();
    const words = data && captionIn(data);
    if (!words) continue;
    append(captions, words, text);
    // "by Ann Lee"
    const space = words.indexOf(' ');
    if (space > 0 && /^\S+ \p{Lu}/u.test(data)) append(captions, words.slice(0, space), text);
  }
  return captions;
});

const namesUnder = oncePer((from: AnyNode, context) => markupOf(context).names(from));

function holderOf({ parent }: Text): string {
  if (!parent || !isElement(parent)) return '';
  const [name] = classesOf(parent)?.match(/\S+/) ?? [];
  return name && !name.split(/[-_]+/).some(looksGenerated) ? `${parent.name}.${name}` : parent.name;
}
