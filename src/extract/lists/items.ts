import type { Box, Group } from '../../page/page.js';
import { compiledAlone } from '../../support/compiled-alone.js';
import { firstWhere } from '../../support/search.js';
import { type Context, oncePer } from '../context.js';

/** What a reader takes for one entry of a list: the boxes `start` up to `end`. */
export interface Item {
  start: number;
  end: number;
  /** Equal for the entries of one list, and of its parts. */
  look: string;
  /** Its group, or for one line among several, the group of them all. */
  group: Group;
  /** The page marks it as an item or a row, and does not only lay it out so. */
  marked: boolean;
}

/** In boxes: the most that a marked item has, and the most that a block taken for one has. */
const LARGEST_MARKED = 14;
const LARGEST_BLOCK = 6;

/** The item that holds a box, and begins at `floor` or later. */
export const itemAt = compiledAlone((box: Box, floor: number, context: Context): Item => {
  const around: Group[] = [];
  for (
    let group: Group | undefined = box.group;
    group && group.start >= floor && sizeOf(group) <= LARGEST_MARKED;
    group = group.parent
  ) {
    if (group.kind === 'list' || group.kind === 'table') break;
    if (group.kind === 'item' || group.kind === 'row') {
      if (!isOneEntry(group, context)) break;
      return {
        start: group.start,
        end: group.end,
        look: `${group.kind} in ${group.parent?.look}`,
        group,
        marked: true,
      };
    }
    around.push(group);
  }
  const whole = around.filter((group) => sizeOf(group) <= LARGEST_BLOCK && isOneEntry(group, context));
  const block = whole.findLast(hasTwin) ?? whole.findLast((group) => sizeOf(group) === 1);
  if (block)
    return {
      start: block.start,
      end: block.end,
      look: `${block.look} in ${block.parent?.look}`,
      group: block,
      marked: false,
    };
  return {
    start: box.index,
    end: box.index + 1,
    look: `${box.group.look} in ${box.group.parent?.look}`,
    group: box.group,
    marked: false,
  };
});

/** The boxes that say an item's words: not its pictures or buttons, unless the item is a control's caption. */
export const wordsIn = compiledAlone(({ start, end }: Pick<Item, 'start' | 'end'>, { page }: Context): Box[] => {
  const boxes = page.boxes.slice(start, end).filter(({ role, text }) => role !== 'image' && /[\p{L}\p{N}]/u.test(text));
  const plain = boxes.filter(({ role }) => role !== 'control');
  const shown = plain.some(({ text }) => /\p{L}/u.test(text)) ? plain : boxes;
  return shown.some(({ folded }) => !folded) ? shown.filter(({ folded }) => !folded) : shown;
});

/** It holds no list of its own: neither a marked one, nor alike blocks or broken lines one under another. */
const isOneEntry = oncePer((group: Group, context): boolean => {
  if (sizeOf(group) === 1) return true;
  const isMarked = group.kind === 'item' || group.kind === 'row';
  const filled = group.children.filter((child) => wordsIn(child, context).length > 0);
  if (filled.some(({ kind }) => kind === 'list' || kind === 'table')) return false;
  const lines = wordsIn(group, context).filter((box) => box.group === group).length;
  if (group.kind === 'item') return lines < 4 && filled.every((child) => !holdsList(child));
  if (lines > 1) return false;
  const isStack =
    !group.horizontal && !isMarked && filled.some((child, index) => child.look === filled[index + 1]?.look);
  return !isStack && filled.every((child) => isOneEntry(child, context));
});

function holdsList(group: Group): boolean {
  return sizeOf(group) > 1 && (group.kind === 'list' || group.children.some(holdsList));
}

/** Whether a block near it looks the same. */
function hasTwin({ parent, look, index }: Group): boolean {
  const siblings = parent?.children ?? [];
  const position = firstWhere(siblings.length, (at) => (siblings[at] as Group).index >= index);
  return siblings
    .slice(Math.max(0, position - 2), position + 3)
    .some((other) => other.index !== index && other.look === look && sizeOf(other) > 0);
}

const sizeOf = ({ start, end }: Group) => end - start;
