import { parse, type Selector, SelectorType } from 'css-what';

/** What one selector asks for, in names such as `#id`, `.class` and `tag`. */
export interface SelectorNames {
  tokens: Selector[];
  /** Of the element itself, the rarest kind last. */
  own: string[];
  /** Of its ancestors, the nearest first. */
  around: string[];
  /** The names are all that it asks, with one for each ancestor. */
  isPlain: boolean;
  specificity: number;
}

/** The names that some element of the page has. */
export interface PageNames {
  classes: { has(name: string): boolean };
  ids: { has(id: string): boolean };
}

const MOST_COMPOUNDS = 6;
const MOST_TOKENS = 40;
/** Other pseudo-classes are states that no element is in when the page has just loaded, or are costly to match. */
const STRUCTURAL = /^(?:not|is|where|(?:first|last|only|nth)-(?:child|of-type)|root|empty|link)$/;

/** Those of a list of selectors that could match an element of the page. A browser, too, drops a list that it cannot read. */
export function selectionsOf(list: string, names: PageNames): SelectorNames[] {
  let selectors: Selector[][];
  try {
    selectors = parse(list);
  } catch {
    return [];
  }
  return selectors.flatMap((tokens) => (tokens.length <= MOST_TOKENS && selectionOf(tokens, names)) || []);
}

function selectionOf(tokens: Selector[], { classes, ids }: PageNames): SelectorNames | undefined {
  let own: string[] = [];
  const around: string[] = [];
  let [isPlain, compounds] = [true, 1];
  for (const token of tokens) {
    const name = nameOf(token);
    if (name) {
      if ((name[0] === '.' && !classes.has(name.slice(1))) || (name[0] === '#' && !ids.has(name.slice(1))))
        return undefined;
      own.push(name);
    } else if (!isMatchable(token)) return undefined;
    else if (token.type === SelectorType.Descendant || token.type === SelectorType.Child) {
      isPlain &&= token.type === SelectorType.Descendant && own.length === 1;
      around.unshift(...own);
      own = [];
      compounds++;
    } else {
      // What a sibling is called says nothing of the ancestors.
      if (token.type === SelectorType.Adjacent) own = [];
      isPlain = false;
    }
  }
  if (own.length === 0 || compounds > MOST_COMPOUNDS) return undefined;
  if (own.length > 1) own.sort((a, b) => weightOf(a) - weightOf(b));
  return { tokens, own, around, isPlain: isPlain && own.at(-2)?.[0] !== '#', specificity: specificityOf(tokens) };
}

/** css-what reads `.a` and `#a` as attributes whose case depends on the quirks mode. */
function nameOf(token: Selector): string | undefined {
  if (token.type === SelectorType.Tag) return token.name.toLowerCase();
  if (token.type !== SelectorType.Attribute || token.ignoreCase !== 'quirks') return undefined;
  return (token.name === 'id' ? '#' : '.') + token.value;
}

function isMatchable(token: Selector): boolean {
  if (token.type !== SelectorType.Pseudo)
    return token.type !== SelectorType.PseudoElement && token.type !== SelectorType.Sibling;
  const inner = Array.isArray(token.data) ? token.data.flat() : [];
  return STRUCTURAL.test(token.name) && inner.length <= MOST_TOKENS && inner.every(isMatchable);
}

const weightOf = (name: string): number => (name[0] === '#' ? 10_000 : name[0] === '.' ? 100 : 1);

function specificityOf(tokens: Selector[]): number {
  let sum = 0;
  for (const token of tokens) {
    const name = nameOf(token);
    if (name) sum += weightOf(name);
    else if (token.type === SelectorType.Pseudo && Array.isArray(token.data))
      sum += token.name === 'where' ? 0 : Math.max(0, ...token.data.map(specificityOf));
    else if (token.type === SelectorType.Pseudo || token.type === SelectorType.Attribute) sum += weightOf('.');
  }
  return sum;
}
