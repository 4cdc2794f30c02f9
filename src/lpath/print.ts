import type { Axis, Index, Path, PathStep } from './syntax.js';

/** Writes a path so that it parses back to the same. */
export function printPath(path: Path): string {
  return (path.absolute ? '/' : '') + path.steps.map(printStep).join('/');
}

const SIGNS: Record<Axis, string> = { child: '', ancestor: '^', descendant: 'i$', following: '$' };

export function printStep(step: PathStep): string {
  if (step.kind === 'attribute') return `@${step.name}`;
  const index = step.index ? `[${printIndex(step.index)}]` : '';
  if (step.kind === 'string') return `STR(${step.contains === undefined ? '' : quote(step.contains)})${index}`;
  if (step.kind === 'pattern') return `RE(${quote(step.pattern)})${index}`;
  const gate = printTerms(step.gate, (term) => term.tag);
  const condition = printTerms(step.condition, (term) => printPath(term.path));
  return gate + SIGNS[step.axis] + step.name + condition + index;
}

/** A text as a path's string. */
export const quote = (text: string): string => `"${text.replaceAll('"', '""')}"`;

export function printIndex(index: Index): string {
  if (index.kind === 'path') return printPath(index.path);
  if (index.kind === 'at') return String(index.at);
  return index.kind === 'query' ? '?' : '%DELTA%';
}

function printTerms<T extends { negated: boolean }>(terms: T[], print: (term: T) => string): string {
  return terms.length > 0 ? `(${terms.map((term) => (term.negated ? '!' : '') + print(term)).join('|')})` : '';
}
