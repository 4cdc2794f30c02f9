import { type Convention, conventionOf } from './conventions.js';

/** What one class name tells. */
export interface ClassName {
  name: string;
  /** With its dot. */
  selector: string;
  convention: Convention | undefined;
  /** Its words; none for a utility, which says nothing of the content. */
  hints: string;
  /** Its part in the element's look; none when it marks a state or one item among its like. */
  look: string;
}

/** Names recur from page to page. Past this many, all are forgotten. */
const MOST_REMEMBERED = 50_000;
const LONGEST_NAME = 100;

const STATE =
  /^(?:is|has|js|ng|tag|category)-|(?:^|[-_])(?:odd|even|alt|alternate|first|last|active|selected|current|open|today|highlight(?:ed)?|featured)(?:[-_]?(?:row|item|child))?$|^row-?(?:odd|even|alt)$/i;

/** A word ends where a small letter meets a capital or a digit. */
const WORD = /[A-Z\d]*[a-z\u00c0-\u1fff\u3040-\ud7ff]+|[A-Z\d]+/g;

const known = new Map<string, ClassName>();

export function classNamesOf(classList: string): ClassName[] {
  const names: ClassName[] = [];
  for (const name of classList.split(/[\t\n\f]/.test(classList) ? /\s/ : ' ')) {
    if (name && name.length <= LONGEST_NAME) names.push(known.get(name) ?? learn(name));
  }
  return names;
}

/** `productPrice__was-2` gives `product price was 2`. */
export function wordsOfClass(name: string): string {
  if (/^[a-z]*$/.test(name)) return name;
  return name.match(WORD)?.join(' ').toLowerCase() ?? '';
}

function learn(slice: string): ClassName {
  if (known.size >= MOST_REMEMBERED) known.clear();
  // A slice of the page's text would keep all of that text in memory; this is a slice of a copy.
  const selector = `.${slice}`;
  const name = selector.slice(1);
  const convention = conventionOf(name);
  const isUtility = name.includes(':') || (convention !== undefined && /\d/.test(name));
  const look = STATE.test(name) ? '' : convention ? name : name.replace(/[-_]*\d+$/, '');
  const className = { name, selector, convention, hints: isUtility ? '' : wordsOfClass(name), look };
  known.set(name, className);
  return className;
}
