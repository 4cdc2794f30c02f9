import type { RecordField, ValueField } from '../definition/model.js';
import type { Choice } from './choose.js';
import { type Context, fieldsIn, isOnPage } from './context.js';
import { type Choices, choicesIn } from './reading.js';
import { isSiteWide } from './standing.js';
import { subjectOf } from './subject.js';
import { titleOf } from './title.js';
import { gate as weights } from './weights.js';
import { ANY_PAGE_CAPTION, ERROR_NOTICE } from './wording.js';

/** Whether a record has what its type asks of every page: each `required` field, and all of one `needsAny` set. */
export function isOfType(choices: Choices, context: Context): boolean {
  const { needsAny } = context.type;
  const fields = context.type.fields.filter(isOnPage);
  const least = needsAny.length > 0 && !context.list ? weights.least : 0;
  const shows = (path: string) =>
    choicesAt(choices, path.split('.')).some((choice) =>
      isAddressed(path, context) ? choice.candidate : counts(choice, least, context),
    );
  const isTelling = ([path = '', other]: string[]) =>
    least === 0 || other !== undefined || !restsOnCommonCaption(path, choices, fields);
  const has = (name: string) => choicesIn(choices.get(name)).some((choice) => choice.candidate);
  const sets = needsAny.length > 0 ? needsAny : fields.map(({ name }) => [name]);
  return (
    fields.every(({ name, required }) => !required || has(name)) &&
    sets.some((set) => set.every(shows) && isTelling(set))
  );
}

/** Whether the page's title, subject or first top heading says that this is not the page that was asked for. */
export function announcesError(context: Context): boolean {
  const heading = context.page.boxes.find(({ level, region, folded }) => level === 1 && region === 'main' && !folded);
  const texts = [heading?.text, subjectOf(context)?.text];
  return titleOf(context).announcesError || texts.some((text) => text && text.length < 200 && ERROR_NOTICE.test(text));
}

function choicesAt(choices: Choices, [name = '', ...rest]: string[]): Choice[] {
  const chosen = choices.get(name);
  if (rest.length === 0 || !(chosen instanceof Map || Array.isArray(chosen))) return choicesIn(chosen);
  return [chosen].flat().flatMap((record) => choicesAt(record, rest));
}

/** Whether a template says where the field is, or where one inside it is. */
function isAddressed(path: string, { type }: Context): boolean {
  const named = fieldsIn(type.fields).filter(({ name }) => name === path.split('.').at(-1));
  return fieldsIn(named).some(
    (field) => field.path.length + field.css.length > 0 || (field.kind === 'value' && field.clues),
  );
}

/** What a site prints on all of its pages says nothing of this one. */
function counts(choice: Choice, least: number, context: Context): boolean {
  if (!choice.candidate) return false;
  const { spans, score } = choice.candidate;
  return Math.max(score, choice.confidence) >= least && !(spans[0] && isSiteWide(spans[0].box, context));
}

/** A "Category" may be a field's second label, but alone it does not say what the page is a category of. */
function restsOnCommonCaption(name: string, choices: Choices, fields: (ValueField | RecordField)[]): boolean {
  const [own = ''] = fields.find((field) => field.name === name)?.labels ?? [];
  const caption = choicesIn(choices.get(name))[0]?.candidate?.label?.text ?? '';
  return ANY_PAGE_CAPTION.test(caption) && !ANY_PAGE_CAPTION.test(own);
}
