import { type Case, exactly } from '../case.js';

/** What should be read, by path, as `exactly` takes it. */
type Values = Record<string, unknown>;

interface Options extends Pick<Case, 'url' | 'list'> {
  /** The type's keys other than `fields`. */
  keys?: object;
  /** Checks that are not exact. */
  loosely?: Case['expect'];
}

/** A page just as it is given, read as a type of these fields. */
export function thing(id: string, fields: object, html: Case['html'], values: Values, options: Options = {}): Case {
  const { keys, loosely, ...rest } = options;
  const type = { type: 'Thing', fields, ...keys };
  return { id, type, html, now: '2024-05-10T12:00:00Z', ...rest, expect: { ...exactly(values), ...loosely } };
}

/** The same for a type whose only field is `it`. With a `part`, such as `amount`, only that is checked. */
export function oneField(
  id: string,
  field: unknown,
  html: Case['html'],
  value: unknown,
  options: Options & { part?: string } = {},
): Case {
  const { part, ...rest } = options;
  return thing(id, { it: field }, html, { [part ? `it.${part}` : 'it']: value }, rest);
}

/** The body of an American page, read on a Wednesday as a shipped type or as a type of these fields. */
export const probe = (id: string, type: Case['type'], body: string, values: Values): Case => ({
  id,
  type: typeof type === 'string' ? type : { type: 'Probe', fields: type },
  html: `<!doctype html><html lang="en-US"><body>${body}`,
  url: 'https://site.example/',
  now: '2031-03-05T12:00:00Z',
  expect: exactly(values),
});

export const probeList: typeof probe = (...given) => ({ ...probe(...given), list: true });

/** Starts each case's sentence with the same words. */
export const about = (opening: string, cases: Case[]): Case[] =>
  cases.map((one) => ({ ...one, id: `${opening} ${one.id}` }));

/** No record, because none of these is on the page. */
export const nothing = (...paths: string[]): Values => Object.fromEntries(['', ...paths].map((path) => [path, null]));

/** No record, because the page is not of the type, whatever values it has. */
export const REFUSED: Values = { '': null };

/** One column for each key of some records. */
export const columns = (records: Values[], path = '*'): Values =>
  Object.fromEntries(
    Object.keys(records[0] ?? {}).map((key) => [`${path}.${key}`, records.map((record) => record[key])]),
  );

/** Markup for each of some items, joined. */
export const each = <T>(items: T[], write: (item: T, index: number) => string) => items.map(write).join('');

export const BANNER = '<div><a href="/offer">Low fares from $49! High summer starts Jun. 21</a></div>';

const MENU = `<nav><ul>${each(['Home', 'About us', 'Pricing', 'Blog', 'Press', 'Contact', 'Help'], (name) => `<li><a href="/${name}">${name}</a>`)}</ul></nav>`;
const FOOTER = '<footer><h4>Write to us</h4><p>Phone: (617) 555-0100</p><p>Plans from $9</p></footer>';

/** A page of results, between a site's menu and its footer. */
export const site = (body: string) => `${MENU}<h1>Search results</h1><p>Showing all that we have.</p>${body}${FOOTER}`;
