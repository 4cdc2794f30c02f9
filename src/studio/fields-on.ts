import { templateOf } from '../catalog/index.js';
import type { SemanticType } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { nextMatch } from './client/pins.js';
import { leavesOf } from './draft-type.js';
import type { FieldPreview, Pin } from './protocol.js';
import { readingKeys, readStudiedPage, type StudiedPage, type StudioContext } from './read-page.js';

/** Another field's value is a rival only from this chance on. */
const CONTENDS = 0.2;

/** What a template finds on a page, field by field. The values are those that a query gets; a second look only places them. */
export async function fieldsOn(
  page: StudiedPage | undefined,
  keys: DataRecord,
  base: SemanticType,
  list: boolean,
  studio: StudioContext,
): Promise<FieldPreview[]> {
  const { type, items, locale, timezone } = templateOf(studio.parts.catalog, base, readingKeys(keys));
  const fields = leavesOf(type.fields, list).map(
    ({ path, field, many }): FieldPreview => ({
      ...{ path, is: field.is, list: field.list, many, isSaved: false, isAbsent: field.absent === true },
      ...{ found: [], reason: null, rivals: [] },
    }),
  );
  if (!page) return fields;
  const terms = { items, locale, timezone, list, now: new Date(page.now) };
  const [{ evidence }, places] = await Promise.all([
    readStudiedPage(page, keys, base, list, studio),
    studio.pages.remember(['inspect', page.id, page.input.url, type.fields, terms], () =>
      studio.parts.reader.run('inspect', { page: page.input, type, ...terms }),
    ),
  ]);
  const placed = new Map(places.map((place) => [`${place.path} ${place.text}`, place]));
  const search = (text: string): Pin[] => (text && !list ? [nextMatch(text, undefined, page.boxes) ?? []].flat() : []);
  const byPath = new Map(fields.map((field) => [field.path, field]));
  for (const { field: name, path, text, label, confidence, reason } of evidence) {
    const field = byPath.get(name);
    if (!field) continue;
    const place = placed.get(`${path} ${text}`);
    if (confidence === null) field.reason ??= reason;
    else field.found.push({ text: text ?? '', label, confidence, pins: place?.pins ?? search(text ?? '') });
    if (field.rivals.length === 0) field.rivals = place?.rivals ?? [];
  }
  const taken = new Set(fields.flatMap(({ found }) => found.map(({ pins }) => JSON.stringify(pins))));
  for (const field of fields)
    field.rivals = field.rivals.filter(
      ({ pins, confidence }) => confidence >= CONTENDS || !taken.has(JSON.stringify(pins)),
    );
  return fields;
}
