// How a candidate stands to what was learned of a taught field.

import { findCaptions, isLabelOf, wordsAfter, wordsBefore } from '../../locate/clues/captions.js';
import type { ClueLookup } from '../../locate/clues/extent.js';
import { keywordsOfName, nameMatch } from '../../locate/clues/names.js';
import { isFormal, shapeLikeness } from '../../locate/clues/shape.js';
import { oncePer, takesAnyText } from '../../locate/context.js';
import { keyOf, type Range } from '../../locate/text/page-text.js';
import { mean } from '../../support/lists.js';
import type { Candidate } from '../candidates/candidate.js';
import { CLUES, type Clue } from '../candidates/taught.js';
import { captionsOf, isCounted, namesOfList } from '../candidates/taught-lists.js';
import type { Agreement } from './agreement.js';
import { type CandidateOption, con, family, pro, share } from './feature.js';
import { sharedItems } from './series.js';

export type TaughtOption = CandidateOption & { lookup: ClueLookup; agreement: Agreement; unread: Candidate[] };

/** So many items tell how a list looks. */
const SAMPLE = 10;

/** The kinds of clue that a field was taught with. */
function taughtClues({ field, clues }: ClueLookup): Clue[] {
  const has: Partial<Record<Clue, unknown>> = {
    // A field that was taught no label has its name for one.
    label: field.labels.length > 0 && field.labels[0]?.replaceAll(' ', '').toLowerCase() !== field.name.toLowerCase(),
    css: field.css.length,
    path: field.path.length,
    schemaOrg: clues.thing,
    heading: field.heading && !clues.repeated,
    after: clues.after,
    before: clues.before,
    named: clues.named && !field.list,
    shape: clues.only,
  };
  return CLUES.filter((clue) => has[clue]);
}

const strongest = (candidates: Candidate[], clue: Clue) =>
  candidates.reduce((most, { clues }) => Math.max(most, clues?.get(clue) ?? 0), 0);

const wholeField = oncePer((agreement: Agreement) => ({
  strongest: new Map(CLUES.map((clue) => [clue, strongest(agreement.candidates, clue)])),
  pointed: agreement.candidates.filter(({ clues }) => [...(clues?.values() ?? [])].some((strength) => strength > 0.01)),
}));

function factsOf({ candidate, lookup, agreement, unread, context }: TaughtOption) {
  const { pageText, field, clues } = lookup;
  const all = wholeField(agreement, context);
  const key = agreement.keys.get(candidate);
  const agreeing = all.pointed.flatMap((other): [Candidate, number][] => {
    const same =
      other === candidate
        ? 1
        : field.list
          ? sharedItems(candidate, other, context)
          : Number(agreement.keys.get(other) === key);
    return same > 0 ? [[other, same]] : [];
  });
  const own = (clue: string) => candidate.clues?.get(clue) ?? 0;
  const pooled = (clue: Clue) =>
    agreeing.reduce((most, [other, same]) => Math.max(most, (other.clues?.get(clue) ?? 0) * same), 0);
  const texts = Array.isArray(candidate.value)
    ? takesAnyText(field)
      ? candidate.value.map(String)
      : candidate.text.split(', ')
    : [candidate.text];
  const sample = texts.filter((_, at) => at % Math.ceil(texts.length / SAMPLE) === 0);
  const shapes = [clues.shape ?? []].flat();
  const range = pageText.rangeOfSpans(candidate.spans);
  const [taught, like] = [taughtClues(lookup), mean(sample, (text) => shapeLikeness(text, shapes))];
  return { candidate, lookup, unread, all, own, pooled, sample, shapes, range, taught, like };
}

type Facts = ReturnType<typeof factsOf>;
const forEachClue = <T>(prefix: string, feature: (clue: Clue) => T) =>
  Object.fromEntries(CLUES.map((clue) => [`${prefix}${clue[0]?.toUpperCase()}${clue.slice(1)}`, feature(clue)]));
/** A path that counts elements, and a `<meta>` value, stand for the `path` and the `schemaOrg` that were taught. */
const holds = ({ pooled }: Facts, clue: Clue) =>
  Math.max(pooled(clue), clue === 'path' ? pooled('position') : clue === 'schemaOrg' ? pooled('meta') : 0);

export const clues = family('clues', factsOf, {
  /** A clue points at it; at it or at the same value elsewhere; or more surely at something else. */
  ...forEachClue('own', (clue) => pro(({ own }: Facts) => own(clue))),
  ...forEachClue('same', (clue) => pro(({ pooled }: Facts) => pooled(clue))),
  ...forEachClue('other', (clue) => con(({ pooled, all }: Facts) => (all.strongest.get(clue) ?? 0) - pooled(clue))),
  count: pro(({ own }) => CLUES.reduce((sum, clue) => sum + own(clue), 0)),
  countOfSame: pro(({ pooled }) => CLUES.reduce((sum, clue) => sum + pooled(clue), 0)),
  shareOfTaught: pro((facts) => mean(facts.taught, (clue) => Math.sqrt(holds(facts, clue)))),
  taught: ({ taught }) => taught.length,
  lostLabel: con(({ taught, own }) => taught.includes('label') && !own('label')),
  namedSelector: ({ lookup }) => lookup.field.css.some((selector) => /[.#[][^ >]*$|h1$/.test(selector)),
  extent: pro(({ own }) => own('extent')),
  shortened: ({ own }) => own('shortened'),
  unreadable: con(({ unread }) => unread.length > 0),
  repeated: ({ lookup }) => lookup.clues.repeated,
  list: ({ lookup }) => lookup.field.list,
  shape: pro(({ like, shapes }) => (shapes.length > 0 ? like : 0.75)),
  formalShape: pro(({ like, shapes }) => (shapes.length > 0 && shapes.every(isFormal) ? like - 0.7 : 0)),
  counted: pro(({ lookup, sample }) =>
    lookup.field.list && isCounted(lookup) ? share(sample, (text) => /^\p{N}+(?!\p{N}*[.)] )/u.test(text)) - 0.5 : 0,
  ),
  names: pro(({ range, lookup }) => {
    const words = lookup.field.list ? namesOfList(lookup) : keywordsOfName(lookup.clues.named ?? '');
    return (
      range &&
      Math.max(
        nameMatch(lookup.pageText.nodeOf(range), words),
        nameMatch(lookup.pageText.placedRunAt(range.start).run.node, words),
      )
    );
  }),
  titled: pro(({ lookup: { clues, context }, candidate: { text } }) =>
    clues.titled && keyOf(text).length > 2 ? Number(keyOf(context.page.title).includes(keyOf(text))) - 0.5 : 0,
  ),
  underCaption: pro(({ range, lookup }) => (range && lookup.field.list ? nearnessOf(range, lookup) : 0)),
  isCaption: con(({ range, ...facts }) => range && !facts.lookup.field.list && isCaption(range, facts)),
  /** When a row is missing its neighbour moves into its place, but brings its own label along. */
  labelOfOther: con((facts) => mayBeNeighbour(facts) && labelBefore(facts.range as Range, facts.lookup) === 'other'),
  neighboursLabel: con(
    (facts) => mayBeNeighbour(facts) && labelBefore(facts.range as Range, facts.lookup) === 'neighbour',
  ),
});

const listCaptions = oncePer(captionsOf);

/** From 1, for a list right after its caption, down to 0. */
function nearnessOf(range: Range, lookup: ClueLookup): number {
  const { pageText, context } = lookup;
  const { index } = pageText.placedRunAt(range.start).box;
  const nearnesses = listCaptions(lookup, context).map(({ start, end, isWhole }) => {
    const { box } = pageText.placedRunAt(start);
    const between = context.page.boxes.slice(box.index + 1, Math.min(index, box.index + 30));
    const peers = between.filter(({ level }) => level > 0 && level <= box.level).length;
    return range.start < end
      ? 0
      : 1 /
          (1 +
            Number(!isWhole) +
            peers * 2 +
            (pageText.alphanumericFrom(range.start) - pageText.alphanumericFrom(end)) / 100);
  });
  return Math.max(0, ...nearnesses);
}

/** A label with nothing beside it is followed by the next label, which is no value. */
function isCaption(range: Range, { candidate: { label, text }, own, lookup }: Omit<Facts, 'range'>): boolean {
  const { pageText, clues } = lookup;
  const isAddressed = own('position') || own('heading') || own('css') === 1;
  if (!isAddressed && text.length <= 40 && /^ ?[:：]/.test(pageText.text.slice(range.end, range.end + 2))) return true;
  const opening = own('label') ? wordsAfter(range.start, pageText) : undefined;
  if (opening && clues.before !== undefined && keyOf(pageText.textOf(opening)) === keyOf(clues.before)) return true;
  const [ours, theirs] = [pageText.placedRunAt(range.start).box, label?.span?.box];
  const words = opening ?? range;
  const next = pageText.alphanumericFrom(words.end);
  if (
    clues.column ||
    !theirs ||
    ours === theirs ||
    ours.group.look !== theirs.group.look ||
    next >= pageText.text.length
  )
    return false;
  return isLabelOf(words, next, pageText) && !/\d/.test(pageText.textOf(words)) && ours.rect.y > theirs.rect.y;
}

const mayBeNeighbour = ({ range, own, lookup: { field, clues } }: Facts) =>
  range !== undefined &&
  !field.list &&
  !field.heading &&
  !own('label') &&
  !own('after') &&
  !clues.column &&
  clues.shape !== undefined;

/** Whose label stands before a range: that of the value which used to follow, or some other than the field's. */
function labelBefore(range: Range, { pageText, clues, field, context }: ClueLookup): 'neighbour' | 'other' | undefined {
  const words = wordsBefore(range.start, pageText);
  const is = (wording = '') =>
    words !== undefined && findCaptions(wording, words, context).some(({ isWhole }) => isWhole);
  if (is(clues.before)) return 'neighbour';
  return words && isLabelOf(words, range.start, pageText) && !field.labels.some(is) ? 'other' : undefined;
}
