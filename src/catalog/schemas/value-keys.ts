// The keys of a field that holds a plain value: what it is, what it is found as, and the words of its members.
import { own } from '../../definition/record.js';
import type { Reporter } from '../../definition/reporter.js';
import type { ValueShape } from '../../definition/resolve/known-definitions.js';
import { wordsOfName } from '../../definition/resolve/names.js';
import { listOf } from '../../definition/shapes/parts.js';
import type { WrittenField } from '../../definition/shapes/type.js';
import { fold } from '../../support/fold.js';
import type { ValueTypes } from '../../values/value-type.js';
import { type Meanings, type PropertyMeaning, wordsOfProperty } from './meaning.js';
import { isConstant, type Shape } from './shape.js';

export interface Conversion {
  meanings: Meanings;
  values: ValueTypes;
  /** The definition is for a file, so its names must be GraphQL's. */
  forApi?: boolean;
  /** Whoever wrote the schema did not choose what is required, so a record may lack it. */
  lenient?: boolean;
  /** Definitions that become types of their own. */
  separate?: string[];
}

const MOST_MEMBERS = 1000;

export const FORMATS: Record<string, WrittenField> = {
  date: { is: 'Date' },
  'date-time': { readAs: 'Moment' },
  time: { readAs: 'Moment.time' },
  duration: { readAs: 'Duration.value', unit: 'MIN' },
  email: { is: 'Email' },
  'idn-email': { is: 'Email' },
  uri: { is: 'Url' },
  url: { is: 'Url' },
  iri: { is: 'Url' },
  'uri-reference': { is: 'Url' },
  phone: { is: 'Phone' },
  e164: { is: 'Phone' },
};

export function valueKeys(
  shape: Shape,
  meaning: PropertyMeaning,
  list: boolean | undefined,
  reporter: Reporter,
  { values, forApi }: Conversion,
): WrittenField {
  const { kind, members, keywords } = shape;
  const is = { boolean: 'Boolean', integer: 'Int', number: 'Number' }[kind as string];
  const { looksLike, match, schemaOrg } = meaning.like ?? {};
  if (isConstant(shape) && !list) return { is, compute: JSON.stringify(members?.[0]) };
  if (members && members.length > MOST_MEMBERS) reporter.report(`An enum may have at most ${MOST_MEMBERS} values.`);
  else if (members && kind === 'string')
    return { values: wordsOfMembers(members.map(String), meaning, forApi), schemaOrg };
  if (kind === 'boolean') return { is, values: wordsOfAnswers(meaning), schemaOrg };
  const suggested = is ? meaning.is : meaning.string;
  const { parts, units, scalar }: ValueShape['output'] = values.get(suggested ?? '')?.output ?? { kind: '' };
  if (is) {
    const isFigure = units || suggested === 'Percent' || Object.values(parts ?? {})[0]?.scalar === 'Float';
    if (!isFigure || (suggested === 'Rating' && mayBeCount(shape, meaning))) return { is };
    const part = meaning.labels[0]?.endsWith('cents') ? '.cents' : meaning.end === 'upper' ? '.upper' : '';
    // "1 hr 30 min" and "2 hours" must give numbers of one unit.
    return {
      is,
      readAs: suggested + part,
      unit: meaning.unit ?? (suggested === 'Duration' ? 'MIN' : undefined),
      schemaOrg,
    };
  }
  const formatted = own(FORMATS, String(keywords.format));
  if (suggested === 'Image' && (!formatted || formatted.is === 'Url')) return { is: 'Url', readAs: suggested };
  // Most dates have no time beside them, and are found far better as dates.
  if (keywords.format === 'date-time' && suggested !== 'Moment') return { readAs: 'Date.instant' };
  if (formatted) return formatted;
  if (typeof keywords.pattern === 'string' && !(parts || units)) return { match: matchOf(keywords.pattern, reporter) };
  if (parts || units) return { readAs: suggested, schemaOrg };
  if (scalar && !['Int', 'Float'].includes(scalar) && suggested !== 'Text') return { is: suggested };
  return list ? { looksLike } : { match, schemaOrg };
}

/** A "score" may be of a match, and whole "stars" may be given by thousands of people. */
function mayBeCount({ kind, keywords }: Shape, { labels }: PropertyMeaning): boolean {
  const said = labels.join(' ');
  const isBounded = typeof keywords.maximum === 'number' && keywords.maximum <= 100;
  return !isBounded && !/rat(?:ing|ed)/i.test(said) && (kind === 'integer' ? /score|stars/ : /score/).test(said);
}

/** Left out where the field's name says the same. */
export function labelKeys(name: string, { labels }: PropertyMeaning): WrittenField {
  return labels.length === 1 && labels[0] === wordsOfName(name) ? {} : { label: labels };
}

/** A schema's pattern may match anywhere in a value, and ours is the value. */
function matchOf(pattern: string, reporter: Reporter): string | undefined {
  // Other dialects allow a backslash before any sign.
  const source = pattern.replace(/\\(.)/g, (whole, sign: string) =>
    /[-_ #:@,'"!%&=<>~;]/.test(sign) ? `\\x${sign.charCodeAt(0).toString(16)}` : whole,
  );
  try {
    new RegExp(source, 'iu');
  } catch {
    return reporter.report(`The pattern "${pattern}" is not one that JavaScript can read.`);
  }
  return /^\^.*\$$/s.test(source) ? source : `^(?=.*?(?:${source})).+`;
}

const keyOf = (text: string) => fold(text).replaceAll(' ', '');

/** Each member by its own words, and by those of the shipped member that has the same. */
export function wordsOfMembers(members: string[], { like }: PropertyMeaning, forApi = false): Record<string, string[]> {
  const wordsFor = (member: string) => wordsOfProperty(member.replace(/^https?:\/\/\S*[/#]/, ''));
  const ownKeys = new Set(members.map((member) => keyOf(wordsFor(member))));
  const lent = new Map<string, string[]>();
  for (const [name, words] of Object.entries(like?.values ?? {})) {
    const all = [name, ...listOf(words)];
    const meant = all.flatMap((word) => members.find((member) => keyOf(wordsFor(member)) === keyOf(word)) ?? []);
    if (meant[0])
      lent.set(
        meant[0],
        all.slice(1).filter((word) => !ownKeys.has(keyOf(word))),
      );
  }
  const names = new Set<string>();
  return Object.fromEntries(
    members.map((member, at) => {
      const words = /^[A-Za-z]\w*$|^https?:/.test(member) ? wordsFor(member) : member;
      const name = forApi ? memberNameOf(member, words, at, names) : member;
      return [name, [words, ...(lent.get(member) ?? [])].filter(Boolean)];
    }),
  );
}

function memberNameOf(member: string, words: string, at: number, taken: Set<string>): string {
  const isName = /^[A-Za-z]\w*$/.test(member) && !/^(?:true|false|null)$/.test(member);
  const made = (
    fold(words)
      .toUpperCase()
      .match(/[A-Z\d]+/g) ?? []
  )
    .join('_')
    .replace(/^\d/, 'N$&');
  const wanted = isName ? member : made;
  const name = !wanted || taken.has(wanted) ? `${wanted || 'VALUE'}_${at + 1}` : wanted;
  taken.add(name);
  return name;
}

/** Where a shipped enum has two members, the first is a yes: a page says "Sold out", and not "In stock: no". */
function wordsOfAnswers({ like }: PropertyMeaning): Record<string, string[]> | undefined {
  const [yes, no, other] = Object.values(like?.values ?? {}).map((words) => listOf(words));
  return yes && no && !other ? { true: yes, false: no } : undefined;
}
