// The header that a column stands under.
import type { ValueField } from '../../definition/model.js';
import { oncePer, type PageContext } from '../../locate/context.js';
import { dictionaryOf, meaningsOfText } from '../../locate/text/glossary.js';
import { meaningOf } from '../../locate/text/meaning.js';
import type { Box } from '../../page/page.js';
import { fold } from '../../support/fold.js';
import type { Column } from '../candidates/columns.js';
import { wordsOf } from '../labels/caption.js';
import { findLabels, isWholeLabel, type Label } from '../labels/find-labels.js';
import { knownLabelsIn } from '../labels/matches.js';
import { con, family, pro, share } from './feature.js';

import type { ColumnOption } from './repetition.js';

const labelsByBox = oncePer((field: ValueField, context) => {
  const byBox = new Map<Box, Label>();
  for (const label of findLabels(field.labels, context))
    if (!byBox.has(label.span.box) || isWholeLabel(label)) byBox.set(label.span.box, label);
  return byBox;
});

/** The field's label in a column's header. */
export const labelInHeader = ({ header }: Column, field: ValueField, context: PageContext): Label | undefined =>
  header.map((box) => labelsByBox(field, context).get(box)).findLast(Boolean);

function headerOf({ column, target: { field, record, twins }, context }: ColumnOption) {
  const { header, sample } = column;
  const own = header.filter((box) => sample.every(({ spans }) => spans[0]?.box !== box));
  if (own.length === 0) return undefined;
  const words = wordsOf(fold(own.map(({ text }) => text).join(' ')));
  const meanings = own.flatMap(({ text }) => meaningsOfText(text, context));
  const known = own.flatMap((box) => knownLabelsIn(box, context));
  const [label, meaning] = [labelInHeader(column, field, context), meaningOf(field, context)];
  return { own, words, meanings, known, field, record, twins, context, label, meaning };
}

const isShortFor = (short: string, long: string) => short.length >= 3 && long.startsWith(short);

export const header = family('header', headerOf, {
  any: () => true,
  marked: ({ own }) => own.some(({ group }) => group.cell?.header || group.parent?.cell?.header),
  levels: ({ own }) => own.length,
  label: pro(({ label }) => label !== undefined),
  wholeLabel: pro(({ label }) => label && isWholeLabel(label)),
  labelRank: con(({ label }) => label && label.form.rank + Number(label.form.origin !== 'written') * 3),
  /** The share of a label's words that the header's levels have between them, in full or cut short. */
  words: pro(({ words, field }) =>
    Math.max(
      0,
      ...field.labels.map((label) =>
        share(wordsOf(fold(label)), (word) =>
          words.some((own) => own === word || isShortFor(own, word) || isShortFor(word, own)),
        ),
      ),
    ),
  ),
  ofKind: pro(
    ({ meanings, meaning, context }) =>
      meaning.kind && meanings.some((id) => dictionaryOf(context).kindOf(id) === meaning.kind),
  ),
  namesThing: ({ meanings, context }) =>
    meanings.some((id) => ['title', 'thing'].includes(dictionaryOf(context).kindOf(id) ?? '')),
  meansOther: con(({ meanings, meaning }) => meanings.length > 0 && !meanings.some((id) => meaning.ids.includes(id))),
  othersLabel: con(({ known, field }) => known.some((label) => label.field !== field && label.field.kind === 'value')),
  ownRecord: pro(({ known, record }) => known.some((label) => label.field === record)),
  twinRecord: con(({ known, record, twins }) =>
    known.some(({ field }) => field !== record && field.kind === 'record' && twins.includes(field)),
  ),
});
