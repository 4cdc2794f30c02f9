import type { Json } from '../../definition/record.js';
import type { Candidate } from '../candidate.js';
import { readData } from '../read-value.js';
import { cast, type Election, loudest, scoreOf, totalOf, type Votes } from './ballot.js';
import { pastLabel, pick, shorterReadings, tidy, type Unit, valueIn } from './extent.js';
import { judgeOf, type Nominee, sum } from './judge.js';
import { type Nomination, nominate } from './nominate.js';
import { readRange } from './read-range.js';
import { likeness } from './shape.js';
import { keyOf, overlap, type Range } from './sheet.js';
import { clues as weights } from './weights.js';

/** A nominee with its value, which is null when it cannot be read as the field's type. */
interface Runner extends Nominee {
  value: Json;
  /** Its votes, with those for the same value elsewhere and with its judgement. */
  total: number;
  /** Whether enough points at it. Mere likeness to the example ranks a place, but elects none. */
  sound?: boolean;
}

/** Lets a field's clues vote on its one value. It offers nothing when too little speaks for any. */
export function electValue(election: Election): Candidate[] {
  const ranked = rankValues(election);
  const winner = winnerOf(ranked);
  if (!winner) return [];
  const isRival = ({ range, value }: Runner) =>
    value !== null &&
    keyOfValue(value) !== keyOfValue(winner.value) &&
    !(range && winner.range && overlap(range, winner.range));
  const { sheet } = election;
  const label = winner.label && { text: sheet.textOf(winner.label), span: sheet.spansOf(winner.label)[0] };
  const spans = winner.range ? sheet.spansOf(winner.range) : [];
  const score = scoreOf(winner.total, ranked.find(isRival)?.total ?? 0);
  return [{ value: winner.value, text: winner.text, locator: loudest(winner.votes), score, spans, label }];
}

/** The best that is sound. An unreadable text gives way to a value in the same place, or to one that has no place. */
export function winnerOf(ranked: Runner[]): Runner | undefined {
  const sound = ranked.filter((runner) => runner.sound);
  const [best] = sound;
  if (best?.value !== null) return best;
  return (
    sound.find(({ value, range }) => value !== null && (!range || !best.range || overlap(range, best.range))) ?? best
  );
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
  for (const { value, votes } of all.filter((runner) => runner.value !== null)) {
    const pooled = byValue.get(keyOfValue(value)) ?? new Map();
    for (const [kind, weight] of votes) if (kind !== 'extent') cast(pooled, kind, weight);
    byValue.set(keyOfValue(value), pooled);
  }
  const judge = judgeOf(all, election);
  for (const runner of all) {
    const pooled = [...(byValue.get(keyOfValue(runner.value)) ?? [])];
    const elsewhere = pooled.map(([kind, weight]) => (weight - (runner.votes.get(kind) ?? 0)) * weights.elsewhere);
    const { evidence, looks } = judge(runner);
    const pointed = totalOf(runner.votes) + sum(elsewhere) + evidence;
    runner.sound = pointed - (runner.votes.get('extent') ?? 0) >= weights.least;
    runner.total = pointed + (runner.value === null ? weights.unreadable : looks);
  }
  const order = ({ range }: Runner) => range?.start ?? Number.MAX_SAFE_INTEGER;
  return all.sort((a, b) => b.total - a.total || order(a) - order(b));
}

const keyOfValue = (value: Json) => (typeof value === 'string' ? keyOf(value) : JSON.stringify(value));

/** What these point at is the field's place even when it holds no value, as in "Price: ask us". */
const STRONG = new Set(['label', 'css', 'path', 'position']);

function* runnersOf({ kind, unit, text, label }: Nomination, election: Election): Generator<[string, Runner]> {
  if (!unit) {
    const value = readData(election.field, text ?? null, election.context);
    if (value !== null) yield [`"${text}`, { value, text: text ?? '', votes: new Map(), total: 0 }];
    return;
  }
  const whole = readingOf(unit, label, election);
  const shorter = whole ? shorterReadings(whole, election).filter(({ start }) => !label || start === whole.start) : [];
  for (const range of whole ? [whole, ...shorter] : []) {
    const unread = STRONG.has(kind) ? { value: null, text: election.sheet.textOf(range), range } : undefined;
    const read = readRange(range, election) ?? unread;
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
  if (!range || label || !clues.inline || range.start > sheet.inkFrom(unit.start)) return range;
  const caption = /^[^:：\d]{1,40}[:：]/.exec(sheet.textOf(range))?.[0].length;
  return (caption && tidy({ start: range.start + caption, end: range.end }, sheet)) || range;
}
