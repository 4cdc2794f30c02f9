// What the words around a candidate, and the names of the elements around it, say that it is.
import type { ValueField } from '../../definition/model.js';
import { fieldsIn, once, oncePer, type PageContext, takesAnyText } from '../../locate/context.js';
import { dictionaryOf, meaningsOfText } from '../../locate/text/glossary.js';
import { meaningOf } from '../../locate/text/meaning.js';
import { namingOf, namingsIn } from '../../locate/text/names.js';
import { overlaps, runAt, type Span } from '../../locate/text/span.js';
import { LONGEST_NAME } from '../../locate/text/subject.js';
import { HINTS, LOOKALIKE, SIDE_AMOUNT_AFTER, SIDE_AMOUNT_BEFORE } from '../../locate/text/wording.js';
import type { Box, Group } from '../../page/page.js';
import { append } from '../../support/lists.js';
import { isPlainlyLabelled, labelled } from '../candidates/labelled.js';
import { isUsual } from '../candidates/unlabelled.js';
import { type CandidateOption, con, family, pro } from './feature.js';

/** In characters: how far from a value the words that qualify it stand. */
const REACH = 36;

/** The words that lead up to a value, back to the figure before it: on its line, or in a short caption that it follows. */
function wordsBefore({ box, start }: Span, { page }: PageContext): string {
  const own = box.text.slice(Math.max(0, start - REACH), start);
  const previous = page.boxes[box.index - 1];
  const text = /\p{L}/u.test(own) || /\d/.test(own) || !previous || !isCaptionOf(previous, box) ? own : previous.text;
  return text.slice(text.search(/[^\d|•·]*$/));
}

function isCaptionOf(caption: Box, box: Box): boolean {
  if (caption.text.length > REACH || caption.level === 1 || /\d/.test(caption.text)) return false;
  let group = box.group;
  while (group.parent && group.start > caption.index) group = group.parent;
  return group.start >= caption.index - 1 || /[:：]$/.test(caption.text) || caption.group.kind === 'term';
}

/** What the glossary makes of the last few words of a text, or with `opening` of its first few. The most words win. */
function meaningsAtEnd(text: string, opening: boolean, context: PageContext): string[] {
  const words = text.match(/[\p{L}\p{M}]+/gu) ?? [];
  for (let count = Math.min(3, words.length); count > 0; count--) {
    const meanings = meaningsOfText((opening ? words.slice(0, count) : words.slice(-count)).join(' '), context);
    if (meanings.length > 0) return meanings;
  }
  return [];
}

const meaningsBefore = oncePer((text: string, context) => meaningsAtEnd(text, false, context));
const meaningsAfter = oncePer((text: string, context) => meaningsAtEnd(text, true, context));

function captionOf({ candidate: { spans }, target: { field }, context }: CandidateOption) {
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return undefined;
  const before = wordsBefore(first, context);
  const after = last.box.text.slice(last.end, last.end + REACH);
  const { ids, kind } = meaningOf(field, context);
  const [leading, trailing] = [
    meaningsBefore(before, context),
    meaningsAfter(/^[^\d|•·,;]*/.exec(after)?.[0] ?? '', context),
  ];
  const isOwn = (meanings: string[]) => meanings.some((id) => ids.includes(id));
  const others = isOwn(leading) ? [] : leading.map((id) => dictionaryOf(context).kindOf(id));
  const claims = (claimsByBox(context).get(first.box) ?? []).filter(
    (claim) => claim.field !== field && overlaps(claim.span, first),
  );
  const [ownBefore, ownAfter] = [isOwn(leading), isOwn(trailing)];
  return { field, kind, before, after, others, claims, ownBefore, ownAfter, hasAfter: trailing.length > 0 };
}

export const caption = family('caption', captionOf, {
  words: ({ before }) => /\p{L}/u.test(before),
  colon: ({ before }) => /[:：]\s*$/.test(before),
  ownBefore: pro(({ ownBefore }) => ownBefore),
  ownAfter: pro(({ ownAfter }) => ownAfter),
  otherBefore: con(({ others }) => others.length > 0),
  otherOfKind: ({ others, kind }) => kind !== undefined && others.includes(kind),
  otherAfter: con(({ hasAfter, ownAfter }) => hasAfter && !ownAfter),
  updated: con(({ others }) => others.includes('updated')),
  person: ({ others }) => others.includes('person'),
  lookalike: con(
    ({ before, after, ownBefore }) =>
      !ownBefore && (LOOKALIKE.test(before) || LOOKALIKE.test(/^\s*\([^)]*\)/.exec(after)?.[0] ?? '')),
  ),
  /** A former price, a saving, a charge or an instalment. */
  sideAmount: con(
    ({ field, before, after, ownBefore, others }) =>
      field.is === 'Money' &&
      ((!ownBefore && (others.includes('otherAmount') || isSideAmount(before))) || SIDE_AMOUNT_AFTER.test(after)),
  ),
  /** Another field's label plainly gives it to that field. */
  claimed: con(({ claims }) => claims.length > 0),
  claimedAlike: con(({ claims, field }) => claims.some((claim) => claim.field.is === field.is)),
});

const isSideAmount = (before: string): boolean => SIDE_AMOUNT_BEFORE.test(before.replace(/^.*\b(?:now|sale)\b/i, ''));

/** A line has no more claims than this looked at, however long it is. */
const MOST_CLAIMS = 24;

const claimsByBox = once((context) => {
  const claims = new Map<Box, { span: Span; field: ValueField }[]>();
  for (const field of new Set(fieldsIn(context.type.fields)))
    for (const { value, spans } of field.kind === 'value' ? labelled(field, context).filter(isPlainlyLabelled) : [])
      for (const span of value === null ? [] : spans)
        if ((claims.get(span.box)?.length ?? 0) < MOST_CLAIMS)
          append(claims, span.box, { span, field: field as ValueField });
  return claims;
});

/** In boxes: a group this small is the value's own element or just around it; and how many groups up are looked at. */
const OWN_SIZE = 1;
const NEAR_SIZE = 6;
const LEVELS = 5;

/** The names of a candidate's own elements, of the small ones around it, and of the larger ones around those. */
function namesOf({ candidate: { spans }, target: { field }, context }: CandidateOption) {
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return undefined;
  const run = runAt(first.box, first.start);
  const size = last.box.index - first.box.index;
  const [own, near, far]: [string[], string[], string[]] = [[run.hints], [], []];
  let group: Group | undefined = first.box.group;
  for (let level = 0; group?.parent && level < LEVELS + Math.min(size, 3); level++, group = group.parent) {
    const extra = group.end - group.start - size;
    if (group.hints) (extra <= OWN_SIZE ? own : extra <= NEAR_SIZE ? near : far).push(group.hints);
  }
  const strength = (all: string[]) => all.reduce((most, hints) => Math.max(most, namingOf(field, hints, context)), 0);
  const flags = (all: string[]) => all.reduce((bits, hints) => bits | flagsOf(hints), 0);
  const namings = own.flatMap((hints) => namingsIn(hints, context));
  const [ownFlags, nearFlags] = [flags(own), flags(near)];
  return {
    field,
    run,
    namings,
    context,
    own: strength(own),
    near: strength(near),
    far: strength(far),
    ownFlags,
    nearFlags,
  };
}

const PATTERNS = Object.values(HINTS);
const bitOf = (name: keyof typeof HINTS) => 1 << Object.keys(HINTS).indexOf(name);
const knownFlags = new Map<string, number>();
const MOST_REMEMBERED = 20_000;

/** One bit for each of `HINTS` that an element's name has. Names recur from page to page. */
function flagsOf(hints: string): number {
  let flags = knownFlags.get(hints);
  if (flags === undefined) {
    flags = PATTERNS.reduce((bits, pattern, at) => (pattern.test(hints) ? bits | (1 << at) : bits), 0);
    if (knownFlags.size >= MOST_REMEMBERED) knownFlags.clear();
    // A slice of the page's text would keep all of that text in memory.
    knownFlags.set(Buffer.from(hints).toString(), flags);
  }
  return flags;
}

export const isCalled = (hints: string, name: keyof typeof HINTS): boolean =>
  hints !== '' && (flagsOf(hints) & bitOf(name)) !== 0;

type Names = NonNullable<ReturnType<typeof namesOf>>;
const own =
  (name: keyof typeof HINTS, bit = bitOf(name)) =>
  ({ ownFlags }: Names) =>
    (ownFlags & bit) !== 0;
const around =
  (name: keyof typeof HINTS, bit = bitOf(name)) =>
  ({ ownFlags, nearFlags }: Names) =>
    ((ownFlags | nearFlags) & bit) !== 0;

export const names = family('names', namesOf, {
  own: pro(({ own }) => own),
  inline: pro(({ field, run, context }) => namingOf(field, run.hints, context)),
  near: pro(({ near }) => near),
  far: pro(({ far }) => far),
  about: con(({ namings, field }) => namings.some((naming) => naming.isAbout && naming.field === field)),
  other: con(({ namings, field }) =>
    namings.reduce(
      (most, naming) =>
        naming.field === field || naming.field.kind === 'record' ? most : Math.max(most, naming.strength),
      0,
    ),
  ),
  link: pro(({ field, run, context }) =>
    run.link
      ? namingOf(
          field,
          run.link
            .slice(-80)
            .toLowerCase()
            .replace(/[^a-z]+/g, ' '),
          context,
        )
      : 0,
  ),
  title: own('title'),
  nearTitle: around('title'),
  subtitle: own('subtitle'),
  byline: around('byline'),
  former: con(own('former')),
  present: around('present'),
  updated: around('updated'),
  count: own('count'),
  content: around('content'),
  furniture: con(around('furniture')),
});

const NAME = /^(?=.*\p{L}{2})(?!(?:.*\s\p{Ll}+){4})[^:|!?]{2,60}$/u;
const FORMS: Record<string, RegExp> = {
  title: /^(?!\S+\.\p{L}{2,4}(?:\/|$)|https?:)(?=.*\p{L}{2}).{2,220}$/u,
  prose: /(?:\S+\s){5}|\p{Lo}{12}/u,
  person: /^(?!.*\s\d)(?=.*\p{L})[^\s:|]+(?: [^\s:|]+){0,3}$/u,
  code: /^(?=.*\d)(?!.*\p{Ll}{4}\s)\S+(?: \S+){0,2}$/u,
  organisation: NAME,
  place: NAME,
  category: NAME,
};

const lineCounts = once(({ page }) => {
  const counts = new Map<string, number>();
  for (const { text } of page.boxes) if (text.length <= LONGEST_NAME) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
});

/** What a candidate's own words are. */
export const wordFeatures = family(
  'words',
  ({ candidate: { text, value }, target: { field }, context }: CandidateOption) => ({
    field,
    text,
    meaning: meaningOf(field, context),
    items: Array.isArray(value) ? value.slice(0, 12).map(String) : [text],
    kinds: meaningsOfText(text, context).map((id) => dictionaryOf(context).kindOf(id)),
    context,
  }),
  {
    /** 1 when a text has the usual form of its field's kind, and -1 when it has not. */
    suitsKind: pro(({ field, meaning, items: [first = ''] }) => {
      const form = takesAnyText(field)
        ? FORMS[meaning.isProse ? 'prose' : field.heading ? 'title' : (meaning.kind ?? '')]
        : undefined;
      return form && (form.test(first.slice(0, 300)) ? 1 : -1);
    }),
    /** How many lines say just this. */
    lines: ({ text, context }) => (text.length <= LONGEST_NAME ? lineCounts(context).get(text) : 0),
    caption: ({ kinds }) => kinds.length > 0,
    furniture: con(({ kinds }) => kinds.includes('furniture')),
    usual: pro(
      ({ field, items }) => field.suchAs && items.filter((item) => isUsual(field, item)).length / items.length,
    ),
    looksLike: pro(({ field, items, context }) =>
      field.looksLike
        ? items.filter((item) => patternOf(field.looksLike as string, context).test(item)).length / items.length
        : -1,
    ),
  },
);

const patternOf = oncePer((source: string) => new RegExp(source, 'iu'));
