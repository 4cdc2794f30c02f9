import type { AnyNode } from 'domhandler';
import type { Clues, ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import type { Context } from '../context.js';
import type { Election } from './ballot.js';
import { electList } from './elect-list.js';
import { electValue } from './elect-value.js';
import { sheetOf } from './sheet.js';

/**
 * The one candidate of a field that has `clues`, or none. Its label, heading, embedded property, selector and paths
 * each vote, with its shape and neighbours, so that a redesign which breaks one of them is outvoted.
 */
export function elect(
  field: ValueField,
  clues: Clues,
  from: AnyNode,
  others: readonly Candidate[],
  context: Context,
): Candidate[] {
  const election = electionOf(field, clues, from, others, context);
  return field.list ? electList(election) : electValue(election);
}

export function electionOf(
  field: ValueField,
  clues: Clues,
  from: AnyNode,
  others: readonly Candidate[],
  context: Context,
): Election {
  const sheet = sheetOf(context);
  return { field, clues, from, others, sheet, context, scope: sheet.rangeOf(from) ?? { start: 0, end: 0 } };
}
