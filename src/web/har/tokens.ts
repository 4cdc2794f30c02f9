import { unescape as percentDecode } from 'node:querystring';
import { escapeRegExp } from '../../support/regexp.js';
import { asBuffer, type Exchange, type Reply } from '../exchange.js';
import { maskFor } from '../secrets.js';

/** The end of a name, without its punctuation, that may hold a credential. */
const CREDENTIAL =
  /(?:token|jeton|jwt|bearer|secret|passw(?:or)?d|credentials?|auth|authorization|ticket|csrf|xsrf|sess(?:ion)?(?:id|key)?|^sid|(?:api|access|auth|secret|private)key)$/;
/** One that is nothing else. The others may also name a column of data. */
const SURE_CREDENTIAL = /(?:access|refresh|id|auth|bearer|session|api|csrf|xsrf)token$|secret$|apikey$/;
/** These mark a place in a list, and open nothing. */
const CURSOR = /page|paging|pagination|next|prev|cursor|continuation/;

/** A name and then its value, in JSON, a script, a query, a form or XML, where quotes may themselves be escaped. */
const NAME = /(?<![\w-])([\w-]{3,60})(?:\\?["']|&quot;)?\s{0,9}[:=>]\s{0,9}(?:\\?["']|&quot;)?(?:Bearer )?/g;
const VALUE = /(?:&#x2b;|[^\s"'<>&;,\\(){}[\]]|\\\/|\\u00[\da-f]{2}){0,8192}/iy;
const TAG = /<(?:input|meta)\s[^<>]{1,9000}>/gi;
const WEB_TOKEN = /(?<![\w-])eyJ[\w-]{8,2000}\.eyJ[\w-]{8,6000}\.[\w-]{0,2000}/g;

/** Standard headers that may hold a long id which is no credential. */
const PLAIN_HEADER = /^(?:user-agent|referer|origin|accept.*|content-.*|if-.*|cookie|authorization)$/;

/** The credentials that sites hand out during a recording. Each has a mask of its own, so that a replay tells them apart. */
export class Tokens {
  /** By each spelling of each token. */
  readonly #masks = new Map<string, string>();
  #count = 0;
  #pattern: RegExp | undefined;

  /** A token is known by its name, by its shape, or because it is sent back as a credential. */
  learn({ url, headers, body }: Exchange, reply: Reply): void {
    const sent = Object.entries(headers).filter(([name, value]) => !PLAIN_HEADER.test(name) && looksRandom(value));
    for (const [, value] of sent) this.#add(value);
    this.#add(headers.authorization?.split(' ').at(-1) ?? '');
    for (const line of [...(headers.cookie?.split(';') ?? []), ...reply.cookies]) {
      const [, name = '', value = ''] = /^\s*([^=;]*)="?([^;"]*)/.exec(line) ?? [];
      const isSession = /sess|auth|token|jwt|login|sid$/i.test(name) || /;\s*httponly/i.test(line);
      if (isSession && looksRandom(value)) this.#add(value);
    }
    for (const text of [url, textOf(body)]) this.#addNamed(pairsIn(text), SURE_CREDENTIAL);
    const answered = [...pairsIn(reply.headers.location ?? ''), ...Object.entries(reply.headers)];
    this.#addNamed(answered, CREDENTIAL);
    if (/^(?:image|audio|video|font)\//.test(reply.headers['content-type'] ?? '')) return;
    const text = textOf(reply.body);
    this.#addNamed([...pairsIn(text), ...fieldsIn(text)], CREDENTIAL);
    for (const [token] of text.matchAll(WEB_TOKEN)) this.#add(token);
  }

  mask(text: string): string {
    if (this.#masks.size === 0) return text;
    this.#pattern ??= new RegExp(
      [...this.#masks.keys()]
        .sort((a, b) => b.length - a.length)
        .map(escapeRegExp)
        .join('|'),
      'g',
    );
    return text.replace(this.#pattern, (found) => this.#masks.get(found) ?? found);
  }

  #addNamed(pairs: [name: string, value: string][], names: RegExp): void {
    const byName = new Map<string, Set<string>>();
    for (const [written, value] of pairs) {
      const name = plainName(written);
      if (names.test(name) && !CURSOR.test(name)) byName.set(name, (byName.get(name) ?? new Set()).add(value));
    }
    for (const [name, values] of byName) {
      // Many values under a name such as "ticket" are a list's data, which a replay must give unchanged.
      const isSure = SURE_CREDENTIAL.test(name);
      if (!isSure && values.size > 2) continue;
      const isToken = isSure || /token|passw/.test(name) ? isNoWord : looksRandom;
      for (const value of values) if (isToken(value)) this.#add(value);
    }
  }

  #add(written: string): void {
    if (!isNoWord(written) || this.#masks.has(written)) return;
    const plain = percentDecode(unescapeJson(written)).toWellFormed();
    const mask = this.#masks.get(plain) ?? maskFor(`TOKEN_${++this.#count}`);
    const escaped = encodeURIComponent(plain);
    const lowerCase = escaped.replace(/%../g, (code) => code.toLowerCase());
    const spellings = [
      written,
      plain,
      escaped,
      lowerCase,
      plain.replaceAll('/', '\\/'),
      plain.replaceAll('+', '&#x2B;'),
    ];
    for (const spelling of spellings) this.#masks.set(spelling, mask);
    this.#pattern = undefined;
  }
}

const textOf = (bytes: Uint8Array | undefined): string => (bytes ? asBuffer(bytes).toString('latin1') : '');

const unescapeJson = (text: string): string =>
  text
    .replaceAll('\\/', '/')
    .replace(/\\u00([\da-f]{2})|&#x([\da-f]{2});/gi, (_, a, b) => String.fromCharCode(Number.parseInt(a ?? b, 16)));

const plainName = (written: string): string => written.toLowerCase().replace(/[^a-z]/g, '');

function pairsIn(text: string): [string, string][] {
  const pairs: [string, string][] = [];
  let end = 0;
  for (const { 0: whole, 1: name = '', index } of text.matchAll(NAME)) {
    if (index < end || !CREDENTIAL.test(plainName(name))) continue;
    VALUE.lastIndex = index + whole.length;
    pairs.push([name, VALUE.exec(text)?.[0] ?? '']);
    end = VALUE.lastIndex;
  }
  return pairs;
}

/** Hidden inputs, and `<meta name="csrf-token" content="…">`. */
function fieldsIn(html: string): [string, string][] {
  return [...html.matchAll(TAG)].map(([tag]) => [
    /\sname\s*=\s*["']?([^\s"'>]*)/i.exec(tag)?.[1] ?? '',
    /\s(?:value|content)\s*=\s*["']?([^\s"'>]*)/i.exec(tag)?.[1] ?? '',
  ]);
}

/** Masking a word, a number, an address or a piece of code wherever it occurs would spoil the pages. */
const isNoWord = (value: string): boolean =>
  /^[!-~]{6,8192}$/.test(value) &&
  !/\*\*\*|^https?:|^\/\w+\/|^[\d.:+-]{1,15}$|^[a-z_$]+(?:\.[a-z_$]+)+$/i.test(value) &&
  (/\d/.test(value) || value.length >= (/[-_]/.test(value) ? 12 : 20));

/** Letters and digits in turn, as no name or slug has them. */
const looksRandom = (value: string): boolean =>
  value.length >= 12 && (value.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0) >= 3;
