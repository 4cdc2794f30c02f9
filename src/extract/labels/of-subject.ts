import type { ValueField } from '../../definition/model.js';
import { type Candidate, lowered, type Span } from '../candidate.js';
import type { Context } from '../context.js';
import { titleOf } from '../title.js';
import { label as weights } from '../weights/labels.js';

/** Weighs labelled values as answers about the page's one subject, and not about each of many things on it. */
export function asOfSubject(field: ValueField, candidates: Candidate[], context: Context): Candidate[] {
  if (candidates.length === 0) return candidates;
  const single = field.list ? joinedLists(candidates) : withoutFaithInColumns(candidates);
  return besideBlank(withoutFaithInRepeats(single)).map((candidate) => withTitle(candidate, context));
}

/** Whether this is a sure label with nothing, or only a placeholder, beside it. */
export function isBlank({ value, text, score }: Candidate): boolean {
  return value === null && score >= weights.sure && text === '';
}

/** The cells under one header are one list, and so is "Ann Lee (Author), Bo Chen (Author)". */
function joinedLists(candidates: Candidate[]): Candidate[] {
  const joined: Candidate[] = [];
  for (const candidate of candidates) {
    const last = joined.at(-1);
    const isSame = last?.label?.span?.box === candidate.label?.span?.box && last?.label?.text === candidate.label?.text;
    if (!last || !isSame || !Array.isArray(last.value)) joined.push(candidate);
    else if (Array.isArray(candidate.value) && candidate.score >= last.score * weights.clearSide) {
      last.value.push(...candidate.value);
      last.spans.push(...candidate.spans);
      last.text += `, ${candidate.text}`;
    }
  }
  return joined;
}

/** A long column is a list of other things, though its cells may agree. A row that compares has lowered its later cells. */
function withoutFaithInColumns(candidates: Candidate[]): Candidate[] {
  if (candidates.length < 2) return candidates;
  const columns = new Map<Span | undefined, number>();
  for (const { label, spans } of candidates) {
    const isBelow = (spans[0]?.box.rect.y ?? 0) >= (label?.span?.box.rect.y ?? 0) + (label?.span?.box.rect.height ?? 0);
    if (isBelow) columns.set(label?.span, (columns.get(label?.span) ?? 0) + 1);
  }
  return candidates.map((candidate) => {
    const rows = columns.get(candidate.label?.span) ?? 0;
    return rows < 2
      ? candidate
      : {
          ...candidate,
          score: candidate.score * (rows < weights.longColumn ? weights.inColumn : weights.inLongColumn),
        };
  });
}

/** A caption that comes again and again with other values belongs to a list of other things. */
function withoutFaithInRepeats(candidates: Candidate[]): Candidate[] {
  if (candidates.length < weights.repeats) return candidates;
  const keyOf = ({ label }: Candidate) =>
    `${label?.text}\n${label?.span?.box.group.look}\n${label?.span?.box.group.depth}`;
  const texts = new Map<string, Map<Span | undefined, string>>();
  for (const candidate of candidates) {
    if (candidate.value !== null)
      texts.set(
        keyOf(candidate),
        (texts.get(keyOf(candidate)) ?? new Map()).set(candidate.label?.span, candidate.text),
      );
  }
  const repeated = new Set(
    [...texts].filter(([, own]) => own.size >= weights.repeats && new Set(own.values()).size > 1).map(([key]) => key),
  );
  return lowered(candidates, (candidate) => repeated.has(keyOf(candidate)), weights.repeated);
}

/** Where "Phone:" is blank, "Office phone" is not the answer. */
function besideBlank(candidates: Candidate[]): Candidate[] {
  return candidates.some(isBlank)
    ? lowered(candidates, ({ score }) => score < weights.sure, weights.besideBlank)
    : candidates;
}

/** A title names what matters most about its subject, so it bears out a value that it repeats. */
function withTitle(candidate: Candidate, context: Context): Candidate {
  const { score, value } = candidate;
  const text = Array.isArray(value) ? value[0] : value;
  const { holds, isSiteName } = titleOf(context);
  if (score < weights.least || typeof text !== 'string' || text.length < 4 || !holds(text) || isSiteName(text))
    return candidate;
  return { ...candidate, score: score + (1 - score) * score * weights.inTitle };
}
