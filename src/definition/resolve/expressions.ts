import { didYouMean } from '../../support/suggest.js';
import { ExpressionError } from '../expression.js';
import { FUNCTIONS, REMOVED_FUNCTIONS } from '../expression-functions.js';
import { usesOf } from '../expression-uses.js';
import type { Expression, LookupTables } from '../model.js';
import type { Reporter } from '../reporter.js';
import { parseText } from '../text-template.js';

/** What an expression can see where it is written. */
export interface VisibleNames {
  /** Undefined when they cannot be known, so that any name passes. */
  names: string[] | undefined;
  secrets?: string[];
  /** A missing value would go unnoticed there, so no strange name is mild. */
  strict?: boolean;
  tables: LookupTables;
}

export const withNames = (visible: VisibleNames, ...more: string[]): VisibleNames => ({
  ...visible,
  names: visible.names?.concat(more),
});

/** Checks a bare expression. */
export function checkExpression(source: Expression | undefined, visible: VisibleNames, reporter: Reporter): void {
  if (source === undefined) return;
  if (/^\s*\{\{/.test(source)) reporter.report('This key is an expression already: write it without "{{ }}".');
  else reportingSyntax(reporter, () => checkUses({ expression: source, offset: 0 }, visible, reporter));
}

/** Checks the `{{ }}` in a text, or in every string of a map or list. Returns whether they all parse. */
export function checkTexts(template: unknown, visible: VisibleNames, reporter: Reporter): boolean {
  if (typeof template === 'object' && template !== null) {
    const keyOf = (key: string) => (Array.isArray(template) ? Number(key) : key);
    return Object.entries(template)
      .map(([key, value]) => checkTexts(value, visible, reporter.at(keyOf(key))))
      .every(Boolean);
  }
  return reportingSyntax(reporter, () => {
    for (const part of typeof template === 'string' ? parseText(template) : []) {
      if (typeof part !== 'string') checkUses(part, visible, reporter);
    }
  });
}

function reportingSyntax(reporter: Reporter, check: () => void): boolean {
  try {
    check();
    return true;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    reporter.report(`The expression is not valid: ${error.message}`, error.offset);
    return false;
  }
}

/** A strange name is mild unless it looks misspelt, since it only gives nothing. */
function checkUses(part: { expression: Expression; offset: number }, visible: VisibleNames, reporter: Reporter): void {
  const { paths, variables, tables } = usesOf(part.expression);
  const where = (word: string) => part.offset + Math.max(0, part.expression.indexOf(word));
  const { names, secrets, strict } = visible;

  for (const [name = '', member] of paths) {
    if (name === 'secrets' && secrets) {
      if (member === undefined || secrets.includes(member) || reporter.lost.has('secrets')) continue;
      const hint = didYouMean(member, secrets);
      reporter.report(`"${member}" is not listed under "secrets".${hint}`, where(member), !hint && !strict);
    } else if (names && !names.includes(name) && !reporter.lost.has(name)) {
      const hint = didYouMean(name, names);
      const known = names.length > 0 ? ` It can see: ${[...new Set(names)].join(', ')}.` : '';
      reporter.report(`The expression has no name "${name}" here.${hint || known}`, where(name), !hint && !strict);
    }
  }
  for (const name of variables.filter((variable) => !FUNCTIONS.includes(variable))) {
    const hint = REMOVED_FUNCTIONS.includes(name)
      ? ''
      : didYouMean(
          `$${name}`,
          FUNCTIONS.map((known) => `$${known}`),
        );
    reporter.report(`There is no "$${name}" in expressions.${hint}`, where(`$${name}`), true);
  }
  for (const name of tables.filter((table) => !Object.hasOwn(visible.tables, table))) {
    reporter.report(`There is no table "${name}".${didYouMean(name, Object.keys(visible.tables))}`, where(name), true);
  }
}
