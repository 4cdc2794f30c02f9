// Follows each number through a watch's answers. An item of a list is followed by its key, since its place may change.
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import type { Snapshot } from '../../watch/compare/snapshot.js';

/** What stands at one place, by the index of each answer that has something there. */
type Column<Value> = Map<number, Value>;

/** By the dotted path of a list, without indexes: the fields of its items' identity. */
type Identities = Map<string, Set<string>>;

const INCIDENTAL = ['_meta', 'pageInfo', '__typename'];
/** Fields that are taken to name an item, where its type does not say. A number does so only under the first kind of name. */
const NAMES = { ofCodes: /^(id|key|code|number|year|sku)$|[a-z]Id$/, ofTexts: /name|title|site|date|day|url/i };

/** Each number's values, by a name such as `boats.items[Otter].price.amount`. The lists' lengths come last. */
export function seriesOf(answers: Json[], identities: Identities): Map<string, Column<number>> {
  const [numbers, lengths] = [new Map<string, Column<number>>(), new Map<string, Column<number>>()];

  function follow(column: Column<Json>, name: string, path: string): void {
    const [own, lists, parts] = [new Map<number, number>(), new Map<number, Json[]>(), new Map<string, Column<Json>>()];
    for (const [at, value] of column) {
      if (typeof value === 'number') own.set(at, value);
      else if (Array.isArray(value)) lists.set(at, value);
      else if (isRecord(value))
        for (const [key, inner] of Object.entries(value)) if (!INCIDENTAL.includes(key)) put(parts, key, at, inner);
    }
    if (own.size > 0) numbers.set(name, own);
    for (const [key, inner] of parts) follow(inner, below(name, key), below(path, key));
    if (lists.size === 0) return;
    lengths.set(`count of ${name}`, new Map([...lists].map(([at, items]) => [at, items.length])));
    for (const [key, item] of itemsOf(lists, identities.get(path))) follow(item, `${name}[${key}]`, path);
  }

  follow(new Map(answers.entries()), '', '');
  return new Map([...numbers, ...lengths]);
}

export function identitiesIn(node: Snapshot, path = '', found: Identities = new Map()): Identities {
  if (node.kind === 'record')
    for (const [key, field] of Object.entries(node.fields)) identitiesIn(field, below(path, key), found);
  for (const item of node.kind === 'list' ? node.items : []) {
    if (item.identity && !found.has(path)) found.set(path, new Set(Object.keys(item.identity)));
    identitiesIn(item, path, found);
  }
  return found;
}

/** Each item by its key, without the fields that make the key. Items that share a key cannot be told apart, and are left out. */
function itemsOf(lists: Column<Json[]>, identity = new Set<string>()): Map<string, Column<Json>> {
  const records = [...lists.values()].map((items) => items.filter(isRecord));
  const fields = keyFieldsOf(records, identity);
  const found = new Map<string, Column<Json>>();
  for (const [at, items] of lists) {
    // Plain numbers have nothing but their place.
    const keys = items.map((item, index) => (isRecord(item) ? keyOf(item, fields) : String(index)));
    const uses = new Map<string, number>();
    for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
    for (const [index, item] of items.entries()) {
      const key = keys[index];
      if (!key || uses.get(key) !== 1) continue;
      const rest = isRecord(item) && Object.entries(item).filter(([field]) => !fields.includes(field));
      put(found, key, at, rest ? Object.fromEntries(rest) : item);
    }
  }
  return found;
}

/** The selected fields of the identity; failing those, the fewest of the likeliest fields that tell all items apart. */
function keyFieldsOf(lists: DataRecord[][], identity: Set<string>): string[] {
  const items = lists.flat();
  const selected = [...new Set(items.flatMap(Object.keys))].filter((field) => !INCIDENTAL.includes(field));
  const tellApart = (fields: string[]) =>
    lists.every((list) => new Set(list.map((item) => keyOf(item, fields)).filter(Boolean)).size === list.length);
  const declared = selected.filter((field) => identity.has(field));
  const always = declared.filter((field) => items.every((item) => item[field] !== null));
  const byIdentity = [always, declared].find((fields) => fields.length > 0 && tellApart(fields));
  if (byIdentity) return byIdentity;

  const isText = (field: string) =>
    items.every((item) => !leavesOf(item[field]).some((leaf) => typeof leaf === 'number'));
  const rank = (field: string) =>
    identity.has(field) || NAMES.ofCodes.test(field) ? 0 : NAMES.ofTexts.test(field) ? 1 : 2;
  const likely = selected.filter((field) => rank(field) === 0 || isText(field)).sort((a, b) => rank(a) - rank(b));
  const enough = likely.findIndex((_, last) => tellApart(likely.slice(0, last + 1)));
  return likely.slice(0, enough < 0 ? 1 : enough + 1);
}

const keyOf = (item: DataRecord, fields: string[]): string =>
  fields.flatMap((field) => leavesOf(item[field])).join(', ');

function leavesOf(value: Json | undefined): Json[] {
  if (value === null || value === undefined) return [];
  return typeof value === 'object' ? Object.values(value).flatMap(leavesOf) : [value];
}

const below = (path: string, key: string): string => (path ? `${path}.${key}` : key);

function put(columns: Map<string, Column<Json>>, key: string, at: number, value: Json): void {
  columns.set(key, (columns.get(key) ?? new Map()).set(at, value));
}
