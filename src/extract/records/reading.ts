import type { Field, ValueField } from '../../definition/model.js';
import { type DataRecord, type Evidence, isRecord, type Json, type Reading } from '../../definition/record.js';
import { isLacking, type PageContext, valueTypeOf } from '../../locate/context.js';
import { readText } from '../../locate/text/read-value.js';
import type { Span } from '../../locate/text/span.js';
import { hasUnreadMark } from '../../values/unread.js';
import type { Candidate } from '../candidates/candidate.js';
import type { AnswerGroup, Choice, Choices } from './choose.js';
import { asGiven, NOT_GIVEN } from './plain.js';

export interface PlacedReading extends Reading {
  /** Where each value and its label are printed, by the value's dotted path. Only given when asked for. */
  spans?: Record<string, { value: Span[]; label?: Span }>;
  /** With `spans`: the other values that could be right, by the same paths. */
  rivals?: Record<string, AnswerGroup<Candidate>[]>;
}

/** The most confidence that a figure has when a word or sign against it was not read. */
const UNREAD_MARK = 0.45;

/** Turns choices into a record, with evidence for each value and each null. */
export function toReading(fields: Field[], choices: Choices, context: PageContext, withSpans = false): PlacedReading {
  const evidence: Evidence[] = [];
  const spans: PlacedReading['spans'] = {};
  const rivals: NonNullable<PlacedReading['rivals']> = {};

  function record(fields: Field[], choices: Choices, prefix: string): DataRecord {
    const data: DataRecord = {};
    for (const field of fields) {
      if (field.kind === 'ask') continue;
      const own = isLacking(field) ? new Map() : choices;
      data[field.name] = field.compute || field.follow ? null : value(field, own, prefix + field.name);
    }
    return data;
  }

  function value(field: Field, choices: Choices, path: string): Json {
    const chosen = choices.get(field.name);
    if (field.kind === 'record' && Array.isArray(chosen) && chosen.length > 0) {
      return chosen.map((item, index) => record(field.fields, item, `${path}.${index}.`));
    }
    if (field.kind === 'record' && chosen instanceof Map) {
      const data = record(field.fields, chosen, `${path}.`);
      return Object.values(data).some((part) => part !== null) ? data : null;
    }
    const { read, given: choice } = field.kind === 'value' ? asGiven(field, choices, context) : NOT_GIVEN;
    const isDoubtful = field.kind === 'value' && read && isPartlyRead(field, read, context);
    evidence.push(
      evidenceOf(
        path,
        isDoubtful && choice.candidate ? { ...choice, confidence: Math.min(choice.confidence, UNREAD_MARK) } : choice,
      ),
    );
    if (withSpans) rivals[path] = rivalsOf(choice);
    if (!choice.candidate) return null;
    if (spans) spans[path] = { value: choice.candidate.spans, label: choice.candidate.label?.span };
    return choice.candidate.value;
  }

  const data = record(fields, choices, '');
  return withSpans ? { data, evidence, spans, rivals } : { data, evidence };
}

/** A field's `match` says what to leave unread. */
function isPartlyRead(field: ValueField, { value, text, spans }: Candidate, context: PageContext): boolean {
  if (field.match || field.values || field.is === 'Text') return false;
  const type = valueTypeOf(field, context);
  const items = [value].flat();
  if (spans.length > 0) {
    const own = spans.length === items.length ? spans : [];
    return own.some(({ box, start, end }, at) => hasUnreadMark(type, items[at] ?? null, box.text, start, end));
  }
  const found =
    field.list || /^-?[\d.]+$/.test(text)
      ? undefined
      : readText(field, text, context).find((one) => type.equal(one.value, value));
  return found !== undefined && hasUnreadMark(type, value, text, found.start, found.end);
}

/** What was chosen for a field that holds a value. */
export function choiceOf(choices: Choices, name: string): Choice | undefined {
  const chosen = choices.get(name);
  return chosen instanceof Map || Array.isArray(chosen) ? undefined : chosen;
}

/** Every choice in a record and in those nested in it. */
export function choicesIn(chosen: Choice | Choices | Choices[] | undefined): Choice[] {
  if (!chosen) return [];
  if (Array.isArray(chosen)) return chosen.flatMap(choicesIn);
  return chosen instanceof Map ? [...chosen.values()].flatMap(choicesIn) : [chosen];
}

/** The other values are offered to a person from these chances on: the first beside an answer, the second in its place. */
const [DOUBT, FAINT] = [0.05, 0.01];
const MOST_RIVALS = 4;

function rivalsOf(choice: Choice): AnswerGroup<Candidate>[] {
  const least = choice.reason === 'AMBIGUOUS' ? FAINT : DOUBT;
  const all = [
    ...((!choice.candidate && choice.rivals) || []),
    ...(choice.ranked ?? []).filter(({ chance }) => chance >= least),
  ];
  const isFirst = ({ leader }: AnswerGroup<Candidate>, at: number) =>
    all.findIndex((other) => other.leader.text === leader.text) === at;
  return all.filter((one, at) => isFirst(one, at) && one.leader.text !== choice.candidate?.text).slice(0, MOST_RIVALS);
}

function evidenceOf(path: string, choice: Choice): Evidence {
  const shown = choice.candidate ? choice.candidate : choice.closest;
  return {
    path,
    site: null,
    locator: shown?.locator ?? null,
    label: shown?.label?.text ?? null,
    text: shown?.text || null,
    confidence: choice.candidate ? rounded(choice.confidence) : null,
    reason: choice.reason ?? null,
    ...(!choice.candidate &&
      choice.rivals && {
        rivals: choice.rivals.map(({ leader, chance }) => ({ text: leader.text, confidence: rounded(chance) })),
      }),
    agreedBy: [],
    dissent: [],
  };
}

const rounded = (chance: number) => Math.round(chance * 1000) / 1000;

/** The page's own time stamp in RFC 3339, from the type's `asOf` field. One with no zone is taken to be in UTC. */
export function timeStampOf(data: DataRecord, { type }: PageContext): string | undefined {
  const value = type.asOf?.split('.').reduce<Json | undefined>(stepInto, data);
  if (!isRecord(value)) return typeof value === 'string' ? inUtc(value, null) : undefined;
  if (typeof value.instant === 'string') return value.instant;
  return typeof value.date === 'string' ? inUtc(value.date, value.time) : undefined;
}

function stepInto(value: Json | undefined, name: string): Json | undefined {
  if (Array.isArray(value)) return /^\d+$/.test(name) ? value[Number(name)] : stepInto(value[0], name);
  return isRecord(value) ? value[name] : undefined;
}

function inUtc(date: string, time: Json | undefined): string | undefined {
  return /^\d{4}-\d\d-\d\d$/.test(date) ? `${date}T${time ?? '00:00'}:00Z` : undefined;
}
