// A list that lacks a field may still have a spare text or number in each row, which is then taken for it.
import { namingFieldOf } from '../../definition/fields.js';
import { type PageContext, takesAnyText } from '../../locate/context.js';
import { namingOf } from '../../locate/text/names.js';
import { runAt } from '../../locate/text/span.js';
import { type Choices, SURE } from './choose.js';
import { choiceOf } from './reading.js';

const BY_LOOK = ['heading', 'prominent', 'distinct'];

/**
 * The fields of a list's record whose plain text or number has no label, no telling name, and no sure reading; and
 * those, such as a `homepage`, that were given the record's own `link` without being named for it.
 */
export function guessesIn(record: Choices, link: string | null | undefined, context: PageContext): string[] {
  const { fields } = context.type;
  return fields.flatMap((field) => {
    const choice = choiceOf(record, field.name);
    if (link && choice?.candidate?.value === link && !/url|link|^page$|href/i.test(field.name)) return field.name;
    const span = choice?.candidate?.spans[0];
    if (field.kind !== 'value' || !choice?.candidate || !span || field === namingFieldOf(fields)) return [];
    const isPlain = takesAnyText(field) || field.is === 'Int' || field.is === 'Number';
    if (!isPlain || choice.confidence >= SURE || !BY_LOOK.includes(choice.candidate.locator)) return [];
    const names = [runAt(span.box, span.start).hints, span.box.group.hints];
    return names.some((hints) => namingOf(field, hints, context) > 0) ? [] : field.name;
  });
}
