import type { Group } from '../../../page/page.js';
import type { Context } from '../../context.js';
import type { Block } from '../../labels/blocks.js';
import type { Scope } from '../scope.js';
import type { Want } from '../worth.js';

/** One of the parts that a page is cut into, and which may turn out to be a record. */
export interface Piece extends Scope {
  /** Equal for pieces that are built alike. */
  shape: string;
  /** The group that it was cut from. */
  parent?: Group;
  /** Below 1 where nothing on the page draws it as one thing, as a card or a row is drawn. */
  evident?: number;
}

/** Offers ways to cut some groups of a page into records. It does not judge them. */
export type Cutter = (groups: Group[], wants: Want[], context: Context) => Piece[][];

/** Equal for blocks that open alike. */
export function shapeOf({ group, first }: Pick<Block, 'group' | 'first'>): string {
  const run = first?.runs[0];
  return `${group?.look} ${first?.group.look} ${first?.level} ${run?.weight} ${run?.size} ${run?.link === undefined}`;
}
