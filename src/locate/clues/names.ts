import { type AnyNode, type Element, isTag } from 'domhandler';

// What a page's author called things: the words in classes, ids and the like. They often outlive a redesign.

const NAMING_ATTRIBUTES =
  /^(?:class|id|itemprop|property|name|data-(?:test|qa|cy|field|role|component|automation)[a-z-]*)$/;

/** Words of layout and style, which say nothing of what an element holds. */
const EMPTY_WORDS = new Set(
  `active align auto base block body bold border bottom box center clear clearfix col column columns comp component
  container content css dark default desktop div element even false first flex font full gap gray grey grid group has
  hidden hover inline inner item items justify large last layout leading left light line link list main margin medium
  mobile module none normal odd outer padding page primary print relative right root row section secondary semibold size
  small span start style styled styles text the top true type typography undefined value visible white widget width with wrap wrapper`.split(
    /\s+/,
  ),
);

/** So many ancestors may lend a value their names. */
const REACH = 3;

/** The words of a name such as `productPrice_x9` or of a label, in the singular and without those that say nothing. */
export function keywordsOfName(name: string): string[] {
  const parts = name.replace(/(\p{Ll})(\p{Lu}\p{Ll})/gu, '$1 $2').split(/[^\p{L}\p{N}]+/u);
  return parts
    .filter((part) => part.length > 2 && !looksGenerated(part))
    .map((part) => part.toLowerCase().replace(/\d+$/, ''))
    .filter((word) => word.length > 2 && !EMPTY_WORDS.has(word))
    .map((word) => word.replace(/(?<=.{3}[^s])s$/, ''));
}

/** A build tool's hash or a record's number: it will not be there on the next page, or after the next release. */
export function looksGenerated(part: string): boolean {
  if (/\d{3}|\d\p{L}.*\d|\p{L}\d+\p{L}{2}|^\d+\p{L}{3}/u.test(part)) return true;
  const humps = part.match(/\p{Ll}\p{Lu}/gu)?.length ?? 0;
  return (
    part.length >= 5 &&
    (!/[aeiouy]|[^\0-~]/i.test(part) ||
      (humps >= 2 && part.length < humps * 3.5 + 1) ||
      (part.length <= 7 && /^[a-z][A-Z]|[a-z][A-Z]{2}[a-z]|[a-z]{3}[A-Z][a-z]?$/.test(part)))
  );
}

/** A class that a style framework or a build tool gave out: it says how an element looks, or nothing at all. */
export function isStyling(name: string): boolean {
  return /[:[/]|^(?:css|sc|jsx|svelte|emotion|ng|bg|font|border|[mp][trblxy]?|[wh]|gap|flex|grid|col|leading|tracking|rounded|shadow|justify|overflow|max|min|pull|float|[dz])-|^text-(?:\d?x[sl]|sm|md|lg|base|left|right|center|[a-z]+-\d+)$/.test(
    name,
  );
}

const ownWords = new WeakMap<Element, string[]>();

function wordsOn(element: Element): string[] {
  let words = ownWords.get(element);
  if (!words) {
    const names = Object.entries(element.attribs).filter(
      ([name, value]) => NAMING_ATTRIBUTES.test(name) && (name === 'class' || /^[\w:. -]{3,60}$/.test(value)),
    );
    words = names
      .flatMap(([, value]) => value.split(/\s+/))
      .filter((name) => !isStyling(name))
      .flatMap(keywordsOfName);
    ownWords.set(element, words);
  }
  return words;
}

/** The words on an element and on its nearest ancestors, each with how many levels up it first stands. */
export function namesAround(element: Element): Map<string, number> {
  const names = new Map<string, number>();
  let node: AnyNode | null = element;
  for (let level = 0; node && isTag(node) && node.name !== 'body' && level <= REACH; level++, node = node.parent) {
    for (const word of wordsOn(node)) if (!names.has(word)) names.set(word, level);
  }
  return names;
}

/** From 0 to 1: how many of the words stand on or near an element. The first word is the most telling. */
export function nameMatch(element: Element, words: string[]): number {
  if (words.length === 0) return 0;
  const names = namesAround(element);
  let [found, all] = [0, 0];
  for (const [rank, word] of words.entries()) {
    const level = names.get(word);
    all += 1 / (rank + 1);
    if (level !== undefined) found += 0.85 ** level / (rank + 1);
  }
  return found / all;
}
