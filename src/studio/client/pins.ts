import type { ExampleValue, Pin } from '../protocol.js';

/** A few words and a colon, at the start of a line. */
const CAPTION = /^(\p{L}[^:\d]{0,38}):\s+(?=\S)/u;

export function textOfExample(shown: ExampleValue, boxes: string[]): string {
  if (typeof shown === 'string') return shown;
  const { box, start, end, endBox = box } = shown;
  const texts = boxes.slice(box, endBox + 1);
  const whole = texts.join(' ');
  return whole.slice(start, whole.length - (texts.at(-1)?.length ?? 0) + end).trim();
}

/** A box's text, without the caption that it may start with. */
export function pinOfValue(box: number, boxes: string[]): Pin {
  const text = boxes[box] ?? '';
  return { box, start: CAPTION.exec(text)?.[0].length ?? 0, end: text.length };
}

/** A click means the line's value. A second click, or one on a link among others, means just what was clicked. */
export function meantByClick(run: Pin, isLink: boolean, current: Pin | undefined, boxes: string[]): Pin {
  const value = pinOfValue(run.box, boxes);
  const narrow = isLink || (current !== undefined && isSame(current, value));
  return narrow && run.end > value.start ? { ...run, start: Math.max(run.start, value.start) } : value;
}

/** The next place after `from` where some text stands, whatever its case. */
export function nextMatch(sought: string, from: Pin | undefined, boxes: string[]): Pin | undefined {
  const pattern = new RegExp(
    sought
      .trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      .replace(/\s+/g, ' '),
    'gi',
  );
  const all = boxes.flatMap((text, box) =>
    [...text.matchAll(pattern)].map(({ index, 0: match }) => ({ box, start: index, end: index + match.length })),
  );
  return all.find(({ box, start }) => !from || box > from.box || (box === from.box && start > from.start)) ?? all[0];
}

/** A field's name from the words before a value on its line, or else from its `label` or a short line before it. */
export function suggestName(pin: Pin, boxes: string[], label: string | undefined, taken: string[]): string {
  const before = boxes[pin.box]?.slice(0, pin.start).trim() || (label ?? boxes[pin.box - 1] ?? '');
  const words =
    before
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const camel = words
    .map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join('');
  const base = words.length > 0 && words.length <= 3 ? camel : 'value';
  let name = base;
  for (let count = 2; taken.includes(name); count++) name = `${base}${count}`;
  return name;
}

const isSame = (a: Pin, b: Pin): boolean => a.box === b.box && a.start === b.start && a.end === b.end;
