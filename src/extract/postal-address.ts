import type { ValueField } from '../definition/model.js';
import { isRecord } from '../definition/record.js';
import type { Span } from './candidate.js';
import type { Context } from './context.js';
import { type PrintedOver, readData } from './read-value.js';
import { textOf, trimmed } from './span.js';
import { value as weights } from './weights/labels.js';

/**
 * An address of which only the town was recognised starts earlier: with a street of no known form, or a building's
 * name. `line` is where it is taken to start, which is the town's own line or one before it.
 */
export function withStreet(field: ValueField, found: PrintedOver, line: Span, context: Context): PrintedOver {
  const [first, ...rest] = found.spans;
  if (!first || field.is !== 'Address' || (isRecord(found.value) && found.value.street)) return found;
  const isSameLine = first.box === line.box;
  if (
    !/^[\p{Lu}\d][^:|]{2,60}$/u.test(textOf(isSameLine ? { box: line.box, start: line.start, end: first.start } : line))
  )
    return found;
  const spans = isSameLine
    ? [{ box: first.box, start: line.start, end: first.end }, ...rest]
    : [trimmed(line), first, ...rest];
  const value = readData(field, spans.map(textOf).join(', '), context);
  return value === null ? found : { value, spans, fit: Math.max(found.fit, weights.looseAddress) };
}
