import type { RecordField, TemplateSlot, ValueField } from '../../definition/model.js';
import { signsOf } from '../../extract/for-learning.js';
import type { PageContext } from '../../locate/context.js';
import { elementsOf } from '../../locate/slots/places.js';
import { keyOf } from '../../locate/text/page-text.js';

/** A page that has nothing at a slot, with the confidence of what the reader gives there all the same, or 0. */
export interface PageWithoutValue {
  context: PageContext;
  confidence: number;
}

/** Fewer pages do not show that a site lacks a field. */
const LEAST_FOR_ABSENCE = 3;
/** A value that has no slot, no label and less confidence than this is taken for a guess. */
const BELIEVED = 0.75;

/**
 * A slot that gives null on these pages, with no need of the full reader. Undefined when that would lose a value:
 * when the reader finds one elsewhere, and nothing in the markup tells of it.
 */
export function asOptional(
  field: ValueField | RecordField,
  slot: TemplateSlot,
  pages: PageWithoutValue[],
): TemplateSlot | undefined {
  const isPlaced = (slot.css ?? slot.stated) !== undefined;
  if (field.required || pages.length < (isPlaced ? 1 : LEAST_FOR_ABSENCE)) return undefined;
  // A page with no address gives no relative link, which does not show that it has none.
  const isLink = field.kind === 'value' && (field.is === 'Url' || field.is === 'Image');
  if (isLink && pages.some(({ context }) => !context.valueContext.baseUrl)) return undefined;
  const slotted = { ...field, slot };
  const signsOn = ({ context }: PageWithoutValue) => signsOf(slotted, context);
  const without = pages.filter(({ confidence }) => confidence === 0);
  const despite = new Set(without.flatMap(signsOn));
  const lost = pages.filter((page) => page.confidence > 0 && signsOn(page).every((sign) => despite.has(sign)));
  if (lost.some(({ confidence }) => confidence >= BELIEVED) || without.length <= lost.length) return undefined;
  return { ...slot, optional: true, ...(despite.size > 0 && { despite: [...despite].sort() }) };
}

/** More signs than this would make a template hard to read. */
const MOST_SIGNS = 6;

/**
 * The same for a labelled value that all of these pages have, and that a later one may lack: that page has lost both
 * the element and its label, and has gained no sign of the field.
 */
export function asOptionalByLabel(
  field: ValueField,
  slot: TemplateSlot,
  contexts: PageContext[],
): TemplateSlot | undefined {
  if (field.required || field.heading || slot.label === undefined) return undefined;
  const labels = [slot.label].flat().map(keyOf);
  const signs = [...new Set(contexts.flatMap((context) => signsOf({ ...field, slot }, context)))];
  const others = signs.filter((sign) => !labels.includes(keyOf(sign.replace(/^\S*: /, ''))));
  // The element's own name goes with it.
  const own = slot.css?.split(' ').at(-1)?.toLowerCase() ?? '';
  const despite = others.filter((sign) => !own.includes(sign.replace(/^named /, '').toLowerCase()));
  if (others.length === signs.length || despite.length > MOST_SIGNS) return undefined;
  const below = Math.min(...contexts.map((context) => elementsOf(slot, context.page.document, context).length));
  return { ...slot, optional: true, below, ...(despite.length > 0 && { despite: despite.sort() }) };
}
