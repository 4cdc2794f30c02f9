import type { Field } from '../../definition/model.js';
import { fieldsIn, type PageContext } from '../../locate/context.js';
import { LOADING, NOTHING_FOUND, RESULTS } from '../../locate/text/wording.js';
import type { Box, Group } from '../../page/page.js';
import { gridOf } from '../labels/blocks.js';
import { findLabels } from '../labels/find-labels.js';

const LONGEST_NOTICE = 200;

/**
 * Whether a page on which no record was found is a list with nothing in it, and not some other page:
 * it says that it found nothing, or it has the list's header with no row under it.
 */
export function isEmptyList(fields: Field[], context: PageContext): boolean {
  const shown = context.page.boxes.filter(({ folded, region }) => !folded && (region === 'main' || region === 'aside'));
  if (shown.some(({ text }) => LOADING.test(text))) return false;
  return shown.some((box) => saysNothingFound(box, context)) || hasBareHeader(fields, context);
}

/** "No results", or the same of the things sought: "0 invoices". */
function saysNothingFound({ text }: Box, { type }: PageContext): boolean {
  const things = text.length <= LONGEST_NOTICE ? NOTHING_FOUND.exec(text)?.[0] : undefined;
  if (things === undefined) return false;
  const stem = type.name
    .replace(/^.*\B(?=\p{Lu})/u, '')
    .replace(/y$/, '')
    .toLowerCase();
  return RESULTS.test(things) || things.toLowerCase().includes(stem);
}

function hasBareHeader(fields: Field[], context: PageContext): boolean {
  const leaves = fieldsIn(fields).filter(({ kind }) => kind === 'value');
  const counts = new Map<Group, number>();
  for (const { labels } of leaves) {
    const tables = findLabels(labels, context).flatMap(({ span }) =>
      span.box.group.cell?.row === 0 ? span.box.group.cell.table : [],
    );
    for (const table of new Set(tables)) counts.set(table, (counts.get(table) ?? 0) + 1);
  }
  const hasRows = (table: Group) =>
    gridOf(table, context)
      .slice(1)
      .some((row) => new Set(row.filter(({ start, end }) => end > start)).size > 1);
  return [...counts].some(([table, count]) => count >= Math.min(2, leaves.length) && !hasRows(table));
}
