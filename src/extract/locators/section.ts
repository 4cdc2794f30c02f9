import type { ValueField } from '../../definition/model.js';
import type { Box, Group } from '../../page/page.js';
import type { Candidate } from '../candidate.js';
import { type Context, oncePer, oncePerField, takesAnyText } from '../context.js';
import { findLabels } from '../labels/find-labels.js';
import { splitItems } from '../labels/read-list.js';
import { wantsProse } from '../labels/read-words.js';
import { itemAt } from '../lists/items.js';
import { type Entry, isWordy, type Series, type Stretch, seriesIn } from '../lists/series.js';
import { readText } from '../read-value.js';
import { isBold, textOf, wholeBox } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { section as weights } from '../weights/unlabelled.js';
import { label as labelled } from './label.js';

/** A reason to look for a list in a stretch of the page. */
interface Clue extends Stretch {
  kind: 'heading' | 'name' | 'form';
  score: number;
  label?: Candidate['label'];
}

/** Offers the list that a heading governs, that its author named after the field, or whose items have the field's look. */
export const section = oncePer((field: ValueField, context): Candidate[] => {
  if (!field.list || !describesSubject(field, context)) return [];
  const clues = [headings, names, forms].flatMap((find) => find(field, context).slice(0, weights.mostClues));
  const found: { clue: Clue; entries: Entry[] }[] = [];
  for (const clue of clues) {
    const entries = found.find((known) => leadsTo(clue, known.entries))?.entries ?? listIn(clue, field, context);
    if (entries) found.push({ clue, entries });
  }
  const lists = found.map(({ clue, entries }) => {
    // Clues that lead to the same entries speak for each other.
    const backing = found.filter((other) => overlap(other.entries, entries) > 0.5).map((other) => other.clue);
    const doubt = (kind: Clue['kind']) =>
      1 - Math.max(0, ...backing.filter((each) => each.kind === kind).map(({ score }) => score));
    const belief =
      (1 - doubt('heading') * doubt('name') * doubt('form')) * (clue.kind === 'heading' ? 1 : weights.unheaded);
    return {
      entries,
      label: clue.label,
      score: belief * shapeOf(entries, field, context) * placeOf(entries, clue, field, context),
    };
  });
  // Pages print a list again in other words or units, and such a rival casts no doubt.
  const fullness = ({ entries, score }: (typeof lists)[number]) => score * entries.length ** weights.fullness;
  const [best] = lists.sort((a, b) => fullness(b) - fullness(a));
  return best ? candidateOf(best.entries, { score: best.score * weights.best, label: best.label }, field, context) : [];
});

/** Short items with no form of their own may be anything: many links are a menu, and a block's name alone says little. */
function placeOf(entries: Entry[], clue: Clue, field: ValueField, context: Context): number {
  const standing = standingOf(entries[0]?.boxes[0] as Box, context, field);
  if (field.looksLike || wantsProse(field)) return standing ** weights.standing;
  const areLinks = entries.every(({ boxes }) => boxes[0]?.runs[0]?.link !== undefined);
  const isMenu = areLinks && (entries.length >= weights.menuLinks || clue.kind !== 'heading');
  return standing * (isMenu ? weights.menu : 1) * (clue.kind === 'name' ? weights.namedOnly : 1);
}

/** A block that is named or shaped like the list, and begins inside one that is already known, needs no second reading. */
function leadsTo({ kind, start }: Clue, entries: Entry[]): boolean {
  return kind !== 'heading' && (entries[0]?.start ?? 0) - 1 <= start && start < (entries.at(-1)?.end ?? 0);
}

function listIn(stretch: Stretch, field: ValueField, context: Context): Entry[] | undefined {
  const rated = seriesIn(stretch, field, context).map((series) => ({
    series,
    appeal: appealOf(series, field, context),
  }));
  const [best] = rated.sort((a, b) => b.appeal - a.appeal);
  return best && best.appeal > 0 ? best.series.entries : undefined;
}

function headings(field: ValueField, context: Context): Clue[] {
  const end = context.page.boxes.length;
  const clues = findLabels(field.labels, context).flatMap(({ span, words, text, score }): Clue[] => {
    const { box } = span;
    const isLine =
      box.text.length <= weights.longestHeading && words.start <= (box.level > 0 ? weights.longestHeading : 0);
    if (!isLine) return [];
    const isWhole = !/\p{L}/u.test(box.text.slice(0, words.start) + box.text.slice(words.end).replace(/\(.*/, ''));
    const standsOut = box.level > 0 || isBold(box.runs[0]) || /[:：]$/.test(box.text);
    // A few short items beside a caption end at the next caption, which the label locator knows.
    const isCaption = box.level === 0 || /[:：]$/.test(box.text);
    if (isCaption && !field.looksLike && !wantsProse(field) && isReadBeside(box, field, context)) return [];
    if (box.role === 'image' || !(isWhole || standsOut)) return [];
    const form = isWhole
      ? standsOut
        ? 1
        : Math.max(score, weights.plainHeading) * weights.plainWhole
      : words.start === 0
        ? weights.longerHeading
        : weights.insideHeading;
    return [
      {
        kind: 'heading',
        start: box.index + 1,
        end,
        heading: box,
        score: weights.heading * form,
        label: { text, span },
      },
    ];
  });
  return clues.sort((a, b) => b.score - a.score);
}

function isReadBeside(box: Box, field: ValueField, context: Context): boolean {
  return labelled(field, context).some(({ label, value }) => value !== null && label?.span?.box === box);
}

/** The outermost groups that their author called by the field's name. */
function names(field: ValueField, { page }: Context): Clue[] {
  const pattern = namePatternOf(field);
  if (!pattern) return [];
  const clues: Clue[] = [];
  for (const { hints, start, end } of page.groups) {
    const last = clues.at(-1);
    if (
      hints === '' ||
      end === start ||
      start < (last?.end ?? 0) ||
      end - start > weights.largestNamed ||
      !pattern.test(hints)
    )
      continue;
    if (last && start - last.end <= 2) last.end = end;
    else clues.push({ kind: 'name', start, end, score: weights.name, label: { text: field.name } });
  }
  return clues;
}

const namePatternOf = oncePerField(({ name, labels }: ValueField) => {
  const stems = [name, ...labels]
    .map((label) => label.toLowerCase().replace(/s$/, ''))
    .filter((stem) => /^[a-z]{5,}$/.test(stem));
  return stems.length > 0 ? new RegExp(`(?:^| )(?:${[...new Set(stems)].join('|')})s?(?: |$)`) : undefined;
});

/** The stretches that begin with a block in which several lines fit `looksLike`. */
function forms(field: ValueField, context: Context): Clue[] {
  const pattern = lookOf(field, context);
  if (!pattern) return [];
  const { boxes } = context.page;
  const counts = new Map<Group, number>();
  for (const box of boxes) {
    if (!pattern.test(box.text)) continue;
    const { group, start, end } = itemAt(box, 0, context);
    const list = group.start === start && group.end === end ? (group.parent ?? group) : group;
    counts.set(list, (counts.get(list) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count >= 2)
    .map(([{ start }]) => ({ kind: 'form', start, end: boxes.length, heading: boxes[start], score: weights.form }));
}

const lookOf = oncePer(({ looksLike }: ValueField) => (looksLike ? new RegExp(looksLike, 'iu') : undefined));

/** From 0 to 1: how far the entries fit `looksLike`; 1 where the field has none. */
function likenessOf(entries: Entry[], field: ValueField, context: Context): number {
  const pattern = lookOf(field, context);
  return pattern
    ? Math.min(1, entries.filter(({ text }) => pattern.test(text)).length / entries.length / weights.enoughAlike)
    : 1;
}

/** Which series of a section is its list: a long, marked one that comes early, and is no menu or row of buttons. */
function appealOf({ entries, lead, contested }: Series, field: ValueField, context: Context): number {
  if (contested && !(field.looksLike && likenessOf(entries, field, context) > 0)) return 0;
  const size = entries
    .filter(isWordy)
    .reduce(
      (sum, { text }) => sum + Math.min(1, text.length / (wantsProse(field) ? weights.fullPassage : weights.fullItem)),
      0,
    );
  const marked = entries[0]?.marked ? weights.marked : 1;
  return (Math.sqrt(size) * marked * shapeOf(entries, field, context) ** 2) / (1 + lead / weights.halfLead);
}

/** From 0 to 1: how far the entries are shaped as the field's would be. */
function shapeOf(entries: Entry[], field: ValueField, context: Context): number {
  const share = (test: (entry: Entry) => boolean) => entries.filter(test).length / entries.length;
  const likeness = likenessOf(entries, field, context);
  const isAction = ({ boxes }: Entry) =>
    boxes.every(({ role, runs }) => role === 'control' || runs.every(({ link }) => link !== undefined));
  const actions =
    wantsProse(field) || (field.looksLike && likeness < 1)
      ? share(isAction)
      : share(({ boxes }) => boxes[0]?.role === 'control');
  const misfits = wantsProse(field)
    ? share(({ text }) => text.length < weights.fullItem)
    : share(({ text }) => text.length > weights.longestItem);
  const few = entries.length === 1 && !entries[0]?.marked ? weights.loneLine : 1;
  return (
    (weights.unlike + (1 - weights.unlike) * likeness) *
    (1 - weights.actions * actions) *
    (1 - weights.misfits * misfits) *
    few
  );
}

function overlap(a: Entry[], b: Entry[]): number {
  const starts = new Set(a.map(({ boxes }) => boxes[0]));
  return b.filter(({ boxes }) => starts.has(boxes[0])).length / b.length;
}

function candidateOf(
  entries: Entry[],
  found: Pick<Candidate, 'score' | 'label'>,
  field: ValueField,
  context: Context,
): Candidate[] {
  const boxes = entries.flatMap((entry) => entry.boxes);
  const isOneLine = boxes.length === 1 && takesAnyText(field) && !wantsProse(field);
  const spans = isOneLine ? splitItems(wholeBox(boxes[0] as Box)) : boxes.map(wholeBox);
  const texts = isOneLine
    ? spans.map(textOf)
    : withoutNumbering(
        entries.map(({ text }) => text),
        wantsProse(field),
      );
  const value = texts.flatMap((text) => readText(field, text, context).map((item) => item.value));
  return value.length > 0 ? [{ ...found, value, text: texts.join(', '), locator: 'section', spans }] : [];
}

/** "1." and "Step 2" count the items where they run on by one. A bare number may be a quantity, except before a passage. */
function withoutNumbering(texts: string[], isProse: boolean): string[] {
  const pattern = isProse ? /^(?:\p{L}{3,8} ?)?(\d{1,3})[.):]?\s+(?=\S)/u : /^(\d{1,3})[.)]\s+(?=\S)/;
  const numbered = texts.map((text) => pattern.exec(text));
  const counts =
    texts.length > 1 && numbered.every((match, index) => Number(match?.[1]) === Number(numbered[0]?.[1]) + index);
  return counts ? texts.map((text, index) => text.slice(numbered[index]?.[0].length)) : texts;
}
