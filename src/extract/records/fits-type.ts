// Whether what was read makes a record of the type.

import { isAddressed } from '../../definition/fields.js';
import type { Field } from '../../definition/model.js';
import { isOnPage, type PageContext } from '../../locate/context.js';
import { errorNotices, page, type RecordValue } from '../features/page.js';
import { isSiteWide } from '../features/place.js';
import { type Choices, LEAST_CONFIDENCE, rank } from './choose.js';
import { asGiven } from './plain.js';
import { choicesIn } from './reading.js';

/** Why a record is not one of the type, or undefined when it is. */
export function whyNotOfType(choices: Choices, context: PageContext): string | undefined {
  const { name, needsAny } = context.type;
  const fields = context.type.fields.filter(isOnPage);
  // A page that is read from its markup alone has no boxes, and its slots have checks of their own.
  const [notice] = context.list || context.page.boxes.length === 0 ? [] : errorNotices(context);
  const error = notice && `The page announces an error: "${notice}".`;
  const hasValue = (field: Field) =>
    field.kind === 'value'
      ? asGiven(field, choices, context).given.candidate
      : choicesIn(choices.get(field.name)).some(({ candidate }) => candidate);
  const lacking = fields.filter((field) => field.required && !hasValue(field));
  if (lacking.length > 0)
    return (
      error ??
      `The page does not fit the type ${name}: it lacks the required ${quoted(
        lacking.map((field) => field.name),
        ', ',
      )}.`
    );
  const given = valuesIn(fields, choices, '');
  if (fields.length > 1 && !context.list ? given.every(isOnAnyPage) : given.length === 0)
    return error ?? `The page does not fit the type ${name}: it has none of its fields.`;
  // What a site prints on all of its pages says nothing of this one, unless a template points at it.
  const own = given.filter(
    ({ field, candidate: { spans } }) => isAddressed(field) || !spans[0] || !isSiteWide(spans[0].box, context),
  );
  const at = (path: string) => own.filter((value) => `${value.path}.`.startsWith(`${path}.`));
  const needed = needsAny.filter((set) => set.every((path) => at(path).length > 0)).flatMap((set) => set.flatMap(at));
  if (needsAny.length > 0 && needed.length === 0)
    return (
      error ??
      `The page does not fit the type ${name}: it needs ${needsAny.map((set) => quoted(set, ' and ')).join(', or ')}.`
    );
  // An object in the page's state has been judged by its keys already.
  const isVouched = ({ field, candidate }: RecordValue) =>
    isAddressed(field) || (candidate.locator === 'state' && !candidate.stated);
  if (context.list || (!error && (needsAny.length === 0 || needed.some(isVouched)))) return undefined;
  const [chance = 0] = rank('page', '', page, [{ given, needed, context }], context);
  if (chance >= LEAST_CONFIDENCE) return undefined;
  return (
    error ??
    `The page does not fit the type ${name}: it has ${quoted([...new Set(needed.map(({ path }) => path))], ', ')}, but seems to be about something else.`
  );
}

/** From this confidence, a line that is not set as a heading is enough for a record. */
const PLAIN_HEADING = 0.7;

/** Any page has a first line, such as "Nothing here", and an address. */
const isOnAnyPage = ({ field, candidate: { locator, spans }, confidence }: RecordValue) =>
  locator === 'heading' ? spans[0]?.box.level === 0 && confidence < PLAIN_HEADING : field.stated && locator === 'url';

const quoted = (names: string[], between: string) => names.map((name) => `"${name}"`).join(between);

function valuesIn(fields: Field[], choices: Choices, prefix: string): RecordValue[] {
  return fields.flatMap((field): RecordValue[] => {
    const [chosen, path] = [choices.get(field.name), prefix + field.name];
    if (field.kind === 'record')
      return [chosen]
        .flat()
        .flatMap((inner) => (inner instanceof Map ? valuesIn(field.fields, inner, `${path}.`) : []));
    const [choice] = choicesIn(chosen);
    return field.kind === 'value' && choice?.candidate
      ? [{ path, field, candidate: choice.candidate, confidence: choice.confidence }]
      : [];
  });
}
