import type { Json } from '../../definition/record.js';
import type { Candidate } from '../candidate.js';
import { readData } from '../read-value.js';
import { cast, type Election, loudest, scoreOf, totalOf, type Votes } from './ballot.js';
import { findCaptions, isLabelOf, wordsBefore } from './captions.js';
import { pastLabel, shorterReadings, tidy, type Unit, valueIn } from './extent.js';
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
}

/** Lets a field's clues vote on its one value. It offers nothing when too little speaks for any. */
export function electValue(election: Election): Candidate[] {
  const [winner, ...rest] = rankValues(election);
  if (!winner || winner.total < weights.least) return [];
  const isRival = ({ range, value }: Runner) =>
    keyOfValue(value) !== keyOfValue(winner.value) && !(range && winner.range && overlap(range, winner.range));
  const { sheet } = election;
  const label = winner.label && { text: sheet.textOf(winner.label), span: sheet.spansOf(winner.label)[0] };
  const spans = winner.range ? sheet.spansOf(winner.range) : [];
  const score = scoreOf(winner.total, rest.find(isRival)?.total ?? 0);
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
  for (const runner of all) {
    const pooled = [...(byValue.get(keyOfValue(runner.value)) ?? [])];
    const elsewhere = pooled.map(([kind, weight]) => (weight - (runner.votes.get(kind) ?? 0)) * weights.elsewhere);
    runner.total = totalOf(runner.votes) + elsewhere.reduce((sum, weight) => sum + weight, 0) + judge(runner, election);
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
  const start = label ? pastLabel(label.end, sheet) : 0;
  const range = whole && tidy({ start: Math.max(whole.start, start), end: whole.end }, sheet);
  if (!range || !clues.inline || range.start > sheet.inkFrom(unit.start)) return range;
  const caption = /^[^:：\d]{1,40}[:：]/.exec(sheet.textOf(range))?.[0].length;
  return (caption && tidy({ start: range.start + caption, end: range.end }, sheet)) || range;
}

/** What a candidate's own looks and neighbours add to its votes, or take from them. */
function judge(runner: Runner, election: Election): number {
  const { range, text } = runner;
  const { field, clues, sheet } = election;
  const shapes = [clues.shape ?? []].flat();
  const shapeWeight = shapes.length > 0 && shapes.every(isFormal) ? weights.formalShape : weights.wordShape;
  const typed = field.is !== 'Text' || field.values || field.match;
  const shape = shapes.length > 0 ? (likeness(text, shapes) - weights.fairShape) * shapeWeight : 0;
  const fit = typed ? Math.max(shape, 0) + weights.typed : shape;
  if (!range) return Math.min(fit, 0);
  const pieces = sheet.piecesIn(range);
  const named = nameMatch(sheet.nodeOf(range), wordsOfName(clues.named ?? '')) * weights.names;
  const struck = pieces.every(({ run }) => run.struck) ? weights.struck : 0;
  const aside = pieces[0]?.box.region === 'main' ? 0 : weights.aside;
  const isCaption = /^\s*[:：]/.test(sheet.text.slice(range.end, range.end + 2)) && text.length < 40;
  const titled =
    clues.titled && text.length > 2 && keyOf(election.context.page.title).includes(keyOf(text)) ? weights.titled : 0;
  const length = Math.min(1, text.length / 100) * weights.longer;
  return (
    fit +
    titled +
    length +
    named +
    struck +
    aside +
    (isCaption ? weights.caption : 0) +
    mislabelled(runner, range, election)
  );
}

/** When a row is missing its neighbour moves into its place, but brings its own label along. */
function mislabelled({ votes }: Runner, range: Range, { clues, sheet, field }: Election): number {
  if (votes.has('label') || votes.has('after') || clues.column) return 0;
  const words = wordsBefore(range.start, sheet);
  if (!words) return 0;
  const is = (wording = '') => findCaptions(wording, words, sheet).some(({ strength }) => strength === 1);
  if (is(clues.before)) return weights.neighboursLabel;
  return isLabelOf(words, range.start, sheet) && !field.labels.some(is) && !field.heading ? weights.otherLabel : 0;
}
