// What a site shows when it finds nothing, learned by asking it for nonsense.
import type { DataRecord } from '../../definition/record.js';
import { NOTHING_FOUND } from '../../locate/text/wording.js';
import { argumentTextsOf } from '../../source/best.js';
import { fold } from '../../values/fold.js';
import type { AddGoal } from './goals.js';
import type { InspectedPage, NewSite } from './site.js';
import type { WayToAsk } from './ways.js';

/** Two, so that what changes from one such page to the next can be told from what stays. */
export const NONSENSE = ['zqxjvkwp', 'wvqzkxjh'];
const [SHORTEST_NOTICE, LONGEST_NOTICE] = [6, 60];

export interface NoResultPages {
  /** None, when the site answers with an error such as 404. */
  pages: InspectedPage[];
  /** A query would already know them for what they are. */
  isKnown: boolean;
}

export async function fetchNoResultPages(
  site: NewSite,
  way: WayToAsk,
  { query, args }: AddGoal,
): Promise<NoResultPages> {
  const nothing: NoResultPages = { pages: [], isKnown: true };
  const main = way.typed.find((name) => name in args);
  for (const word of main ? NONSENSE : []) {
    const { seen, result } = await site.run(way.draft, query, { ...args, [main ?? '']: word });
    if (!seen) break;
    nothing.pages.push(seen);
    nothing.isKnown &&= result.status === 'NOT_FOUND';
  }
  return nothing;
}

/** A text without what was asked, which a page may only be repeating. */
export function withoutEcho(text: string, args: DataRecord): string {
  const echoes = [...argumentTextsOf(args).map(fold), ...NONSENSE].filter(Boolean);
  return echoes.reduce((left, echo) => left.replaceAll(` ${echo} `, ' '), ` ${fold(text)} `).trim();
}

export function saysTheSame(a: InspectedPage, b: InspectedPage, args: DataRecord): boolean {
  const said = ({ texts }: InspectedPage) => `${texts.map(({ text }) => withoutEcho(text, args)).sort()}`;
  return said(a) === said(b);
}

/** A `notFound` condition: words that the site prints when it finds nothing, and on none of the pages where it `found`. */
export async function noticeOf(
  { pages }: NoResultPages,
  found: InspectedPage[],
  site: NewSite,
): Promise<string | undefined> {
  const echo = new RegExp(NONSENSE.join('|'), 'i');
  const lines = pages[0]?.texts.filter(({ isLink }) => !isLink).map(({ text }) => text) ?? [];
  const rank = (line: string) => 2 * Number(NOTHING_FOUND.test(line)) + Number(echo.test(line));
  // The markup may spell a sign as an entity, so the words between the signs are tried too.
  const notices = lines
    .toSorted((a, b) => rank(b) - rank(a))
    .flatMap((line) => line.split(echo).flatMap((part) => [part, ...part.split(/[^\w ,.:!?-]/)]))
    .map((part) => part.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '').slice(0, LONGEST_NOTICE))
    .filter((notice) => notice.length >= (/^[ -~]*$/.test(notice) ? SHORTEST_NOTICE : 3) && /\p{L}/u.test(notice));
  const conditions = [...new Set(notices)].slice(0, 200).map(conditionOf);
  const holding = async ({ page }: InspectedPage): Promise<boolean[]> => {
    const response = { ...page, status: 200, headers: {} };
    const evaluation = { expression: `[${conditions}]`, scope: {}, response, now: site.now, tables: {} };
    return (await site.parts.reader.run('evaluate', evaluation)) as boolean[];
  };
  if (conditions.length === 0) return undefined;
  const [empty, full] = [await Promise.all(pages.map(holding)), await Promise.all(found.map(holding))];
  return conditions.find((_, at) => empty.every((holds) => holds[at]) && !full.some((holds) => holds[at]));
}

/** The same for a search that sends its visitor on to what it `found`: whatever it shows by itself is not a thing's page. */
export function stayedAtSearch({ pages }: NoResultPages, found: InspectedPage): string | undefined {
  const [own, ...others] = [found, ...pages].map(({ page }) => page.url.split('?')[0]);
  const [search] = others;
  if (!search || search === own || others.some((other) => other !== search)) return undefined;
  return `$substringBefore(response.url, "?") = ${JSON.stringify(search)}`;
}

/** "0 results" must not be found in "10 results". */
function conditionOf(notice: string): string {
  const pattern = `/[^\\d.,]${notice.replace(/[^\p{L}\p{N} ]/gu, '.')}/`;
  return `$contains(response.text, ${/^\d/.test(notice) ? pattern : JSON.stringify(notice)})`;
}
