import type { Argument, Field, Query } from '../definition/model.js';
import { type DataRecord, isRecord, type Json, own, type Reading } from '../definition/record.js';
import { words } from '../values/fold.js';
import { type RecordPath, recordPath } from '../values/record-path.js';
import { withoutFillers } from '../values/small-words.js';
import type { ValueTypes } from '../values/value-type.js';

/** The records that agree with a query's arguments. */
export interface Matched<T> {
  records: T[];
  /** From 0 to 1: how much of `matches` they confirm. */
  agreement: number;
  /** When there are none: what the first record said instead. */
  objection?: string;
}

/** Whether a record agrees with one argument; undefined when it lacks the fields. */
type Check = {
  argument: string;
  paths: string[];
  agrees(record: DataRecord): boolean | undefined;
  said(record: DataRecord): string;
};

/** What a check counts for when a record neither confirms nor contradicts it. */
const UNCONFIRMED = 0.5;

/**
 * Makes the filter for one query. A record that lacks a field does not disagree, but gives way to records that confirm it:
 * it is kept only when none of the source's records has that field, or when a single query finds no better.
 */
export function matcherOf(query: Query, args: DataRecord, fields: Field[], values: ValueTypes, now: Date) {
  const checks = query.args.flatMap((argument) => {
    const paths = own(query.matches, argument.name);
    const value = own(args, argument.name) ?? null;
    return paths && value !== null ? [checkOf(argument, value, paths, { fields, values, now })] : [];
  });

  return <T extends Pick<Reading, 'data'>>(all: T[]): Matched<T> => {
    const judged = all.map((record) => ({ record, verdicts: checks.map((check) => check.agrees(record.data)) }));
    const given = checks.map((_, index) => judged.some(({ verdicts }) => verdicts[index] !== undefined));
    const possible = judged.filter(({ verdicts }) => !verdicts.includes(false));
    const confirmed = possible.filter(({ verdicts }) => verdicts.every((verdict, index) => verdict || !given[index]));
    const kept = query.list ? confirmed : [...confirmed, ...possible].slice(0, 1);
    const scores = kept.flatMap(({ verdicts }) => verdicts.map((verdict) => (verdict ? 1 : UNCONFIRMED)));
    return {
      records: kept.map(({ record }) => record),
      agreement: scores.length > 0 ? scores.reduce((sum, score) => sum + score, 0) / scores.length : 1,
      objection: kept.length > 0 ? undefined : objectionTo(all, checks),
    };
  };
}

interface Setting {
  fields: Field[];
  values: ValueTypes;
  now: Date;
}

function checkOf(argument: Argument, value: Json, paths: string[], { fields, values, now }: Setting): Check {
  const places = paths.map((path) => recordPath(fields, path, values));
  const wanted = words(values.get(argument.is)?.print(value) ?? String(value));
  const printed = (record: DataRecord) =>
    places.map((place) => place.read(record).map((item) => place.type.print(item)));
  const equalities = places.map((place) => equalityOf(argument, value, place, now));
  return {
    argument: `${argument.name} "${values.get(argument.is)?.print(value)}"`,
    paths,
    said: (record) => printed(record).flat().join(', '),
    agrees(record) {
      const texts = printed(record);
      if (texts.flat().length === 0) return undefined;
      if (places.some((place, index) => place.read(record).some((item) => equalities[index]?.(item)))) return true;
      if (equalities.every(Boolean)) return false;
      return holdsWords(places.length === 1 ? texts.flat() : [texts.flat().join(' ')], wanted);
    },
  };
}

/** How a value that is not text is compared with the argument. */
function equalityOf(argument: Argument, value: Json, { type, equal }: RecordPath, now: Date) {
  if (type.name === 'Text' || (type.name === 'Address' && argument.is === 'Text')) return undefined;
  if (argument.is === 'Date' && (type.name === 'Date' || type.name === 'Moment')) {
    return (item: Json) => String(isRecord(item) ? item.date : item).startsWith(String(value));
  }
  const comparable = type.name === argument.is ? value : type.from(value, { locale: 'en-US', now });
  return comparable === null ? undefined : (item: Json) => equal(item, comparable);
}

/** Scripts that put no spaces between words, in which a word is any stretch of the text. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;

export function holdsWords(texts: string[], wanted: string[]): boolean {
  const holds = (held: string[], word: string) =>
    UNSPACED.test(word) ? held.join('').includes(word) : held.includes(word);
  return texts
    .map(words)
    .some(
      (held) => wanted.every((word) => holds(held, word)) || holdsRespaced(held, wanted) || isSameName(held, wanted),
    );
}

/** "Bar Celoneta" is "BarCeloneta", either way round. */
function holdsRespaced(held: string[], wanted: string[]): boolean {
  const whole = wanted.reduce(runTogether, '');
  return held.some((_, start) => {
    let run = '';
    for (let at = start; at < held.length && run !== whole && whole.startsWith(run); at++)
      run = runTogether(run, held[at] ?? '');
    return run === whole;
  });
}

/** "The Bar and Grill" is "Bar & Grill". */
function isSameName(...names: [string[], string[]]): boolean {
  const [a, b] = names.map((name) => withoutFillers(name).reduce(runTogether, ''));
  return a !== '' && a === b;
}

/** A space between digits stays: "1 5" is not "15". */
const runTogether = (run: string, word: string): string =>
  /\d$/.test(run) && /^\d/.test(word) ? `${run} ${word}` : run + word;

function objectionTo(all: Pick<Reading, 'data'>[], checks: Check[]): string | undefined {
  for (const { data } of all) {
    const failed = checks.find((check) => check.agrees(data) === false);
    if (!failed) continue;
    const found = `${failed.paths.join(', ')} "${failed.said(data).slice(0, 120)}"`;
    if (all.length === 1) return `The record has ${found}, which does not agree with the argument ${failed.argument}.`;
    return `None of the ${all.length} records agrees with the argument ${failed.argument}; one has ${found}.`;
  }
  return undefined;
}
