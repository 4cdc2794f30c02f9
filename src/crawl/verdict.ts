// Which kinds of page show the things. Nearly any page gives a record of a type that requires only a heading, so
// kinds are weighed against each other, each on the evidence of all its pages.
import type { SemanticType } from '../definition/model.js';
import { distinctiveFields } from '../outline/fill.js';
import { structureLikeness } from '../outline/structure.js';
import { mean } from '../support/lists.js';
import { ALIKE, isBorrowed, ownFill, type PageKind, SAMPLE, type Sample } from './kinds.js';

/** How far the crawl has got: rows that were given cannot be taken back, so early verdicts need more evidence. */
export type Stage = 'exploring' | 'explored' | 'cut' | 'ended';

export interface Survey {
  type: SemanticType;
  stage: Stage;
  /** About how many of a kind's pages are yet to be fetched. */
  queued(kind: PageKind): number;
}

/** What a kind's pages say, each as a share or a mean from 0 to 1. */
interface Profile {
  kind: PageKind;
  /** In pages, the unfetched among them. */
  size: number;
  records: number;
  fill: number;
  isList: boolean;
  declared: number;
  listed: number;
  named: number;
  index: number;
  /** Orders the kinds. */
  strength: number;
}

/** Fills: a trace of the type, a fair share of it, and enough to go by at once. */
export const FILL = { trace: 0.1, fair: 0.25, good: 0.4 };
/** A value that all of a kind's pages have is more likely the site's than a thing's, and counts for this much. */
const CONSTANT = 0.3;
/** A kind that is the best there is gets its verdict at this many pages, however weak it is. */
const LONGEST_WAIT = 200;

/** The kinds that are now known to show things, and were not before, best first. */
export function kindsWithThings(kinds: PageKind[], survey: Survey): PageKind[] {
  const profiles = kinds.map((kind) => profileOf(kind, survey)).sort((a, b) => b.strength - a.strength);
  const possible = profiles.filter((profile) => profile.kind.hasThings || mayHaveThings(profile, kinds, survey.type));
  const best = possible.find(({ kind }) => kind.hasThings) ?? possible[0];
  const isDue = ({ kind }: Profile) => survey.stage === 'ended' || survey.stage === 'cut' || kind.pages >= SAMPLE;
  if (!best || !(best.kind.hasThings || (isDue(best) && isSettled(best, survey)))) return [];
  return possible
    .filter((profile) => !profile.kind.hasThings && isDue(profile) && (profile === best || isPeer(profile, best)))
    .map(({ kind }) => kind);
}

/** The kinds whose rows are things, if no kind has things or is likely to. */
export function kindsListingThings(kinds: PageKind[], survey: Survey): PageKind[] {
  const isPossible = (kind: PageKind) => kind.hasThings || mayHaveThings(profileOf(kind, survey), kinds, survey.type);
  if (survey.stage === 'exploring' || kinds.some(isPossible)) return [];
  const best = bestList(kinds);
  if (!best) return [];
  // With nothing but a heading to go by, only the longest list counts.
  if (distinctiveFields(survey.type).length === 0) return survey.stage === 'ended' ? [best] : [];
  const least = survey.stage === 'ended' ? FILL.trace * 1.5 : FILL.good;
  return listFill(best) < least ? [] : kinds.filter((kind) => listFill(kind) >= 0.7 * listFill(best));
}

/** On a site whose things have pages: whether a row that has none is a thing all the same. */
export function listsThingsToo(kind: PageKind, kinds: PageKind[], type: SemanticType): boolean {
  const withThings = kinds.filter(({ hasThings }) => hasThings);
  if (withThings.length === 0 || kind.hasThings || listFill(kind) < FILL.trace) return false;
  const patterns = new Set(withThings.flatMap(({ patterns }) => patterns));
  const linked = [...patterns].reduce((sum, pattern) => sum + (kind.list.links[pattern] ?? 0), 0);
  const usual = Math.max(...withThings.map((other) => usualFill(other, type)));
  return linked >= 0.3 * kind.list.rows || (kind.list.rows >= 3 && listFill(kind) >= Math.max(FILL.good, 0.7 * usual));
}

/** Whether one page of a kind with things is a thing's, and not a stray that is built the same way. */
export function showsThing(sample: Sample, kind: PageKind, pattern: string, type: SemanticType): boolean {
  if (!sample.isRecord) return false;
  if (sample.isDeclared) return true;
  if (isBorrowed(sample, type) && !sample.isListed) return false;
  const fill = ownFill(sample, type);
  const usual = usualFill(kind, type);
  // Beside the things at the root stand the site's other pages, while a section has only its own.
  const isInSection =
    /^\/[^*]|\?/.test(pattern) && sample.linkShare < mean(kind.samples, ({ linkShare }) => linkShare) + 0.3;
  return fill >= 0.3 * usual || usual < FILL.trace || sample.isListed || isInSection;
}

/** By itself, it looks like a thing's page. */
export const isPromising = (sample: Sample, type: SemanticType): boolean =>
  sample.isRecord &&
  (!sample.isIndex || sample.isListed) &&
  !isBorrowed(sample, type) &&
  (sample.isDeclared || sample.isListed || ownFill(sample, type) >= FILL.trace);

export const usualFill = ({ samples }: PageKind, type: SemanticType): number =>
  mean(
    samples.filter(({ isRecord }) => isRecord),
    (sample) => ownFill(sample, type),
  );

export const listFill = ({ list }: PageKind): number => list.fill / (list.rows || 1);

function bestList(kinds: PageKind[]): PageKind | undefined {
  const weightOf = (kind: PageKind) => (listFill(kind) + 0.01) * Math.log(1 + kind.list.rows);
  return kinds.filter(({ list }) => list.rows >= 3).sort((a, b) => weightOf(b) - weightOf(a))[0];
}

function profileOf(kind: PageKind, { type, queued }: Survey): Profile {
  const { samples, pages } = kind;
  const records = samples.filter(({ isRecord }) => isRecord);
  const fields = distinctiveFields(type);
  const fill = mean(fields, ({ name }) => {
    const values = records.flatMap(({ values }) => (Object.hasOwn(values, name) ? [values[name] ?? [0, '']] : []));
    const isConstant = values.length >= 3 && new Set(values.map(([, text]) => text)).size === 1;
    return (
      (values.reduce((sum, [confidence]) => sum + Number(confidence), 0) / (records.length || 1)) *
      (isConstant ? CONSTANT : 1)
    );
  });
  const borrowed = mean(records, (sample) => sample.borrowed) / (fields.length || 1);
  const linkShare = mean(samples, (sample) => sample.linkShare);
  const [declared = 0, listed = 0, named = 0, addressedAsIndex = 0] = (
    ['isDeclared', 'isListed', 'isNamed', 'isIndex'] as const
  ).map((sign) => mean(samples, (sample) => sample[sign]));
  // Things may be filed under a category or an archive, which lists then show by naming them.
  const index = addressedAsIndex * (1 - listed);
  const size = pages + Math.round(queued(kind));
  const forIt = fill + 0.3 * declared + 0.15 * listed + 0.15 * named + 0.1 * Math.min(2, Math.log10(size));
  const strength = forIt - 0.4 * index - 0.3 * linkShare - 0.5 * borrowed;
  const isList = declared < 0.5 && borrowed > fill * (listed >= 0.5 && index < 0.5 ? 3 : 1);
  return {
    kind,
    size,
    records: records.length / samples.length,
    fill,
    isList,
    declared,
    listed,
    named,
    index,
    strength,
  };
}

function mayHaveThings(profile: Profile, kinds: PageKind[], type: SemanticType): boolean {
  const { kind, size, records, fill, isList, declared, listed, named, index, strength } = profile;
  if (records < 0.3 || isList || strength <= 0) return false;
  const isHeadingAlone = distinctiveFields(type).length === 0;
  if (fill < FILL.trace && declared < 0.5 && !((named >= 0.5 || isHeadingAlone) && index < 0.5 && size >= 3))
    return false;
  // A list may say far more of its things than their pages do, or be of things that these pages are not.
  const list = bestList(kinds);
  if (!list || listFill(list) < FILL.fair) return true;
  if (listed >= 0.3 || declared >= 0.5) return fill >= FILL.trace || declared >= 0.5;
  const isSizeable = size >= 5 || size >= list.list.rows / 2;
  return isSizeable && fill >= (list === kind ? 1 : 0.6) * listFill(list);
}

function isSettled({ kind, fill, declared, listed, index }: Profile, { stage }: Survey): boolean {
  const isPlain = index < 0.5 && (declared >= 0.5 || (fill >= FILL.good && listed >= 0.5));
  return (
    isPlain ||
    stage === 'ended' ||
    (stage !== 'exploring' && index < 0.5 && fill >= FILL.fair) ||
    kind.pages >= LONGEST_WAIT
  );
}

/** A second kind has things when it stands among the best kind's pages, or is nearly as good. */
function isPeer(profile: Profile, best: Profile): boolean {
  const { kind, size, fill, declared, listed, index, strength } = profile;
  if (declared >= 0.5 && index < 0.5) return true;
  const isAmong = kind.patterns.some((pattern) => /^\/[^*]|\?/.test(pattern) && best.kind.patterns.includes(pattern));
  if (isAmong && index <= best.index + 0.2 && fill >= 0.3 * best.fill && best.fill >= FILL.trace) return true;
  // A site that declares its things does so for all of them.
  const needed = best.declared >= 0.5 ? 0.9 : 0.7;
  const isBuiltAlike = structureLikeness(Object.keys(kind.structure), best.kind.structure) >= ALIKE.atPattern;
  const own = best.strength - 0.3 * best.declared;
  return fill >= needed * best.fill && strength >= 0.6 * own && (size >= 3 || listed > 0 || isBuiltAlike);
}
