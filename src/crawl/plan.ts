// What a crawl was asked to do, checked.

import type { Catalog } from '../catalog/index.js';
import { templateOf } from '../catalog/index.js';
import type { SemanticType, SiteTemplate } from '../definition/model.js';
import { parseRate } from '../definition/spans.js';
import type { LearnedTemplate } from '../learn/index.js';
import { addressOf, type PageAddress } from '../outline/address.js';
import { UsageError } from '../support/errors.js';
import type { CrawlOptions } from './options.js';
import { digestOfJson } from './things.js';

export interface Plan {
  /** The same for the same command, whatever its limits, rate and output. */
  name: string;
  fingerprint: string;
  type: SemanticType;
  /** With the crawl's rate, and the start addresses among its hosts. */
  template: SiteTemplate;
  starts: PageAddress[];
  include: string[];
  exclude: string[];
  maxPages: number;
  /** The words by which an address may name the type. */
  words: string[];
  /** The template's type, with what a kind's pages taught for the fields that the template does not correct. */
  taught(fields: LearnedTemplate['fields']): SemanticType;
}

export function planOf(catalog: Catalog, type: SemanticType, urls: string | string[], options: CrawlOptions): Plan {
  const { site, rate, maxPages = Number.POSITIVE_INFINITY } = options;
  const own = templateOf(catalog, type, site ?? {});
  const starts = startsOf(urls);
  const [include, exclude] = [globsOf('include', options.include), globsOf('exclude', options.exclude)];
  if (!(maxPages >= 1 && (Number.isInteger(maxPages) || maxPages === Number.POSITIVE_INFINITY)))
    throw new UsageError('"maxPages" must be a whole number of 1 or more.');
  const stated = rate === undefined ? own.rate : parseRate(String(rate));
  if (rate !== undefined && !stated) throw new UsageError(`"${rate}" is not a rate. Write it as 5/s, 1/2s or 600/min.`);

  const hosts = [...new Set([...own.hosts, ...starts.map(({ url }) => new URL(url).host)])];
  const [foreign] = hosts.slice(own.hosts.length);
  if (foreign && own.hosts.length > 0 && (own.login || own.secrets.length > 0))
    throw new UsageError(`The template's login and secrets are not for "${foreign}". If they are, add it to "hosts".`);
  // A template may waive robots.txt for its own hosts only.
  const robots = own.robots || hosts.length > own.hosts.length;
  const isCorrected = (path: string) => {
    const [ours, theirs] = [type, own.type].map(({ fields }) => fields.find(({ name }) => name === path.split('.')[0]));
    return JSON.stringify(ours) !== JSON.stringify(theirs);
  };
  return {
    name: `${type.name} ${digestOfJson([starts.map(({ key }) => key).sort(), site && own.site, include, exclude])}`,
    fingerprint: own.fingerprint,
    type,
    template: { ...own, hosts, robots, rate: stated, examples: [] },
    starts,
    include,
    exclude,
    maxPages,
    words: [type.name, ...type.schemaOrg].flatMap(wordsFor),
    taught(learned) {
      const fields = Object.fromEntries(Object.entries(learned).filter(([path]) => !isCorrected(path)));
      return templateOf(catalog, own.type, { fields }).type;
    },
  };
}

function startsOf(urls: string | string[]): PageAddress[] {
  const starts = [urls].flat().map((url) => {
    const address = addressOf(String(url));
    // It would be written into the store, and into every record's address.
    if (URL.parse(String(url))?.password)
      throw new UsageError('An address must hold no password. Use a template with "secrets".');
    if (address) return address;
    throw new UsageError(
      `"${url}" is not an http or https address. A crawl starts at one, such as https://shop.example/.`,
    );
  });
  if (starts.length === 0) throw new UsageError('A crawl needs an address to start at.');
  return [...new Map(starts.map((start) => [start.key, start])).values()];
}

function globsOf(option: string, given: string | string[] = []): string[] {
  const globs = [given].flat();
  if (globs.every((glob) => typeof glob === 'string' && glob !== '')) return globs.toSorted();
  throw new UsageError(`"${option}" takes globs such as "/books/*", and none may be empty.`);
}

/** `JobPosting` gives job, jobs, posting and postings. */
function wordsFor(name: string): string[] {
  const words = name.match(/\p{Lu}?[\p{Ll}\d]+/gu)?.map((word) => word.toLowerCase()) ?? [];
  return words.flatMap((word) => [word, `${word}s`, `${word}es`, word.replace(/y$/, 'ies')]);
}
