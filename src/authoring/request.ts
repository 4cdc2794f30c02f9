import type { Query } from '../definition/model.js';
import { type DataRecord, own } from '../definition/record.js';
import { UsageError } from '../support/errors.js';
import { fold } from '../support/fold.js';
import { escapeRegExp } from '../support/regexp.js';

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;

export const argumentsIn = (url: string): string[] => [
  ...new Set([...url.matchAll(PLACEHOLDER)].map(([, name = '']) => name)),
];

/** How a learned template asks for its page, and how its example does. */
export interface LearnedRequest {
  /** The template's `url`, and the query that it serves. Without them it serves `read` and `extract` alone. */
  url?: string;
  query?: Query;
  args: Record<string, string>;
  /** The address of the example's page, when that is known. */
  address?: string;
}

interface Known {
  /** `--url`. */
  pattern?: string;
  /** Where the page was fetched from. */
  address?: string;
  /** `--arg`, and the taught values by field. */
  args: Record<string, string>;
  texts: Map<string, string[]>;
  list: boolean;
}

/** Chooses the query that a page answers. A fixed address must not answer a query that has arguments. */
export function learnedRequestOf(queries: Query[], known: Known): LearnedRequest {
  const { pattern, address, list } = known;
  const fitting = queries.filter((query) => query.list === list);
  for (const query of fitting) {
    const args = {
      ...taughtArguments(query, known),
      ...(pattern && address && argumentsAt(pattern, address)),
      ...known.args,
    };
    const url = pattern ?? (address ? generalised(address, args) : undefined);
    if (url === undefined) continue;
    const used = argumentsIn(url);
    const needed = [...used, ...query.args.filter(({ required }) => required).map(({ name }) => name)];
    if (!canServe(query, used) || !needed.every((name) => name in args)) continue;
    const kept = Object.fromEntries(
      Object.entries(args).filter(([name]) => needed.includes(name) || name in known.args),
    );
    return {
      url,
      query,
      args: kept,
      address: filled(url, args),
    };
  }
  if ((list && (pattern ?? address)) || argumentsIn(pattern ?? '').length > 0)
    throw new UsageError(whyNone(fitting, list));
  return { args: {}, address: pattern ?? address };
}

export const filled = (url: string, args: Record<string, string>): string =>
  url.replace(PLACEHOLDER, (_, name) => encodeURIComponent(own(args, name) ?? ''));

/** Refuses a `url` that would be saved as something other than what its writer meant. */
export function checkUrl(url: string): void {
  if (!/^https?:\/\//i.test(url)) {
    const hint = url.includes('://') ? '' : ` Did you mean "https://${url.replace(/^\/+/, '')}"?`;
    throw new UsageError(`The url must start with http:// or https://.${hint}`);
  }
  const bare = url.replace(/\{\{[^{}]+\}\}/g, '0');
  const odd =
    /\{\{\s*((?!\s*[A-Za-z]\w*\s*\})[\p{L}\p{N}_ -]+?)\s*\}\}/u.exec(url) ??
    /\$?\{+\s*([\w -]*?)\s*(?:\}+|(?=[/?&]|$))/.exec(bare);
  if (odd) {
    const name = (odd[1] ?? '')
      .normalize('NFD')
      .replace(/\p{M}|^[^A-Za-z]+/gu, '')
      .replace(/\W+(\w?)/g, (_, letter) => letter.toUpperCase());
    throw new UsageError(
      `${odd[0]} is no argument. Write {{ ${name || 'id'} }}: two braces around a name of letters, digits and "_".`,
    );
  }
  const parsed = URL.parse(bare) ?? URL.parse(url.replace(/\{\{[^{}]+\}\}/g, 'x'));
  if (!parsed) throw new UsageError(`"${url}" is not an address.`);
  if (parsed.password) throw new UsageError('The url holds a password, which would be written into the template.');
}

export const signatureOf = ({ name, args }: Query): string =>
  `${name}(${args.map((arg) => arg.name + (arg.required ? '!' : '')).join(', ')})`;

/** Whether a url with these arguments answers a query. One with none must not answer a single query that has some. */
export function canServe({ args, list }: Query, used: string[]): boolean {
  const selects = list || args.length === 0 || used.length > 0;
  return selects && used.every((name) => args.some((argument) => argument.name === name));
}

function whyNone(queries: Query[], list: boolean): string {
  if (queries.length === 0)
    return `The type has no query for ${list ? 'a list of records' : 'one record'}, so no template can serve one. Add it under "queries".`;
  return `The page must answer ${queries.map(signatureOf).join(' or ')}. Use only those names in --url, and give what this page was asked for with --arg name=TEXT.`;
}

/** An argument that `matches` a taught field was that field's value. */
export function taughtArguments(
  { matches }: Query,
  { texts, list }: Pick<Known, 'texts' | 'list'>,
): Record<string, string> {
  const found = Object.entries(matches).flatMap(([name, [path = '']]) =>
    (texts.get(path) ?? []).slice(0, 1).map((text) => [name, text]),
  );
  return list ? {} : Object.fromEntries(found);
}

/** What each `{{ name }}` stands for in an address. */
export function argumentsAt(pattern: string, address: string): Record<string, string> {
  const parts = pattern.split(PLACEHOLDER);
  const source = parts.map((part, at) => (at % 2 === 0 ? escapeRegExp(part) : '([^/?&#]+)')).join('');
  const found = new RegExp(`^${source}$`).exec(address)?.slice(1) ?? [];
  return Object.fromEntries(found.map((text, at) => [parts[at * 2 + 1], decoded(text)]));
}

/** The forms that an argument may take in an address, each with the expression that gives it. */
const RESHAPINGS: [shape: (text: string) => string, expression: (name: string) => string][] = [
  [(text) => text, (name) => name],
  [(text) => fold(text).replaceAll(' ', '-'), (name) => `$replace($fold(${name}), " ", "-")`],
  [(text) => fold(text).replaceAll(' ', '_'), (name) => `$replace($fold(${name}), " ", "_")`],
  [(text) => text.toLowerCase(), (name) => `$lowercase(${name})`],
  [(text) => text.toUpperCase(), (name) => `$uppercase(${name})`],
  [(text) => text.replaceAll(' ', '-'), (name) => `$replace(${name}, " ", "-")`],
  [(text) => text.replaceAll(' ', '_'), (name) => `$replace(${name}, " ", "_")`],
];

/**
 * An address with `{{ name }}` for each segment or parameter that is exactly an argument. Taken `loosely`, the argument
 * may also be in another case, be a slug, or be part of a segment, as in `/boats/harbour-otter.html`.
 */
export function generalised(address: string, args: DataRecord, loosely = false): string {
  const { origin, pathname, search } = new URL(address);
  const forms = RESHAPINGS.slice(0, loosely ? undefined : 1).flatMap(([shape, expression]) =>
    Object.entries(args).map(([name, value]) => ({
      name,
      text: shape(String(value)),
      as: `{{ ${expression(name)} }}`,
    })),
  );
  const found = new Set<string>();
  const named = (pathname + search).replace(/(?<=[/=])[^/?&=]+(?![^/?&])/g, (part, at) => {
    const form = forms.find(({ text }) => text === decoded(part));
    if (!form) return part;
    found.add(form.name);
    // A search takes its words in any case.
    return at > pathname.length && fold(form.text) !== '' && !/[-_]/.test(part) ? `{{ ${form.name} }}` : form.as;
  });
  const within = forms.filter(({ name, text }) => loosely && text && !found.has(name));
  const pattern = ({ text }: { text: string }) =>
    new RegExp(`(?<=[/_-])${escapeRegExp(encodeURIComponent(text))}(?=$|[/?._-])`);
  const inside = within.find((form) => pattern(form).test(named.split('?')[0] ?? ''));
  return origin + (inside ? named.replace(pattern(inside), () => inside.as) : named);
}

/** A text from a page, written so that a template never takes it for an expression. */
export const literally = (text: string): string => text.replaceAll('{{', '{{ "{" & "{" }}');

const decoded = (text: string) => new URLSearchParams(`text=${text}`).get('text') ?? text;
