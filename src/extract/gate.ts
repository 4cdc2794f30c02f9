import type { Field, ValueField } from '../definition/model.js';
import type { Candidate } from './candidate.js';
import { type Context, isOnPage } from './context.js';
import { type Choices, choicesIn } from './reading.js';
import { describesSubject, isSiteWide } from './standing.js';
import { subjectOf } from './subject.js';
import { titleOf } from './title.js';
import { gate as weights } from './weights/scorer.js';
import { ANY_PAGE_CAPTION, ERROR_NOTICE } from './wording.js';

/** One value of a record. Its path has no list positions: `legs.status`. */
interface Given {
  path: string;
  field: ValueField;
  candidate: Candidate;
  score: number;
}

/** Whether a record has what its type asks of every page: each `required` field, and all of one `needsAny` set. */
export function isOfType(choices: Choices, context: Context): boolean {
  const { needsAny } = context.type;
  const fields = context.type.fields.filter(isOnPage);
  if (fields.some(({ name, required }) => required && !choicesIn(choices.get(name)).some(({ candidate }) => candidate)))
    return false;
  const given = valuesIn(fields, choices, '').filter((value) => isOwn(value, context));
  if (needsAny.length === 0) return given.length > 0;
  const telling = context.list ? given : tellingOf(given, context);
  const shows = (path: string) => telling.some((value) => `${value.path}.`.startsWith(`${path}.`));
  return needsAny.some((set) => set.every(shows));
}

/** Whether the page's title, subject or first top heading says that this is not the page that was asked for. */
export function announcesError(context: Context): boolean {
  const heading = context.page.boxes.find(({ level, region, folded }) => level === 1 && region === 'main' && !folded);
  const texts = [heading?.text, subjectOf(context)?.text];
  return titleOf(context).announcesError || texts.some((text) => text && text.length < 200 && ERROR_NOTICE.test(text));
}

function valuesIn(fields: Field[], choices: Choices, prefix: string): Given[] {
  return fields.flatMap((field): Given[] => {
    const [chosen, path] = [choices.get(field.name), prefix + field.name];
    if (field.kind === 'record') {
      return [chosen]
        .flat()
        .flatMap((inner) => (inner instanceof Map ? valuesIn(field.fields, inner, `${path}.`) : []));
    }
    const [choice] = choicesIn(chosen);
    if (field.kind !== 'value' || !choice?.candidate) return [];
    return [{ path, field, candidate: choice.candidate, score: Math.max(choice.candidate.score, choice.confidence) }];
  });
}

const isWording = ({ is, values }: ValueField) => is === 'Text' && !values;
/** Three capitals or a date may turn up anywhere, so a value that only its form gives away is never sure. */
const isSure = ({ score, candidate }: Given) => score >= weights.sure && candidate.locator !== 'distinct';
const isAddressed = ({ path, css, clues }: ValueField) => path.length + css.length > 0 || clues !== undefined;

/** What a site prints on all of its pages says nothing of this one, unless a template points at it. */
function isOwn({ field, candidate: { spans } }: Given, context: Context): boolean {
  return isAddressed(field) || !spans[0] || !isSiteWide(spans[0].box, context);
}

/** The values that show what kind of page this is. A "Category" does not say of what. */
function tellingOf(given: Given[], context: Context): Given[] {
  const trustsNested = isBorneOut(given, context);
  return given.filter((value) => {
    const { field, candidate, score } = value;
    if (isAddressed(field)) return true;
    const isCommon =
      ANY_PAGE_CAPTION.test(candidate.label?.text ?? '') && !ANY_PAGE_CAPTION.test(field.labels[0] ?? '');
    if (isCommon && (isWording(field) || candidate.spans.length === 0)) return false;
    return trustsNested || describesSubject(field, context) ? score >= weights.least : isSure(value);
  });
}

/** Nested records are sought all over a page, so an unsure value of one may be chance unless something else agrees. */
function isBorneOut(given: Given[], context: Context): boolean {
  const typed = given.filter(({ field }) => !field.heading && !isWording(field));
  const likely = new Set(typed.filter(({ score }) => score >= weights.likely).map(({ field }) => field.name));
  const labelled = new Set(
    given.filter((value) => value.candidate.locator === 'label' && isSure(value)).map(({ field }) => field.name),
  );
  return likely.size > 1 || labelled.size > 1 || typed.some(isSure) || titleOf(context).holds(context.type.name);
}
