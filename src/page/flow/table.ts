import { attributeOf, roleOf } from '../dom/element.js';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import type { Group } from '../page.js';

/** HTML's own bound. */
const WIDEST_SPAN = 1000;

/**
 * Gives each cell its row and column by HTML's table model. `spanned` counts the extra slots that spans cover on the
 * whole page, and the new count is returned.
 */
export function placeCells(table: Group, spanned: number): number {
  const rows = table.children.filter((child) => child.kind === 'row');
  if (rows.length === 0) table.kind = 'block';
  /** For each column, the first row in which it is free again. */
  const freeAt: number[] = [];
  let covered = spanned;
  let sectionEnd = 0;
  for (let row = 0; row < rows.length; row++) {
    const { children, node } = rows[row] as Group;
    while (sectionEnd <= row || rows[sectionEnd]?.node.parent === node.parent) sectionEnd++;
    let column = 0;
    for (const group of children) {
      if (group.kind !== 'cell') continue;
      while ((freeAt[column] ?? 0) > row) column++;
      const columnSpan = Math.min(WIDEST_SPAN, spanOf(group, 'colspan', 'aria-colspan') || 1);
      const rowSpan = Math.min(sectionEnd - row, spanOf(group, 'rowspan', 'aria-rowspan') || sectionEnd);
      covered += rowSpan * columnSpan - 1;
      checkLimit(PAGE_LIMITS.spans, covered);
      group.cell = { table, row, column, rowSpan, columnSpan, header: isHeader(group) };
      for (const end = column + columnSpan; column < end; column++) freeAt[column] = row + rowSpan;
    }
  }
  return covered;
}

/** Zero rows means all that remain. */
function spanOf({ node }: Group, name: string, ariaName: string): number {
  const attribute = attributeOf(node, name) ?? attributeOf(node, ariaName);
  if (attribute === undefined) return 1;
  const span = Number.parseInt(attribute, 10);
  return span >= 0 ? span : 1;
}

function isHeader({ node }: Group): boolean {
  const section = node.parent?.parent;
  const inHead = section != null && 'name' in section && section.name === 'thead';
  return node.name === 'th' || inHead || roleOf(node)?.endsWith('header') === true;
}
