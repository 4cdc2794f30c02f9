// Changing a definition that a person may have edited.
import { isDeepStrictEqual } from 'node:util';
import { Document, isMap, isNode, isScalar, isSeq, type Node, parseDocument, type YAMLMap, type YAMLSeq } from 'yaml';
import { withoutPasteMarks, YamlFile } from '../catalog/yaml-file.js';
import { type DataRecord, isRecord, type Json, own } from '../definition/record.js';
import type { Relearned } from '../learn/relearn.js';
import { compact, YAML_STYLE } from '../learn/yaml-text.js';
import { UsageError } from '../support/errors.js';

/** What a definition's text says, as the catalog reads it. */
export function dataOf(text: string): DataRecord {
  const data = new YamlFile(text).written?.data;
  if (isRecord(data)) return data;
  throw new UsageError('The file is not a map of keys in YAML.');
}

/** The text, changed to say `wanted`. Its comments stay, and the sections that say the same are untouched. */
export function rewriteYaml(text: string, wanted: object): string {
  const [before, after]: [DataRecord, DataRecord] = [dataOf(text), JSON.parse(JSON.stringify(wanted))];
  const keys = Object.keys(after);
  const changed = [...new Set([...keys.toReversed(), ...Object.keys(before)])].filter(
    (key) => !isDeepStrictEqual(own(before, key), own(after, key)),
  );
  if (changed.length === 0) return text;
  const result = changed.reduce(
    (current, key) => withSection(current, key, own(before, key), own(after, key), keys[keys.indexOf(key) + 1]),
    withoutPasteMarks(text),
  );
  if (!isDeepStrictEqual(new YamlFile(result).written?.data, after))
    throw new UsageError(
      `The file cannot be changed in place, as it shares what would change by an anchor. Edit it by hand.`,
    );
  return text.includes('\r\n') ? result.replaceAll('\n', '\r\n') : result;
}

/** Some data with a key set. A new key goes before the first of `later` that is there. */
export function withKey(data: DataRecord, key: string, value: Json | undefined, later: string[]): DataRecord {
  const entries = Object.entries(data);
  if (value === undefined) return Object.fromEntries(entries.filter(([name]) => name !== key));
  const at = entries.findIndex(([name]) => later.includes(name));
  if (at < 0 || Object.hasOwn(data, key)) return { ...data, [key]: value };
  return Object.fromEntries(entries.toSpliced(at, 0, [key, value]));
}

const pairOf = (map: YAMLMap, name?: string) =>
  map.items.find(({ key }) => isScalar(key) && String(key.value) === name);

function withSection(text: string, key: string, before: Json | undefined, after: Json | undefined, next?: string) {
  const document = parseDocument(text, { merge: true });
  const root = document.contents;
  if (!isMap(root)) return text;
  const old = pairOf(root, key);
  const start =
    (old?.key as Node | undefined)?.range?.[0] ??
    placeBefore(text, (pairOf(root, next)?.key as Node | undefined)?.range?.[0]);
  const end = ((old?.value ?? old?.key) as Node | undefined)?.range?.[2] ?? start;
  const node = after === undefined ? undefined : changed(old?.value, before, after, key);
  // A file that is one flow map, or that has anchors, has no lines of its own to keep apart.
  if (root.flow || /[:-] [&*]\w/.test(text)) {
    if (node) document.set(key, node);
    else document.delete(key);
    try {
      return document.toString(YAML_STYLE);
    } catch {
      // An alias has lost its anchor.
      return text;
    }
  }
  const written = node ? new Document({ [key]: node }).toString(YAML_STYLE) : '';
  return `${text.slice(0, start).replace(/(?<=[^\n])$/, '\n')}${written}${text.slice(end)}`;
}

/** Where a new section goes: before the next one and the comment that leads into that, else at the end. */
function placeBefore(text: string, offset: number | undefined): number {
  return offset === undefined ? text.length : text.slice(0, offset).replace(/(?<=\n)(?:(?:#.*)?\n)*$/, '').length;
}

/** The node itself as far as it can stay, and else a new one with its comments. */
function changed(node: unknown, before: Json | undefined, after: Json, key: string): Node {
  if (isNode(node) && isDeepStrictEqual(before, after)) return node;
  const fresh = compact(new Document({ [key]: after }, { aliasDuplicateObjects: false })).get(key, true) as Node;
  if (isMap(node) && isRecord(before) && isRecord(after)) changeMap(node, before, after);
  else if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) changeList(node, before, after);
  else return isNode(node) ? Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore }) : fresh;
  node.flow &&= (fresh as YAMLMap).flow;
  return node;
}

function changeMap(map: YAMLMap, before: DataRecord, after: DataRecord): void {
  const [was, now] = [Object.keys(before), Object.keys(after)];
  const known = new Map(Object.entries(before));
  for (const [at, name] of was.entries()) {
    const [pair, heir] = [pairOf(map, name), now[at]];
    if (!pair || Object.hasOwn(after, name)) continue;
    // A key that takes another's place keeps its comments.
    if (heir !== undefined && !known.has(heir) && was.length === now.length && isScalar(pair.key)) {
      pair.key.value = heir;
      known.set(heir, before[name] ?? null);
    } else map.items.splice(map.items.indexOf(pair), 1);
  }
  for (const [name, value] of Object.entries(after)) {
    const pair = pairOf(map, name);
    if (isDeepStrictEqual(known.get(name), value)) continue;
    const node = changed(pair?.value, known.get(name), value, name);
    if (pair) pair.value = node;
    else map.set(name, node);
  }
}

/** An item that is still there keeps its node, and the others take the remaining nodes in order. */
function changeList(list: YAMLSeq, before: Json[], after: Json[]): void {
  const left = list.items.map((node, at) => ({ node, value: before[at] }));
  const take = (at: number) => (at < 0 ? undefined : left.splice(at, 1)[0]);
  const same = after.map((value) => take(left.findIndex((item) => isDeepStrictEqual(item.value, value))));
  list.items = after.map((value, at) => {
    const item = same[at] ?? take(0);
    return changed(item?.node, item?.value, value, 'item');
  });
}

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
