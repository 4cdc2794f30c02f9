import { type DataRecord, isRecord, type Json, own } from '../../definition/record.js';
import type { Relearned } from '../../learn/relearn.js';
import { dataOf, rewriteYaml, withKey } from '../rewrite-yaml.js';

/** A template's text with new keys in its `fields` and `items`. Its comments stay, and its other lines are untouched. */
export function editTemplate(text: string, { fields, items }: Relearned): string {
  let data = dataOf(text);
  if (items) data = withKey(data, 'items', items as DataRecord, ['examples']);
  return rewriteYaml(text, withKey(data, 'fields', laidOver(data.fields, fields as DataRecord), ['examples']));
}

/** Key by key, so that what the template says besides stays. */
function laidOver(old: Json | undefined, fresh: Json): Json {
  if (!isRecord(old) || !isRecord(fresh)) return fresh;
  const laid = Object.entries(fresh).map(([key, value]) => [
    key,
    key === 'clues' ? value : laidOver(own(old, key), value),
  ]);
  return { ...old, ...Object.fromEntries(laid) };
}
