// A field that was taught by its value has `clues`, which vote. Where two of them plainly agree, no vote is needed.
import type { AnyNode, Element } from 'domhandler';
import type { TemplateSlot, ValueField } from '../../definition/model.js';
import { isFormal, shapeLikeness } from '../../locate/clues/shape.js';
import type { PageContext } from '../../locate/context.js';
import { elementsOf, leadOf, type MarkupPlace, placesOf } from '../../locate/slots/places.js';
import { isPattern } from '../../locate/text/find-phrase.js';
import { keyOf } from '../../locate/text/page-text.js';
import { parsedPath } from '../../locate/text/select.js';
import type { Candidate } from '../candidates/candidate.js';
import { isRuledOut } from '../candidates/labelled.js';
import type { Target } from '../candidates/target.js';
import { readSlot } from './read-slot.js';

const known = new WeakMap<ValueField, TemplateSlot[]>();

/** The slots that a field's clues describe: its selector with its label, and then its selector alone. */
export function slotsOfClues(field: ValueField): TemplateSlot[] {
  const slots = known.get(field) ?? slotsOf(field);
  known.set(field, slots);
  return slots;
}

function slotsOf({ clues, labels, css: selectors, path: paths, list, near }: ValueField): TemplateSlot[] {
  if (!clues || near || clues.needs) return [];
  const { extent, part, shape, separator, column, after, repeated } = clues;
  const multiline = [shape ?? []].flat().some((one) => one.endsWith('…'));
  const reading: TemplateSlot = {
    extent: extent === 'element' ? undefined : extent,
    part,
    shape,
    separator,
    multiline,
  };
  const css = selectors.length > 0 ? selectors.join(', ') : undefined;
  if (list && !separator)
    return css && !reading.extent && /[.#[]/.test(css) ? [{ each: css, part, shape, multiline: true }] : [];
  const [path] = paths;
  const attribute = path && /^(.+)\/@([\w-]+)$/.exec(path);
  if (attribute) return [{ path: attribute[1], attribute: attribute[2] }];
  const label = [...labels.filter((one) => !isPattern(one)), ...(after ? [after] : [])];
  const around = css ?? (path && selectorAround(path));
  const [, element = path, line] = /^(.+)\/LINE\[(\d+)\]$/.exec(paths.at(-1) ?? '') ?? [];
  const byPosition = element && !/LINE|TEXT/.test(element) && (repeated || css) ? { path: element } : undefined;
  const alone = css && (!path || line) ? { css } : byPosition;
  const index = line === undefined ? undefined : Number(line);
  return [
    ...(around && label.length > 0 ? [{ ...reading, css: around, label, column, amid: true }] : []),
    ...(alone && !clues.inline ? [{ ...reading, ...alone, index }] : []),
  ];
}

/** A selector for a path's element and its like, whatever their positions. */
function selectorAround(path: string): string | undefined {
  const last = parsedPath(path).steps.findLast((step) => step.kind === 'tag');
  const tag = last?.kind === 'tag' && /^(?:[a-z][a-z\d]*|\*)$/i.test(last.name) ? last.name.toLowerCase() : undefined;
  const anchor = anchorOfPath(path) ?? (path.startsWith('/TABLE') ? 'table' : '');
  return tag && `${anchor} ${tag === '*' ? 'td' : tag}`.trim();
}

/** A selector for the element at which a path starts, if the path names that. */
export function anchorOfPath(path: string): string | undefined {
  const [, tag = '', name, value] = /^\/(\w+)\(@([\w-]+)\/STR\("([\w:-]+)"\)\)\//.exec(path) ?? [];
  return name && `${tag.toLowerCase()}[${name}~="${value}"]`;
}

/** A taught field's value, if its clues leave no doubt. */
export function readByClues(target: Target, from: AnyNode, context: PageContext): Candidate | undefined {
  // What was learned inside one item says nothing of the page as a whole.
  if (Boolean(target.field.clues?.repeated) !== target.inItem) return undefined;
  for (const slot of slotsOfClues(target.field)) {
    const read = readSlot(target, slot, from, context);
    if (read === 'missing') continue;
    const isSure = read !== 'unsure' && (slot.label || isConfirmed(read, slot, target, from, context));
    return isSure && !isRuledOut(read, target.field) ? read : undefined;
  }
  return undefined;
}

/** From this likeness, words are much like those that were taught. */
const SIMILAR = 0.5;

/** Whether something besides its selector speaks for a value that has no label. */
function isConfirmed(
  read: Candidate,
  slot: TemplateSlot,
  { field, inItem }: Target,
  from: AnyNode,
  context: PageContext,
) {
  const shapes = [slot.shape ?? []].flat();
  const items = field.list ? read.spans.map(({ box, start, end }) => box.text.slice(start, end)) : [read.text];
  const isAlike = items.filter((text) => shapeLikeness(text, shapes) >= SIMILAR).length * 2 > items.length;
  if (slot.each) return isAlike;
  const [element, ...others] = elementsOf(slot, from, context) as [Element];
  const isSelected = slot.css || field.css.every((css) => elementsOf({ css }, from, context).includes(element));
  if (others.length > 0 || !isSelected) return false;
  const place = placesOf(slot, from, context).at(slot.index ?? 0) as MarkupPlace;
  // It may now have another label, and so be another value.
  const lead = leadOf(place, context)?.text ?? '';
  if (slot.attribute) return true;
  if (inItem) return !/[:：]$/.test(lead) && (!slot.path || isAlike);
  if (field.heading || field.clues?.titled) return keyOf(context.page.title).includes(keyOf(read.text));
  if (/[:：]$/.test(lead) || !isAlike) return false;
  const mayBeLabel = /^\D{1,25}$/.test(lead) && lead.split(' ').length <= 3;
  return slot.path ? !mayBeLabel && field.clues?.only === true : shapes.some(isFormal) || /[.#[]/.test(slot.css ?? '');
}
