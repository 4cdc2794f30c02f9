// Candidates that no label stands beside.
import type { ValueField } from '../../definition/model.js';
import { once, oncePer, type PageContext, takesAnyText, valueTypeOf } from '../../locate/context.js';
import { cutsOf } from '../../locate/text/cuts.js';
import { findPhrase } from '../../locate/text/find-phrase.js';
import { mayHold, valuesIn } from '../../locate/text/line-values.js';
import { isSeries, meaningOf, wantsProse } from '../../locate/text/meaning.js';
import { type Naming, namingsIn } from '../../locate/text/names.js';
import { type PrintedOver, readText } from '../../locate/text/read-value.js';
import { isBold, runsOf, type Span, textOf, trimmed, wholeBox } from '../../locate/text/span.js';
import { LONGEST_NAME, sharesOfTitle, standsOut, subjectOf } from '../../locate/text/subject.js';
import { NAME_HINT } from '../../locate/text/wording.js';
import type { Box, Group, Run } from '../../page/page.js';
import { append } from '../../support/lists.js';
import { findLabels, isWholeLabel } from '../labels/find-labels.js';
import { splitItems } from '../labels/read-list.js';
import { type Candidate, printedAs } from './candidate.js';
import { listInSpans } from './labelled.js';
import type { Target } from './target.js';

/** In boxes: how far before and after the subject, or a record's label, any text is a candidate. */
const BEFORE = 6;
const AFTER = 18;
/** No more is offered than this many lines of one sort: named elements, headings, or those with a value of the right form. */
const MOST_NAMED = 8;
const MOST_LINES = 12;
const MOST_TYPED = 30;
/** In characters: a longer line is prose. In boxes: a named element that holds more is a section. */
const LONGEST_LINE = 300;
const LONGEST_FACT = 60;
const LARGEST_NAMED = 5;
const LARGEST_PASSAGE = 60;
/** From these, a value type's forms, and one printed form, are distinct enough to be sought all over the page. */
const DISTINCT = 0.5;

/** Without `isWide`, only the elements that are named as the field, and for a heading the page's subject. */
export function unlabelled(target: Target, isWide: boolean, context: PageContext): Candidate[] {
  const { field } = target;
  const named = isSeries(field, context) ? [] : (namedBoxes(context).get(field) ?? []).slice(0, MOST_NAMED);
  // A field that says on which side of its label it stands is sought nowhere else.
  const found = (takesAnyText(field) ? texts : typed)(target, named, isWide && !field.side, context);
  for (const candidate of found) {
    const word = named.find(({ box }) => box === candidate.spans[0]?.box)?.word;
    if (word && !field.heading) Object.assign(candidate, { locator: 'hint', label: { text: word } });
  }
  return found;
}

interface Named {
  box: Box;
  word: string;
  group?: Group;
}

function texts(target: Target, named: Named[], isWide: boolean, context: PageContext): Candidate[] {
  const { field } = target;
  const subject = subjectOf(context)?.index ?? 0;
  const usual = (field.suchAs ?? []).flatMap((example) => findPhrase(example, context)).map(({ box }) => box);
  const around = isWide && !field.heading && mayBeUnlabelled(field, context) ? nearBoxes(target, context) : [];
  const near = field.heading ? headings(target, isWide, context) : around;
  const boxes = new Set([
    ...named.map(({ box }) => box),
    ...usual.filter(({ index }) => Math.abs(index - subject) <= AFTER * 2),
    ...near,
  ]);
  const locatorOf = ({ index, level }: Box) =>
    field.heading
      ? level > 1 && index > subject + BEFORE && !target.inItem
        ? 'card'
        : 'heading'
      : field.suchAs
        ? 'suchAs'
        : 'prominent';
  const isProse = wantsProse(field, context);
  const lines = [...boxes].flatMap((box) => {
    if (box.text.length > LONGEST_NAME && !isProse) return [];
    const isPlain = around.includes(box) && !usual.includes(box) && named.every((one) => one.box !== box);
    const pieces = isProse ? [wholeBox(box)] : (isPlain ? factsIn : piecesOf)(box, context);
    const readings = field.list && !isProse ? listsIn(box, pieces, field) : pieces.map((span) => [span]);
    const next = context.page.boxes[box.index + 1];
    if (field.heading && next && standsOut(box) && (next.group === box.group || sharesOfTitle(context).get(next) === 1))
      readings.push([wholeBox(box), wholeBox(next)]);
    return readings.flatMap((spans) => readWhole(field, spans, locatorOf(box), context));
  });
  const blocks =
    isProse && !field.list
      ? [...named.flatMap(({ group }) => group ?? []), ...near.map(({ group }) => group.parent ?? group)]
      : [];
  const passages = [...new Set(blocks)]
    .filter(({ start, end }) => end - start > 1 && end - start <= LARGEST_PASSAGE)
    .flatMap(({ start, end }) =>
      readWhole(
        field,
        context.page.boxes
          .slice(start, end)
          .filter(({ role }) => role !== 'image')
          .map(wholeBox),
        'prominent',
        context,
      ),
    );
  return [...lines, ...passages];
}

/** Only a field whose kind is known can be told from the other texts around it. */
function mayBeUnlabelled(field: ValueField, context: PageContext): boolean {
  const { kind, isProse } = meaningOf(field, context);
  return (
    (isProse && !field.list) ||
    (field.labels.length > 0 && ['person', 'organisation', 'place', 'category', 'title'].includes(kind ?? ''))
  );
}

function readWhole(field: ValueField, spans: Span[], locator: string, context: PageContext): Candidate[] {
  if (field.list) return [listInSpans(field, spans, context) ?? []].flat().map((list) => printedAs(locator, list));
  const [found] = readText(field, spans.map(textOf).join(' '), context);
  return found ? [printedAs(locator, { value: found.value, spans, fit: 1 })] : [];
}

/** A line, its elements, and the parts that some cuts give of them. */
function cutUp(box: Box, isWanted: (cut: string) => boolean): Span[] {
  const wholes = [wholeBox(box), ...elementsIn(box)];
  const cuts = wholes.flatMap((span) => [...cutsOf(span)].filter(([cut]) => isWanted(cut)).map(([, part]) => part));
  const distinct = new Map([...wholes, ...cuts].map((span) => [span.start * LONGEST_LINE + span.end, span]));
  return [...distinct.values()].filter((span) => /[\p{L}\d]/u.test(textOf(span)));
}

const piecesOf = oncePer((box: Box) => cutUp(box, () => true));

/** Of a line that only stands near, just the short facts that it strings together. */
const factsIn = oncePer((box: Box) =>
  cutUp(box, (cut) => /^(?:bar [\dl]|comma 0|colon last|after(?:Word|SmallWords)|beforeSmallWords)/.test(cut)).filter(
    (span) => span.end - span.start <= LONGEST_FACT && /\p{L}{2}/u.test(textOf(span)),
  ),
);

/** Each run, each stretch of runs in one link or under one name, and all but the first or the last. */
function elementsIn(box: Box): Span[] {
  const { runs } = box;
  if (runs.length === 1 || runs.length > MOST_LINES * 2) return [];
  const spans: Span[] = [];
  for (const alike of [() => false, (a: Run, b: Run) => a.link === b.link, (a: Run, b: Run) => a.hints === b.hints]) {
    for (let at = 0; at < runs.length; at++) {
      const first = runs[at] as Run;
      while (at + 1 < runs.length && alike(first, runs[at + 1] as Run)) at++;
      spans.push(trimmed({ box, start: first.start, end: (runs[at] as Run).end }));
    }
  }
  if (standsOut(box))
    spans.push(
      trimmed({ box, start: (runs[0] as Run).end, end: box.text.length }),
      trimmed({ box, start: 0, end: (runs.at(-1) as Run).start }),
    );
  return [...new Map(spans.map((span) => [span.start * LONGEST_LINE + span.end, span])).values()];
}

/** Each piece of a line as a list of one or of the items in it, and all of its links. */
function listsIn(box: Box, pieces: Span[], field: ValueField): Span[][] {
  const lists = pieces.map(splitItems);
  const links = elementsIn(box).filter((span) => runsOf(span).length === 1 && runsOf(span)[0]?.link !== undefined);
  if (links.length > 1) lists.push(links);
  if (field.suchAs) lists.push(splitItems(wholeBox(box)).filter((item) => isUsual(field, textOf(item))));
  return [...new Map(lists.map((list) => [list.map(({ start, end }) => `${start} ${end}`).join(), list])).values()];
}

/** Whether a text is one of a field's usual values, with at most one word before it: "Modern French". */
export function isUsual({ suchAs = [] }: ValueField, text: string): boolean {
  const lower = text.toLowerCase();
  return suchAs.some(
    (usual) => lower.endsWith(usual.toLowerCase()) && /^(?:\p{L}+[ /-])?$/u.test(lower.slice(0, -usual.length)),
  );
}

/** The lines that could name the page's thing, or a record's. */
function headings(target: Target, isWide: boolean, context: PageContext): Box[] {
  const { boxes } = context.page;
  const subject = subjectOf(context);
  const tops = [...(subject ? [subject] : []), ...boxes.filter(({ level }) => level === 1).slice(0, 4)];
  if (!isWide) return tops;
  const shown = boxes.filter(({ role, text }) => role !== 'image' && role !== 'control' && text.length <= LONGEST_NAME);
  const shares = sharesOfTitle(context);
  const isNamed = ({ group, runs }: Box) => NAME_HINT.test(group.hints) || NAME_HINT.test((runs[0] as Run).hints);
  const inMain = shown.filter(({ region }) => region === 'main');
  return [
    ...tops,
    ...shown
      .filter(
        (box) => (shares.get(box) ?? 0) > 0.5 && (standsOut(box) || box.text.length > 12 || shares.get(box) === 1),
      )
      .slice(0, MOST_LINES),
    ...shown.filter((box) => standsOut(box) && (shares.get(box) ?? 0) > 0.25).slice(0, 6),
    ...inMain.filter(standsOut).slice(0, 4),
    ...inMain.filter((box) => isNamed(box) || isBold(box.runs[0])).slice(0, 3),
    ...(target.inItem || target.record ? nearBoxes(target, context) : []),
  ];
}

/** The lines around the page's subject, and for a nested record around its own labels. */
function nearBoxes({ record, list, siblings, inItem }: Target, context: PageContext): Box[] {
  const { boxes } = context.page;
  const labelsOf = ({ labels }: Pick<ValueField, 'labels'>) =>
    findLabels(labels, context).filter(isWholeLabel).slice(0, 2);
  const own = record || inItem ? [record ?? list ?? [], siblings].flat().flatMap(labelsOf).slice(0, 4) : [];
  const centres = [subjectOf(context)?.index ?? 0, ...own.map(({ span }) => span.box.index)];
  const near = centres.flatMap((at, rank) =>
    boxes.slice(Math.max(0, at - BEFORE), at + 1 + (rank > 0 ? BEFORE : AFTER)),
  );
  return [...new Set(near)].filter(({ role, region }) => role !== 'control' && region !== 'navigation');
}

function typed(target: Target, named: Named[], isWide: boolean, context: PageContext): Candidate[] {
  const { field } = target;
  const focus = new Set([
    ...named.map(({ box }) => box),
    ...(isWide ? nearBoxes(target, context) : []),
    ...(field.heading ? headings(target, isWide, context) : []),
  ]);
  const isSought =
    isWide && (field.match ? !field.match.startsWith('^') : valueTypeOf(field, context).distinctness >= DISTINCT);
  const subject = subjectOf(context)?.index ?? 0;
  const found: PrintedOver[] = [];
  let counted = 0;
  for (const box of context.page.boxes) {
    const isNear = focus.has(box);
    if (!isNear && !(isSought && (counted < MOST_TYPED || field.list) && mayHold(field, box))) continue;
    for (const printed of valuesIn(field, box, context)) {
      if (!isNear && printed.fit < DISTINCT) continue;
      found.push(printed);
      if (box.index > subject) counted += 1;
    }
  }
  const locator = field.heading
    ? 'heading'
    : field.is === 'Url' || field.is === 'Image'
      ? 'link'
      : field.values || field.is === 'Money' || field.is === 'Rating'
        ? 'prominent'
        : 'distinct';
  if (!field.list)
    return [...found, ...(isWide ? namedStates(field, focus, context) : [])].map((printed) =>
      printedAs(locator, printed),
    );
  const inMain = found.filter(({ spans }) => spans[0]?.box.region === 'main').flatMap(({ spans }) => spans);
  return [listInSpans(field, inMain, context) ?? []].flat().map((list) => printedAs(locator, list));
}

/** What a button is called in the markup is often English on any page, and so may name an enum's member. */
function namedStates(field: ValueField, focus: Set<Box>, context: PageContext): PrintedOver[] {
  const from = subjectOf(context)?.index ?? 0;
  const boxes = field.values && focus.size > 0 ? context.page.boxes.slice(from, from + LONGEST_LINE / 2) : [];
  return boxes.flatMap((box) => {
    const isButton = box.role === 'control' || box.runs[0]?.link !== undefined;
    const [named] =
      isButton && valuesIn(field, box, context).length === 0
        ? readText(field, `${box.runs[0]?.hints} ${box.group.hints}`, context)
        : [];
    return named ? { value: named.value, spans: [wholeBox(box)], fit: 0 } : [];
  });
}

/** For each field, the lines of the small elements that their author called by its name. */
const namedBoxes = once((context) => {
  const { boxes, groups } = context.page;
  const named = new Map<Naming['field'], Named[]>();
  function add(hints: string, start: number, end: number, group?: Group): void {
    for (const { field, word, isAbout } of namingsIn(hints, context)) {
      const isPassage = field.kind === 'value' && wantsProse(field, context);
      if (isAbout || end - start > (isPassage ? LARGEST_PASSAGE : LARGEST_NAMED)) continue;
      for (const box of boxes.slice(start, isPassage ? start + 1 : end))
        if (box.region !== 'navigation') append(named, field, { box, word, group });
    }
  }
  for (const group of groups)
    if (group.hints && group.end - group.start <= LARGEST_PASSAGE) add(group.hints, group.start, group.end, group);
  for (const { runs, index } of boxes) for (const { hints } of runs) if (hints) add(hints, index, index + 1);
  const subject = subjectOf(context)?.index ?? 0;
  const distance = ({ box: { index } }: Named) => (index < subject ? (subject - index) * 3 : index - subject);
  for (const [field, all] of named)
    named.set(
      field,
      [...new Map(all.map((one) => [one.box, one])).values()].sort((a, b) => distance(a) - distance(b)),
    );
  return named;
});
