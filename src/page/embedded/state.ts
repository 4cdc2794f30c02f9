import type { Element } from 'domhandler';
import type { DataRecord, Json } from '../../definition/record.js';
import { attributeOf } from '../dom/element.js';
import { ownText } from '../dom/nodes.js';
import { unflattened } from './devalue.js';
import { flightRows } from './flight.js';
import { literalAt } from './literal.js';
import { endOfString, endOfValue, parseStrictly } from './loose-json.js';
import { isSafeName } from './names.js';
import { HAS_CACHE, withCacheResolved } from './references.js';

/**
 * What is assigned, passed or named: an object or an array of objects, JSON in a string, or a string handed to a
 * parser. And a function that is called at once, if it is assigned to a name such as `__NUXT__`.
 */
const OPENING =
  /[=(,:]\s{0,20}(?=(?:\[\s{0,80})?\{\s{0,80}["']?[\w$@:.-]{1,60}["']?\s?:|JSON\.parse\(|["']\[?\{\\?")|__\s?=\s?(?=\(function\s?\()/g;
/** The last word of `window.name =`, `window["name"] =` or `name:`. */
const NAME = /([a-z_$][\w$-]*)["']?\]?\s*[=:]\s*$/i;
const LONGEST_NAME = 100;
const PARSING = /(?:[\w.]{1,30}\(\s*){1,3}(?=["'`])/y;
const STREAMED = /([\w$]{1,60})\.push\(\[1,\s?(?=")/g;
const STARTS_STREAMING = /^\s*(?:\(self\.__next_f[^\n]{0,60}?;\s*)?(?:self|window)\.[\w$]+\.push\(\[1,/;
/** Smaller objects are settings. */
const SHORTEST = 20;
/** A longer literal that is neither JSON nor assigned to a name is part of a program. */
const LONGEST_UNNAMED = 20_000;
/** How many times its own length may be scanned in a script, since objects that are not data are entered. */
const EFFORT = 4;

type Named = [name: string, data: Json];

/** The data that a page's scripts were given, by each one's id or variable. Nothing is run, and nothing is parsed twice. */
export class PageState {
  readonly #parsed = new Map<Element | undefined, Named[]>();

  constructor(private readonly scripts: Element[]) {}

  /** With `holding`, only that of the scripts which hold this text. A name that is taken gets a number: `data_2`. */
  read(holding = ''): DataRecord {
    const holders = this.scripts.filter((script) => mayHoldState(script) && ownText(script).includes(holding));
    const state: DataRecord = {};
    const counts = new Map<string, number>();
    // A stream is cut anywhere, so its scripts are read as one.
    for (const script of new Set(holders.map((one) => (isStreamed(one) ? undefined : one)))) {
      const found = this.#parsed.get(script) ?? (script ? dataIn(script) : streamsIn(this.scripts.filter(isStreamed)));
      this.#parsed.set(script, found);
      for (const [name, data] of found) {
        const count = (counts.get(name) ?? 0) + 1;
        counts.set(name, count);
        if (isSafeName(name)) state[count > 1 ? `${name}_${count}` : name] = data;
      }
    }
    return state;
  }
}

const mayHoldState = (script: Element) => !/ld\+json|html|template|importmap/i.test(attributeOf(script, 'type') ?? '');
const isStreamed = (script: Element) => STARTS_STREAMING.test(ownText(script).slice(0, 200));

function dataIn(script: Element): Named[] {
  const source = ownText(script);
  const id = attributeOf(script, 'id');
  const whole = /^\s*(?:<!--\s*)?[{[]/.test(source) && parseStrictly(source.replace(/^\s*<!--|-->\s*$/g, ''));
  if (id === '__NUXT_DATA__' || attributeOf(script, 'data-nuxt-data') !== undefined)
    return Array.isArray(whole) ? [[id || '__NUXT_DATA__', unflattened(whole)]] : [];
  const found: Named[] = whole ? [[id || 'json', whole]] : literalsIn(source, id || 'script');
  return HAS_CACHE.test(source) ? found.map(([name, data]) => [name, withCacheResolved(data)]) : found;
}

function streamsIn(scripts: Element[]): Named[] {
  const streams = new Map<string, string>();
  for (const source of scripts.map(ownText)) {
    const pushes = new RegExp(STREAMED);
    for (let push = pushes.exec(source); push; push = pushes.exec(source)) {
      const [name = '', start] = [push[1], pushes.lastIndex];
      pushes.lastIndex = endOfString(source, start);
      streams.set(name, `${streams.get(name) ?? ''}${parseStrictly(source.slice(start, pushes.lastIndex)) ?? ''}`);
    }
  }
  return [...streams].map(([name, stream]) => [name, flightRows(stream)]);
}

function literalsIn(source: string, unnamed: string): Named[] {
  const found: Named[] = [];
  const opening = new RegExp(OPENING);
  let effort = source.length * EFFORT;
  while (effort > 0 && opening.test(source)) {
    const start = opening.lastIndex;
    const end = endOf(source, start);
    effort -= (end < 0 ? source.length : end) - start;
    if (end - start < SHORTEST) continue;
    const name = NAME.exec(source.slice(Math.max(0, start - LONGEST_NAME), start))?.[1];
    const data = dataOf(source.slice(start, end), name !== undefined);
    if (typeof data !== 'object' || data === null) continue;
    found.push([name ?? unnamed, data]);
    if (source[start] !== '(') opening.lastIndex = end;
    else break;
  }
  return found;
}

/** Only the parser can tell where a function ends. */
function endOf(source: string, start: number): number {
  if (source[start] === '(') return source.length;
  PARSING.lastIndex = start;
  if (source[start] === 'J')
    return PARSING.test(source) ? afterBrackets(source, endOfString(source, PARSING.lastIndex)) : start;
  return source[start] === '"' || source[start] === "'" ? endOfString(source, start) : endOfValue(source, start);
}

const afterBrackets = (source: string, at: number) => at + (/^[\s)]*/.exec(source.slice(at, at + 20))?.[0].length ?? 0);

function dataOf(text: string, isNamed: boolean): Json | undefined {
  const json = /^(?:[[\s]*\{\s*)?"/.test(text) ? parseStrictly(text) : undefined;
  const value = json ?? (isNamed || text.length <= LONGEST_UNNAMED || text[0] === 'J' ? literalAt(text) : undefined);
  return typeof value === 'string' ? parseStrictly(value) : value;
}
