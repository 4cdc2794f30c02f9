import { Document, isMap, isScalar, parseDocument, type YAMLMap } from 'yaml';
import type { Relearned } from '../../learn/relearn.js';
import { compact, YAML_STYLE } from '../../learn/yaml-text.js';

/** A template's text with new keys in its `fields` and `items`. Its comments stay, and its other lines are untouched. */
export function editTemplate(text: string, { fields, items }: Relearned): string {
  const edited = [
    ['items', items],
    ['fields', fields],
  ] as const;
  const result = edited.reduce(
    (current, [key, keys]) => (keys ? withSection(current, key, keys) : current),
    text.replaceAll('\r\n', '\n'),
  );
  return text.includes('\r\n') ? result.replaceAll('\n', '\r\n') : result;
}

function withSection(text: string, key: string, keys: object): string {
  const document = parseDocument(text);
  const root = document.contents;
  if (!isMap(root)) return text;
  const pairOf = (name: string) => root.items.find((pair) => isScalar(pair.key) && pair.key.value === name);
  const [old, examples] = [pairOf(key), pairOf('examples')];
  const end = old && (old.value ?? old.key).range[2];
  const fresh = compact(new Document({ [key]: keys }));
  if (key === 'fields' && isMap(old?.value)) layOver(old.value, fresh.get(key) as YAMLMap);
  else document.set(key, fresh.get(key));
  // A file that is one flow map, or that has anchors, has no lines of its own to keep apart.
  if (root.flow || /[:-] [&*]\w/.test(text)) return document.toString(YAML_STYLE);

  const written = new Document({ [key]: document.get(key) }).toString(YAML_STYLE);
  const start = old ? old.key.range[0] : placeBefore(text, examples?.key.range[0]);
  return `${text.slice(0, start).replace(/(?<=[^\n])$/, '\n')}${written}${text.slice(end ?? start)}`;
}

/** Where a new section goes: before `examples` and the comment that leads into it, else at the end. */
function placeBefore(text: string, offset: number | undefined): number {
  return offset === undefined ? text.length : text.slice(0, offset).replace(/(?<=\n)(?:(?:#.*)?\n)*$/, '').length;
}

/** Key by key, so that what the template says besides stays, with its comments. */
function layOver(old: YAMLMap, fresh: YAMLMap): void {
  for (const { key, value } of fresh.items) {
    const known = old.get(key, true);
    const isWhole = isScalar(key) && key.value === 'clues';
    if (isMap(known) && isMap(value) && !isWhole) layOver(known, value);
    else old.set(key, Object.assign(value as object, { comment: known?.comment }));
  }
  if (old.flow && (fresh.flow === false || old.items.length === 0)) old.flow = false;
}
