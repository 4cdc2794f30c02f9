import { createRequire } from 'node:module';
import { PRODUCT } from './steps/headers.js';

/** What a robots.txt says to us. */
export interface RobotsRules {
  allows(url: URL): boolean;
  /** In seconds. */
  crawlDelay: number;
}

interface Parsed {
  isAllowed(url: string, product: string): boolean | undefined;
  getSitemaps(): string[];
  getCrawlDelay(product: string): number | undefined;
}

// The package's own declarations do not describe its CommonJS export.
const parse: (url: string, text: string) => Parsed = createRequire(import.meta.url)('robots-parser');

const AGENT = /^\s*user-agent\s*:/i;
const DELAY = /^\s*crawl-delay\s*:/i;
const RULE_OR_BLANK = /^\s*(?:(?:dis)?allow\s*:|$)/i;

/**
 * The parser ends a group's `User-agent` lines at any other line, where RFC 9309 ends them only at a rule, so it is not
 * shown the others. A `Crawl-delay` with a blank line after it is taken as its author meant it: as a group's only rule.
 */
export function parseRules(origin: string, text: string): RobotsRules {
  const lines = unescapeUnreserved(text)
    .split(/\r\n?|\n/)
    .filter((line) => [AGENT, DELAY, RULE_OR_BLANK].some((known) => known.test(line)));
  const joined = lines.filter((line, index) => !(DELAY.test(line) && AGENT.test(lines[index + 1] ?? '')));
  const withDelays = parse(origin, lines.join('\n'));
  const rules = joined.length === lines.length ? withDelays : parse(origin, joined.join('\n'));
  return {
    allows: ({ pathname, search }) => rules.isAllowed(origin + comparable(pathname + search), PRODUCT) === true,
    crawlDelay: withDelays.getCrawlDelay(PRODUCT) ?? 0,
  };
}

export const sitemapsIn = (text: string): string[] => parse('/robots.txt', text).getSitemaps();

/** The parser escapes its rules with `encodeURI`, which takes in characters that a URL leaves alone. */
const comparable = (path: string): string => unescapeUnreserved(path).replace(/[[\]|^`{}\\]/g, encodeURIComponent);

/** `/%62az` and `/baz` are one path, which the parser does not know. */
const unescapeUnreserved = (text: string): string =>
  text.replace(/%([0-7][0-9a-f])/gi, (escaped, hex) => {
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : escaped;
  });
