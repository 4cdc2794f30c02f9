// Reading a known site's records from the markup, at the slots that its template has or that its clues describe.
import type { AnyNode, Element } from 'domhandler';
import type { Field, RecordField, SemanticType, TemplateSlot } from '../../definition/model.js';
import { fieldsIn, isLacking, isOnPage, type PageContext } from '../../locate/context.js';
import { markupOf } from '../../locate/slots/places.js';
import { selectGroups, type TemplateAddress } from '../../locate/text/select.js';
import { ERROR_NOTICE } from '../../locate/text/wording.js';
import { isElement } from '../../page/dom/nodes.js';
import { type Position, type Target, targetsOf } from '../candidates/target.js';
import { type Choice, type Choices, UNRANKED } from '../records/choose.js';
import { holderAt, listsIn } from '../records/record.js';
import { readByClues, slotsOfClues } from './from-clues.js';
import { readSlot } from './read-slot.js';
import { isAbsent } from './signs.js';

const ABSENT: Choice = { reason: 'ABSENT' };

export const hasSlots = (fields: Field[]): boolean => fieldsIn(fields).some(({ slot }) => slot);

/** Every slot that a page is read at. Undefined when some field has none, and so needs the full reader. */
export function templateSlotsOf(
  { fields }: SemanticType,
  items: TemplateAddress | undefined,
): TemplateSlot[] | undefined {
  const all = items ? [slotsOfList(fields, items)] : slotsByField(fields);
  return all.length > 0 && all.every((slots) => slots.length > 0) ? all.flat() : undefined;
}

function slotsByField(fields: Field[]): TemplateSlot[][] {
  return fields.filter(isOnPage).flatMap((field) => {
    if (isLacking(field)) return [];
    if (field.slot) return [[field.slot]];
    if (field.kind === 'value') return [slotsOfClues(field)];
    if (field.list) return [slotsOfList(field.fields, field)];
    return field.css.length + field.path.length > 0 ? [[]] : slotsByField(field.fields);
  });
}

/** Those of a list's fields lie inside its items. */
function slotsOfList(fields: Field[], { css = [], path = [] }: TemplateAddress): TemplateSlot[] {
  const isKnown = listsIn(fields, '', []).length === 0 && slotsByField(fields).every((slots) => slots.length > 0);
  const slots = [...[path].flat().map((one) => ({ path: one })), ...[css].flat().map((one) => ({ css: one }))];
  return isKnown ? slots : [];
}

/** What a page's slots settle of its record. */
interface Settled {
  choices: Choices;
  /** The fields that they leave open. */
  targets: Target[];
  lists: ReturnType<typeof listsIn>;
}

/** Undefined when the page is not like those that the slots were learned on. */
export function settleSlots(context: PageContext): Settled | undefined {
  if (context.page.title.split(/\s[-–—]\s|\|/, 6).some((part) => isErrorNotice(part.trim()))) return undefined;
  const { fields } = context.type;
  const settled: Settled = { choices: new Map(), targets: [], lists: [] };
  let [placed, expected, found] = [0, 0, 0];
  for (const target of targetsOf(fields, { path: '', inItem: false })) {
    const { slot, name } = target.field;
    const choice = slot && settleValue(target, slot, context);
    if (choice) holderAt(target.via, settled.choices).set(name, choice);
    else settled.targets.push(target);
    if (target.field.heading && isErrorNotice(choice?.candidate?.text)) return undefined;
    if ((slot?.css ?? slot?.path ?? slot?.stated) !== undefined) placed++;
    if (slot && (!slot.optional || slot.below)) expected++;
    if (choice?.candidate) found++;
  }
  for (const one of listsIn(fields, '', [])) {
    const { list, via } = one;
    if (list.slot && isAbsent(list, list.slot, context)) holderAt(via, settled.choices).set(list.name, []);
    else settled.lists.push(one);
  }
  // A page of another kind, or after a redesign, has a slot or two by chance.
  const fits =
    found * 2 >= placed - (placed - expected) / 2 && found >= Math.min(2, expected) && found >= Math.min(1, placed);
  return fits ? settled : undefined;
}

function settleValue(target: Target, slot: TemplateSlot, context: PageContext): Choice | undefined {
  const read = readSlot(target, slot, context.page.document, context);
  if (typeof read === 'object') return { candidate: read, confidence: slot.confidence ?? UNRANKED };
  return read === 'missing' && isAbsent(target.field, slot, context) ? ABSENT : undefined;
}

const isErrorNotice = (text = '') => text.length < 200 && ERROR_NOTICE.test(text);

/** The page's whole record, if nothing of it is left for the full reader. */
export function settleRecord(context: PageContext): Choices | undefined {
  const { choices, targets, lists } = settleSlots(context) ?? {};
  if (!choices || !targets || !lists) return undefined;
  for (const { list, path, via } of lists) {
    const items = settleItems(list.fields, list, { path: `${path}.*.`, list, inItem: true }, context);
    if (!items) return undefined;
    holderAt(via, choices).set(list.name, items);
  }
  return settleByClues(targets, context.page.document, choices, context);
}

function settleByClues(targets: Target[], from: AnyNode, choices: Choices, context: PageContext): Choices | undefined {
  for (const target of targets) {
    const candidate = readByClues(target, from, context);
    if (!candidate || (target.field.heading && isErrorNotice(candidate.text))) return undefined;
    holderAt(target.via, choices).set(target.field.name, { candidate, confidence: UNRANKED });
  }
  return choices;
}

/** A list's records, if there are several and each has every one of its values. */
export function settleItems(
  fields: Field[],
  address: Pick<RecordField, 'css' | 'path'> | TemplateAddress,
  position: Position,
  context: PageContext,
): Choices[] | undefined {
  const { document } = context.page;
  const [css, ...others] = [address.css ?? []].flat();
  const isPlain = css !== undefined && others.length + [address.path ?? []].flat().length === 0;
  const nodes = isPlain ? markupOf(context).select(css, document) : selectGroups(address, document);
  const targets = targetsOf(fields, position);
  const items: Choices[] = [];
  for (const node of nodes.filter((row) => !isHeaderRow(row))) {
    const item = settleByClues(targets, node, new Map(), context);
    if (!item) return undefined;
    items.push(item);
  }
  return items.length > 1 ? items : undefined;
}

const isHeaderRow = ({ name, children }: Element) =>
  name === 'tr' && children.filter(isElement).every((cell) => cell.name === 'th');

/** Lays what the slots settled over what the full reader chose. */
export function withSettled(choices: Choices, settled: Choices): Choices {
  for (const [name, choice] of settled) {
    const own = choices.get(name);
    choices.set(name, own instanceof Map && choice instanceof Map ? withSettled(own, choice) : choice);
  }
  return choices;
}
