import type { Element } from 'domhandler';
import type { ValueField } from '../../definition/model.js';
import { isRecord, type Json } from '../../definition/record.js';
import { attributeOf } from '../../page/dom/element.js';
import { isElement } from '../../page/dom/nodes.js';
import type { Run } from '../../page/page.js';
import { isSpacedMinus } from '../../values/signs.js';
import type { FoundValue, ValueContext } from '../../values/value-type.js';
import { oncePer, type PageContext, takesAnyText, valueTypeOf } from '../context.js';
import { asSeen } from './as-seen.js';
import { takesFormerPrices } from './meaning.js';
import type { Span } from './span.js';
import { runAt, runsOf, textOf } from './span.js';

/** The fit of a relative time, which gives way to the one that its element states. */
const VAGUE = 0.8;

/** One value, where it is printed. */
export interface Printed {
  value: Json;
  span: Span;
  /** From 0 to 1: see `FoundValue.fit`. */
  fit: number;
}

/** One value, or one list, that may be printed over several lines. */
export type PrintedOver = Omit<Printed, 'span'> & { spans: Span[] };

/** Every single value of a field in a span, in order, as it looks there: with its link or its raised cents. */
export function readSpan(field: ValueField, span: Span, context: PageContext): Printed[] {
  const links = field.is === 'Url' || field.is === 'Image' ? readLinks(field, span, context) : [];
  if (links.length > 0) return links;
  const { text, offsetOf } = asSeen(withoutSeparator(field, span, context), field, context);
  const printed: Printed[] = [];
  for (const { value, start, end, fit } of readText(field, text, context)) {
    const place = { box: span.box, start: offsetOf(start), end: offsetOf(end) };
    printed.push({
      value: signed(field, value, place),
      span: place,
      fit: isLinkedAsSuch(field, place) ? 1 : fit,
    });
  }
  const stated = field.is === 'Date' || field.is === 'Moment' ? readStated(field, span, printed, context) : undefined;
  if (stated) return [stated];
  return printed.length === 0 && SCHEMES.has(field.is) ? readLinks(field, span, context) : printed;
}

/** Every single value of a field in some lines taken together, so that one may run over several. */
export function readLines(field: ValueField, lines: Span[], context: PageContext): PrintedOver[] {
  const lineBreak = field.is === 'Address' ? ', ' : ' ';
  const texts = lines.map((line, index) => (index < lines.length - 1 ? textOf(line).replace(/,$/, '') : textOf(line)));
  return readText(field, texts.join(lineBreak), context).flatMap((found) => {
    const spans: Span[] = [];
    let offset = 0;
    for (const [index, { box, start }] of lines.entries()) {
      const { length } = texts[index] ?? '';
      const [from, to] = [Math.max(0, found.start - offset), Math.min(length, found.end - offset)];
      if (from < to) spans.push({ box, start: start + from, end: start + to });
      offset += length + lineBreak.length;
    }
    return joinsFigures(field, spans) ? [] : { value: found.value, spans, fit: found.fit };
  });
}

/** A break between lines is no thousands separator: 7 over 208 is not 7,208. */
function joinsFigures({ is }: ValueField, spans: Span[]): boolean {
  return is !== 'Phone' && is !== 'Address' && /\d\n\d{3}(?!\d)/.test(spans.map(textOf).join('\n'));
}

/** Every single value of a field in a text, in order, by its `match`, `values`, `is` and `unit`. */
export function readText(field: ValueField, text: string, context: PageContext): FoundValue[] {
  if (!field.match) return findValues(field, text, context);
  return [...text.matchAll(patternOf(field.match, context))].flatMap((match) => {
    const [start, end] = match.indices?.groups?.value ?? [match.index, match.index + match[0].length];
    const [found] = findValues(field, text.slice(start, end), context);
    return found ? [{ value: found.value, start: start + found.start, end: start + found.end, fit: 1 }] : [];
  });
}

/** One value of a field from structured data, or null. */
export function readData(field: ValueField, data: Json, context: PageContext): Json {
  if (!field.match) return valueTypeOf(field, context).from(data, valueContextOf(field, context));
  if (data === null || typeof data === 'object') return null;
  return readText(field, String(data), context)[0]?.value ?? null;
}

const patternOf = oncePer((source: string) => new RegExp(source, 'dgiu'));

const valueContextOf = oncePer(
  ({ unit }: ValueField, { valueContext }): ValueContext => (unit ? { ...valueContext, unit } : valueContext),
);

function findValues(field: ValueField, text: string, context: PageContext): FoundValue[] {
  const found = valueTypeOf(field, context).find(text, valueContextOf(field, context));
  return found.length < 2 || takesFormerPrices(field, context) ? found : found.filter(({ isFormer }) => !isFormer);
}

/** In "Kettle - $45", the dash is no minus, even where it starts an element or the line after the page's heading. */
function withoutSeparator(field: ValueField, span: Span, { page }: PageContext): Span {
  const { box, start, end } = span;
  if (box.text[start + 1] !== ' ' || !'-–—'.includes(box.text.charAt(start)) || takesAnyText(field)) return span;
  const isSeparator = start > 0 ? !isSpacedMinus(box.text, start) : page.boxes[box.index - 1]?.level === 1;
  return isSeparator ? { box, start: Math.min(end, start + 2), end } : span;
}

function readLinks(field: ValueField, span: Span, context: PageContext): Printed[] {
  const printed: Printed[] = [];
  let previous: string | undefined;
  for (const { start, end, ...run } of runsOf(span)) {
    const link = targetOf(field, run);
    const place = { box: span.box, start: Math.max(start, span.start), end: Math.min(end, span.end) };
    const value =
      link === undefined || link === previous ? null : readData(field, spelledOut(place, link) ?? link, context);
    if (value !== null) printed.push({ value, span: place, fit: 1 });
    previous = link;
  }
  return printed;
}

/** The links that say what their text is. */
const SCHEMES = new Map([
  ['Phone', /^(?:tel|callto):\/*([^?]+)/i],
  ['Email', /^mailto:([^?]+)/i],
]);

function targetOf({ is }: ValueField, { link, image }: Pick<Run, 'link' | 'image'>): string | undefined {
  const scheme = SCHEMES.get(is);
  return scheme ? scheme.exec(link ?? '')?.[1]?.replace(/%([2-7][\da-f])/gi, unescaped) : is === 'Image' ? image : link;
}

const unescaped = (_: string, code: string) => String.fromCharCode(Number.parseInt(code, 16));

/** A web address that a link prints and does not go straight to, as where it counts clicks. */
function spelledOut(span: Span, link: string): string | undefined {
  const [address, host = ''] =
    /^(?:https?:\/\/|(?=www\.))(?:www\.)?([\w.-]+)\S*(?<![.…])$/i.exec(textOf(span).trim()) ?? [];
  return link.split('?')[0]?.toLowerCase().includes(host.toLowerCase()) ? undefined : address;
}

function isLinkedAsSuch(field: ValueField, { box, start }: Span): boolean {
  return SCHEMES.has(field.is) && targetOf(field, runAt(box, start)) !== undefined;
}

/** In accounts, an amount in brackets that fills its cell is negative. */
function signed({ is }: ValueField, value: Json, { box, start, end }: Span): Json {
  if (is !== 'Money' || box.role !== 'cell' || !isRecord(value) || typeof value.amount !== 'number') return value;
  const fillsCell = box.group.end - box.group.start === 1 && start === 1 && end === box.text.length - 1;
  return fillsCell && /^\(.*\)$/.test(box.text) ? { ...value, amount: -Math.abs(value.amount) } : value;
}

export function isStruck(span: Span): boolean {
  return runsOf(span).every((run) => run.struck || span.box.text.slice(run.start, run.end).trim() === '');
}

/** The date that a `<time>` element states, where its words are vague, lack the year, or could be read in two ways. */
function readStated(field: ValueField, span: Span, printed: Printed[], context: PageContext): Printed | undefined {
  const [first, second] = printed;
  const run = runAt(span.box, first?.span.start ?? span.start);
  const element = [run.node, run.node.parent].find((node) => node && isElement(node) && node.name === 'time');
  const stated = element && !second ? attributeOf(element as Element, 'datetime') : undefined;
  if (!stated || run.struck) return undefined;
  // An instant in another zone may fall on another day than the one printed.
  const isOverruled = field.is === 'Date' ? first?.fit === 1 && stated.includes(':') : (first?.fit ?? 0) > VAGUE;
  const value = isOverruled ? null : readData(field, stated, context);
  return value === null
    ? undefined
    : { value, span: first?.span ?? { box: span.box, start: span.start, end: Math.min(span.end, run.end) }, fit: 1 };
}
