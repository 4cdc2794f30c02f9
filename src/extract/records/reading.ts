import type { Field } from '../../definition/model.js';
import type { DataRecord, Evidence, Json, Reading } from '../../definition/record.js';
import type { Span } from '../text/span.js';
import type { Choice } from './choose.js';

/** What was chosen for each field of one record, by the field's name. A field that is left out is absent. */
export type Choices = Map<string, Choice | Choices | Choices[]>;

export interface PlacedReading extends Reading {
  /** Where each value and its label are printed, by the value's dotted path. Only given when asked for. */
  spans?: Record<string, { value: Span[]; label?: Span }>;
}

/** Turns choices into a record, with evidence for each value and each null. */
export function toReading(fields: Field[], choices: Choices, withSpans = false): PlacedReading {
  const evidence: Evidence[] = [];
  const spans: PlacedReading['spans'] = {};

  function record(fields: Field[], choices: Choices, prefix: string): DataRecord {
    const data: DataRecord = {};
    for (const field of fields) {
      if (field.kind === 'ask') continue;
      data[field.name] =
        field.compute || field.follow ? null : value(field, choices.get(field.name), prefix + field.name);
    }
    return data;
  }

  function value(field: Field, chosen: Choice | Choices | Choices[] | undefined, path: string): Json {
    if (field.kind === 'record' && Array.isArray(chosen) && chosen.length > 0) {
      return chosen.map((item, index) => record(field.fields, item, `${path}.${index}.`));
    }
    if (field.kind === 'record' && chosen instanceof Map) {
      const data = record(field.fields, chosen, `${path}.`);
      return Object.values(data).some((part) => part !== null) ? data : null;
    }
    const choice: Choice = !chosen || Array.isArray(chosen) || chosen instanceof Map ? { reason: 'ABSENT' } : chosen;
    evidence.push(evidenceOf(path, choice));
    if (!choice.candidate) return null;
    if (spans) spans[path] = { value: choice.candidate.spans, label: choice.candidate.label?.span };
    return choice.candidate.value;
  }

  const data = record(fields, choices, '');
  return withSpans ? { data, evidence, spans } : { data, evidence };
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
