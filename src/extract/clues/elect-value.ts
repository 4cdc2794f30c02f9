import type { Json } from '../../definition/record.js';
import type { Candidate } from '../candidate.js';
import { readData } from '../read-value.js';
import { cast, type Election, loudest, scoreOf, totalOf, type Votes } from './ballot.js';
import { findCaptions, isLabelOf, wordsBefore } from './captions.js';
import { pastLabel, pick, shorterReadings, tidy, type Unit, valueIn } from './extent.js';
import { nameMatch, wordsOfName } from './names.js';
import { type Nomination, nominate } from './nominate.js';
import { readRange } from './read-range.js';
import { isFormal, likeness } from './shape.js';
import { keyOf, overlap, type Range } from './sheet.js';
import { clues as weights } from './weights.js';

/** One place that holds a value, with the votes for it. */
interface Runner {
  value: Json;
  text: string;
  range?: Range;
  label?: Range;
  /** For this place. */
  votes: Votes;
  /** With those for the same value elsewhere, and with what its looks say. */
  total: number;
  /** Whether enough points at it. Mere likeness to the example ranks a place, but elects none. */
  sound?: boolean;
}

/** Lets a field's clues vote on its one value. It offers nothing when too little speaks for any. */
export function electValue(election: Election): Candidate[] {
  const ranked = rankValues(election);
  const winner = ranked.find(({ sound }) => sound);
  if (!winner) return [];
  const isRival = ({ range, value }: Runner) =>
    keyOfValue(value) !== keyOfValue(winner.value) && !(range && winner.range && overlap(range, winner.range));
  const { sheet } = election;
  const label = winner.label && { text: sheet.textOf(winner.label), span: sheet.spansOf(winner.label)[0] };
  const spans = winner.range ? sheet.spansOf(winner.range) : [];
  const score = scoreOf(winner.total, ranked.find(isRival)?.total ?? 0);
  return [{ value: winner.value, text: winner.text, locator: loudest(winner.votes), score, spans, label }];
}

/** Every place that some clue points at, best first. */
export function rankValues(election: Election): Runner[] {
  const runners = new Map<string, Runner>();
  for (const nomination of nominate(election)) {
    for (const [id, runner] of runnersOf(nomination, election)) {
      const known = runners.get(id) ?? runner;
      runners.set(id, known);
      cast(known.votes, nomination.kind, nomination.weight);
      if (nomination.unit?.extent === (election.clues.extent ?? 'element')) cast(known.votes, 'extent', weights.extent);
      if (nomination.kind === 'label') known.label ??= nomination.label;
    }
  }
  const all = [...runners.values()];
  const byValue = new Map<string, Votes>();
  for (const { value, votes } of all) {
    const pooled = byValue.get(keyOfValue(value)) ?? new Map();
    for (const [kind, weight] of votes) if (kind !== 'extent') cast(pooled, kind, weight);
    byValue.set(keyOfValue(value), pooled);
  }
  const isLabelled = all.some(({ votes }) => votes.get('label') === weights.label);
  for (const runner of all) {
    const pooled = [...(byValue.get(keyOfValue(runner.value)) ?? [])];
    const elsewhere = pooled.map(([kind, weight]) => (weight - (runner.votes.get(kind) ?? 0)) * weights.elsewhere);
    const { evidence, likeness } = judge(runner, isLabelled, election);
    const pointed = totalOf(runner.votes) + sum(elsewhere) + evidence;
    runner.sound = pointed - (runner.votes.get('extent') ?? 0) >= weights.least;
    runner.total = pointed + likeness;
  }
  const order = ({ range }: Runner) => range?.start ?? Number.MAX_SAFE_INTEGER;
  return all.sort((a, b) => b.total - a.total || order(a) - order(b));
}

const keyOfValue = (value: Json) => (typeof value === 'string' ? keyOf(value) : JSON.stringify(value));

function* runnersOf({ unit, text, label }: Nomination, election: Election): Generator<[string, Runner]> {
  if (!unit) {
    const value = readData(election.field, text ?? null, election.context);
    if (value !== null) yield [`"${text}`, { value, text: text ?? '', votes: new Map(), total: 0 }];
    return;
  }
  const whole = readingOf(unit, label, election);
  for (const range of whole ? [whole, ...shorterReadings(whole, election)] : []) {
    const read = readRange(range, election);
    if (read) yield [`${read.range.start}-${read.range.end}`, { ...read, votes: new Map(), total: 0 }];
  }
}

/** The value in a unit, and what follows a colon in it, since a label in the same unit may have been reworded. */
function readingOf(unit: Unit, label: Range | undefined, election: Election): Range | undefined {
  const { sheet, clues } = election;
  const whole = valueIn(unit, election);
  // Where the pattern does not fit, the text may be the value alone; or it may be something else.
  const isUncut = clues.part !== undefined && !pick(clues.part, sheet.textOf(unit));
  if (whole && isUncut && likeness(sheet.textOf(whole), [clues.shape ?? []].flat()) < weights.sameShape)
    return undefined;
  const start = label ? pastLabel(label.end, sheet) : 0;
  const range = whole && tidy({ start: Math.max(whole.start, start), end: whole.end }, sheet);
  if (!range || !clues.inline || range.start > sheet.inkFrom(unit.start)) return range;
  const caption = /^[^:：\d]{1,40}[:：]/.exec(sheet.textOf(range))?.[0].length;
  return (caption && tidy({ start: range.start + caption, end: range.end }, sheet)) || range;
}

/** What a candidate's own looks and neighbours add to its votes, or take from them. */
function judge(runner: Runner, isLabelled: boolean, election: Election): { evidence: number; likeness: number } {
  const { range, text, votes } = runner;
  const { field, clues, sheet, context } = election;
  const shapes = [clues.shape ?? []].flat();
  const formal = shapes.length > 0 && shapes.every(isFormal);
  const shape =
    shapes.length > 0
      ? (likeness(text, shapes) - weights.fairShape) * (formal ? weights.formalShape : weights.wordShape)
      : 0;
  const fit = field.is !== 'Text' || field.values || field.match ? Math.max(shape, 0) + weights.typed : shape;
  if (!range) return { evidence: Math.min(fit, 0), likeness: 0 };
  const pieces = sheet.piecesIn(range);
  const evidence = [
    formal ? fit : 0,
    clues.titled && text.length > 2 && keyOf(context.page.title).includes(keyOf(text)) ? weights.titled : 0,
    nameMatch(sheet.nodeOf(range), wordsOfName(clues.named ?? '')) * weights.names,
    pieces.every(({ run }) => run.struck) ? weights.struck : 0,
    isCaption(runner, range, election) ? weights.caption : 0,
    isLabelled && !votes.has('label') ? weights.labelElsewhere : 0,
    mislabelled(runner, range, election),
  ];
  const looks = [
    formal ? 0 : fit,
    Math.min(1, text.length / 100) * weights.longer,
    pieces[0]?.box.region === 'main' ? 0 : weights.aside,
  ];
  return { evidence: sum(evidence), likeness: sum(looks) };
}

const sum = (weights: number[]) => weights.reduce((total, weight) => total + weight, 0);

/** A label with nothing beside it is followed by the next label, which is no value. */
function isCaption({ label, text, votes }: Runner, range: Range, { sheet, clues }: Election): boolean {
  if (text.length <= 40 && /^ ?[:：]/.test(sheet.text.slice(range.end, range.end + 2))) return true;
  if (votes.has('label') && clues.before !== undefined && keyOf(text) === keyOf(clues.before)) return true;
  const [ours, theirs] = [range, label].map((one) => one && sheet.pieceAt(one.start).box);
  const next = sheet.inkFrom(range.end);
  return (
    !clues.column &&
    theirs !== undefined &&
    ours !== theirs &&
    ours?.group.look === theirs.group.look &&
    next < sheet.text.length &&
    isLabelOf(range, next, sheet) &&
    !/\d/.test(text) &&
    ours.rect.y > theirs.rect.y
  );
}

/** When a row is missing its neighbour moves into its place, but brings its own label along. */
function mislabelled({ votes }: Runner, range: Range, { clues, sheet, field }: Election): number {
  if (votes.has('label') || votes.has('after') || clues.column) return 0;
  const words = wordsBefore(range.start, sheet);
  if (!words) return 0;
  const is = (wording = '') => findCaptions(wording, words, sheet).some(({ strength }) => strength === 1);
  if (is(clues.before)) return weights.neighboursLabel;
  if (votes.has('position') && votes.has('before')) return 0;
  return isLabelOf(words, range.start, sheet) && !field.labels.some(is) && !field.heading ? weights.otherLabel : 0;
}
