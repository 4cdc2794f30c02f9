import { identityTerm } from '../../definition/fields.js';
import type { DataRecord } from '../../definition/record.js';
import type { Identified } from '../../gateway/identity.js';
import { recordPath } from '../../values/record-path.js';
import type { ValueTypes } from '../../values/value-type.js';
import type { RecordNode } from './snapshot.js';

/** The values of an item's identity, by field. Undefined when it has none. */
export function keyOfItem(item: RecordNode, shape: Identified | undefined, values: ValueTypes): DataRecord | undefined {
  if (!shape) return undefined;
  const entries = shape.identity.flat().flatMap((term) => {
    const { path } = identityTerm(term);
    const isList = Array.isArray(item.identity?.[path]);
    const found =
      path === '_site' ? item.sites.slice(0, 1) : recordPath(shape.fields, path, values).read(item.identity ?? {});
    return found.length === 0 ? [] : [[path, isList || found.length > 1 ? found : found[0]]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
