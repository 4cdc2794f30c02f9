import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import type { Candidate } from '../candidate.js';
import type { Context } from '../context.js';
import { type Block, boxesOf } from '../labels/blocks.js';
import { findLabels, type Label } from '../labels/find-labels.js';
import { readSlot } from '../labels/read-slot.js';
import { textOf, wholeBox } from '../span.js';
import { standingOf } from '../standing.js';
import { header as weights } from '../weights/groups.js';
import { headedCells, MOST_HEADER_LINES } from './headed-rows.js';

const MOST_VALUE_LINES = 30;

/**
 * Offers each cell of a header that has a field's label, by the number of its column or row alone. So the header may
 * have several lines, stand in a table of its own, or be parted from its cells by banners and blanks.
 */
export function underHeaders(field: ValueField, context: Context): Candidate[] {
  const labels = new Map(findLabels(field.labels, context).map((label) => [label.span.box, label]));
  if (labels.size === 0) return [];
  return headedCells(context).flatMap(({ header, cells }) => {
    const label = labelIn(header, labels, context);
    return label ? cells.flatMap((cell) => offer(field, cell, label, context)) : [];
  });
}

function offer(field: ValueField, cell: Block, label: Label, context: Context): Candidate[] {
  const boxes = boxesOf(cell, context, MOST_VALUE_LINES);
  const isIcon = ({ role }: Box) =>
    role === 'image' && field.is !== 'Image' && boxes.some((box) => box.role !== 'image');
  const lines = boxes.filter((box) => !isIcon(box)).map(wholeBox);
  const found = readSlot(field, { spans: lines, more: [], side: 'after', inline: false, weight: 1 }, label, context);
  if (!found) return [];
  const { value, spans, fit } = found;
  const score = weights.best * label.score * fit * standingOf(label.span.box, context, field);
  return [
    {
      value,
      text: spans.map(textOf).join(field.list ? ', ' : ' '),
      locator: 'label',
      score,
      spans,
      label: { text: label.text, span: label.span },
    },
  ];
}

/** The label in a header's cell. A line in brackets is its note, and any other makes it another caption. */
function labelIn(cell: Block, labels: Map<Box, Label>, context: Context): Label | undefined {
  const lines = boxesOf(cell, context, MOST_HEADER_LINES).filter(
    ({ role }) => role !== 'image' || cell.end - cell.start === 1,
  );
  const label = lines.map((line) => labels.get(line)).find((found) => found && found.close !== 'open');
  if (!label) return undefined;
  const others = lines.filter((line) => line !== label.span.box);
  const note = others.map(({ text }) => /^[([](.*)[)\]]$/.exec(text)?.[1]).find(Boolean);
  const cost = (line: Box) =>
    line.index < label.span.box.index ? weights.lineBefore : /^[([]/.test(line.text) ? 1 : weights.lineAfter;
  const width = (cell.group?.cell?.columnSpan ?? 1) > 1 ? weights.spanning : 1;
  return {
    ...label,
    note: label.note ?? note,
    score: others.reduce((score, line) => score * cost(line), label.score * width),
  };
}
