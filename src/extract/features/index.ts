// Which families of features each ranker sees.

import { oncePer, type PageContext } from '../../locate/context.js';
import { overlaps } from '../../locate/text/span.js';
import type { Box } from '../../page/page.js';
import { append } from '../../support/lists.js';
import type { Candidate } from '../candidates/candidate.js';
import type { Column } from '../candidates/columns.js';
import { labelled, labelledAsRecord } from '../candidates/labelled.js';
import { isLedByRecord, type Target } from '../candidates/target.js';
import { type Agreement, agreement } from './agreement.js';
import { clues, type TaughtOption } from './clues.js';
import { embedded, title } from './embedded.js';
import { type CandidateOption, type Family, together } from './feature.js';
import { field } from './field.js';
import { header } from './header.js';
import { label } from './label.js';
import { type CellOption, cell, list, type Ranked } from './listing.js';
import { look } from './look.js';
import { place } from './place.js';
import { type OtherFields, otherFields, signs } from './record.js';
import { type ColumnOption, itemFields, repetition } from './repetition.js';
import { series } from './series.js';
import { shape } from './shape.js';
import { type SlotOption, slot, slotOfField } from './slot.js';
import { caption, names, wordFeatures } from './wording.js';

export type ValueOption = CandidateOption & { agreement: Agreement; otherFields: OtherFields };

/** A family that is worked out once for each key on a page. */
function remembered<Option extends { context: PageContext }>(
  { features, fill }: Family<Option>,
  keyOf: (option: Option) => object,
): Family<Option> {
  const table = oncePer((_: null) => new Map<object, Float32Array>());
  return {
    features,
    fill(option, row, offset) {
      const [known, key] = [table(null, option.context), keyOf(option)];
      const found = known.get(key);
      if (found) return row.set(found, offset);
      fill(option, row, offset);
      known.set(key, row.subarray(offset, offset + features.length));
    },
  };
}

const ofField = remembered<Pick<CandidateOption, 'target' | 'context'>>(field, ({ target }) => target);
const ofLine = remembered<CandidateOption>(place, ({ candidate, context }) => candidate.spans[0]?.box ?? context);

export const valueFeatures = together<ValueOption>(
  ofField,
  label,
  caption,
  names,
  wordFeatures,
  look,
  shape,
  ofLine,
  embedded,
  title,
  agreement,
  signs,
  otherFields,
  series,
);

export const taughtFeatures = together<TaughtOption>(clues, look, shape, series, ofLine);

/** The mean of a family over the members of a column that were looked at. */
function overSample(
  { features, fill }: Family<CandidateOption>,
  seen: (candidate: Candidate, option: ColumnOption) => Candidate,
): Family<ColumnOption> {
  const own = new Float32Array(features.length);
  return {
    features,
    fill(option, row, offset) {
      const { column, target, context } = option;
      for (const member of column.sample) {
        own.fill(0);
        fill({ candidate: seen(member, option), target, context }, own, 0);
        for (let at = 0; at < own.length; at++)
          row[offset + at] = (row[offset + at] as number) + (own[at] as number) / column.sample.length;
      }
    },
  };
}

const labelledByBox = oncePer((target: Target, context) => {
  const { field, record } = target;
  const byBox = new Map<Box, Candidate[]>();
  for (const candidate of [
    ...labelled(field, context),
    ...(record && isLedByRecord(target, context) ? labelledAsRecord(record, field, context) : []),
  ])
    if (candidate.spans[0] && candidate.value !== null && (byBox.get(candidate.spans[0].box)?.length ?? 0) < 16)
      append(byBox, candidate.spans[0].box, candidate);
  return byBox;
});

/** A slot's member, with the label that it stands beside, if any. */
export function withLabel(
  candidate: Candidate,
  { target, context }: Pick<ColumnOption, 'target' | 'context'>,
): Candidate {
  const [span] = candidate.spans;
  const all = span && !candidate.labelled ? labelledByBox(target, context).get(span.box) : undefined;
  const beside =
    all?.find(({ text }) => text === candidate.text) ??
    all?.find(({ spans }) => overlaps(spans[0] as never, span as never));
  return beside ? { ...candidate, labelled: beside.labelled, label: beside.label, locator: 'label' } : candidate;
}

const ofColumn = remembered(
  together(
    repetition,
    overSample(together(look, shape, ofLine), (candidate) => candidate),
  ),
  ({ column }): Column => column,
);

export const slotFeatures = together<SlotOption>(
  ofField,
  remembered(slot, ({ members }) => members),
  slotOfField,
);

export const columnFeatures = together<ColumnOption>(
  slotFeatures,
  ofColumn,
  itemFields,
  header,
  overSample(together(label, caption, names, wordFeatures, signs), withLabel),
);

/** What was known of a column before it was lined up. */
const asRanked = <Option>(rankedOf: (option: Option) => Ranked): Family<Option> => ({
  features: columnFeatures.features,
  fill: (option, row, offset) => row.set(rankedOf(option).features, offset),
});

export const listFeatures = list;

export const cellFeatures = together<CellOption>(
  cell,
  asRanked(({ aligned }) => aligned),
);
