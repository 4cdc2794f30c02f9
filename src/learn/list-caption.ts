// The heading or label over a list of values, and the paths that start from it.
import type { Element } from 'domhandler';
import type { ValueField } from '../definition/model.js';
import { wordsBefore } from '../locate/clues/captions.js';
import { keywordsOfName, namesAround } from '../locate/clues/names.js';
import { overlap, pageTextOf, type Range } from '../locate/text/page-text.js';
import { tagStep } from '../lpath/generate.js';
import { printStep, quote } from '../lpath/print.js';
import { parentOf } from '../lpath/tree.js';
import type { Box } from '../page/page.js';
import { isWording, stableWordsBefore } from './describe.js';
import type { ExampleArea } from './rule.js';
import type { RangeSeries } from './series.js';

/** So many lines may stand between a list and its heading: controls, a note, a subheading. */
const LOOK_BACK = 14;

/** The caption that governs a list: its label, or the nearest heading that is not one of its own subheadings. */
export function captionOf({ items }: RangeSeries, field: ValueField, area: ExampleArea): Range | undefined {
  const pageText = pageTextOf(area.context);
  const first = items[0] as Range;
  const lookOf = ({ group, level }: Box) => `${level} ${group.look}`;
  const between = items
    .slice(1)
    .flatMap((item, at) =>
      pageText
        .placedRunsIn({ start: items[at]?.end ?? 0, end: item.start })
        .filter((placed) => placed.start >= (items[at]?.end ?? 0) && placed.end <= item.start),
    );
  const subheadings = new Set(between.map((placed) => lookOf(placed.box)));
  const { box } = pageText.placedRunAt(first.start);
  const words = [
    ...namesAround(pageText.nodeOf(first)).keys(),
    ...field.schemaOrg.flatMap((name) => keywordsOfName(name).slice(-1)),
  ];
  const lead = stableWordsBefore(first, field, area);
  const options = area.context.page.boxes.slice(Math.max(0, box.index - LOOK_BACK), box.index).flatMap((other) => {
    const line = pageText.lineOf(other);
    const start = pageText.alphanumericFrom(line.start);
    const end = Math.min(
      pageText.placedRunAt(start).end,
      start + pageText.text.slice(start, line.end).search(/[(:\d]|$/),
    );
    const loose = end < line.end ? (/ \p{Ll}{1,4} ?$/u.exec(pageText.text.slice(start, end))?.[0].length ?? 0) : 0;
    const range = { start, end: pageText.alphanumericUpTo(end - loose) };
    if (!pageText.has(other) || start >= range.end || other.level === 1 || !isWording(range, area)) return [];
    const isNamed = keywordsOfName(pageText.textOf(range)).some(
      (word) => words.includes(word) || field.labels.some((label) => keywordsOfName(label).includes(word)),
    );
    const standsOut =
      other.level > 0 ? 2.2 - other.level * 0.35 : lead?.isLabel && overlap(lead.range, range) ? 1.2 : 0;
    const isNext = wordsBefore(first.start, pageText)?.start === start;
    const score =
      (isNamed ? 3 : subheadings.has(lookOf(other)) ? -3 : 0) +
      standsOut +
      (isNext ? 0.3 : 0) -
      (box.index - other.index) * 0.12;
    return score > 0 ? [{ range, score }] : [];
  });
  if (lead?.isLabel && pageText.placedRunAt(lead.range.start).box === box) return lead.range;
  return options.sort((a, b) => b.score - a.score)[0]?.range;
}

/** Paths that start at a list's caption, and take the items of the first like list after it. */
export function pathsUnder(caption: Range | undefined, element: Element, area: ExampleArea): string[] {
  const pageText = pageTextOf(area.context);
  const list = parentOf(element);
  if (!caption || !list) return [];
  const heading = pageText.placedRunAt(caption.start).box.group.node;
  const anchor = `/${tagStep(heading).name}(STR(${quote(pageText.textOf(caption))}))`;
  return /^h\d$/.test(heading.name)
    ? [`${anchor}/$${printStep(tagStep(list))}[0]/${tagStep(element).name}[%DELTA%]`]
    : [];
}
