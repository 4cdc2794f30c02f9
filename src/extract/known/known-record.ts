// Reading a record of a known site at its template's slots.
import type { AnyNode } from 'domhandler';
import type { Field } from '../../definition/model.js';
import { type Target, targetsOf } from '../candidates/target.js';
import { type Context, fieldsIn, oncePerType } from '../context.js';
import { errorNotices } from '../features/page.js';
import { type Choice, UNRANKED } from '../records/choose.js';
import type { Choices } from '../records/reading.js';
import { holderAt, listsIn } from '../records/record.js';
import { ERROR_NOTICE } from '../text/wording.js';
import { readSlot } from './read-slot.js';
import { isAbsent } from './signs.js';

/** What the slots settle of one record. */
export interface Settled {
  choices: Choices;
  /** No field is left for the full reader. */
  isWhole: boolean;
}

const ABSENT: Choice = { reason: 'ABSENT' };

export const hasSlots = (fields: Field[]): boolean => fieldsIn(fields).some(({ slot }) => slot);

const planOf = oncePerType(({ fields }) => ({
  targets: targetsOf(fields, { path: '', inItem: false }),
  lists: listsIn(fields, '', []),
}));

/** The page's record. Undefined when the page is not like those that the slots were learned on. */
export function settlePage(context: Context): Settled | undefined {
  const { targets, lists } = planOf(context);
  const from = context.page.document;
  const settled: Settled = { choices: new Map(), isWhole: true };
  let [expected, found] = [0, 0];
  for (const target of targets) {
    const { slot, name, heading } = target.field;
    const choice = settleValue(target, from, context);
    if (heading && ERROR_NOTICE.test(choice?.candidate?.text.slice(0, 200) ?? '')) return undefined;
    if (choice) holderAt(target.via, settled.choices).set(name, choice);
    else settled.isWhole = false;
    if (slot && !slot.optional) expected++;
    if (slot && choice?.candidate) found++;
  }
  for (const { list, via } of lists) {
    if (list.slot && isAbsent(list, list.slot, from, context)) holderAt(via, settled.choices).set(list.name, []);
    else settled.isWhole = false;
  }
  const fits = found > 0 && found * 2 >= expected && found >= Math.min(2, expected);
  return fits && errorNotices(context).length === 0 ? settled : undefined;
}

function settleValue(target: Target, from: AnyNode, context: Context): Choice | undefined {
  const { field } = target;
  if (!field.slot) return undefined;
  const read = readSlot(target, field.slot, from, context);
  if (typeof read === 'object') return { candidate: read, confidence: field.slot.confidence ?? UNRANKED };
  return read === 'missing' && isAbsent(field, field.slot, from, context) ? ABSENT : undefined;
}

/** Lays what the slots settled over what the full reader chose. */
export function withSettled(choices: Choices, settled: Choices): Choices {
  for (const [name, choice] of settled) {
    const own = choices.get(name);
    choices.set(name, own instanceof Map && choice instanceof Map ? withSettled(own, choice) : choice);
  }
  return choices;
}
