import { basename, dirname, extname, join } from 'node:path';
import { editorHint } from '../catalog/editor-hint.js';
import type { SemanticType } from '../definition/model.js';
import type { Json } from '../definition/record.js';
import type { LearnedTemplate } from '../learn/index.js';
import { toYaml } from '../learn/yaml-text.js';
import { sniff } from '../page/formats/sniff.js';
import type { PageInput } from '../page/page.js';
import { UsageError } from '../support/errors.js';
import type { LearnedRequest } from './request.js';

/** The files to write, by absolute path. */
export type Files = Map<string, string | Uint8Array>;

export interface TemplateToWrite {
  type: SemanticType;
  site: string;
  template: LearnedTemplate;
  /** The first says how the template asks for its page. */
  examples: { page: PageInput; asking: LearnedRequest; expect: Json }[];
  now: Date;
}

/** `FlightStop` is kept in `flight-stop`. */
const fileNameOf = (type: string): string => type.replace(/(?<=[a-z\d])(?=[A-Z])/g, '-').toLowerCase();

export const templateFileOf = (dir: string, type: string, site: string): string =>
  join(dir, 'site-templates', fileNameOf(type), `${site}.yaml`);

/** How an example names its page, which is kept in the file `name`: as the reply to its query, or else by itself. */
export function exampleKeys(name: string, page: Omit<PageInput, 'body'>, { query, args, address }: LearnedRequest) {
  // An encoding that only the header named would be lost with it.
  const how = /charset/i.test(page.contentType ?? '') ? { contentType: page.contentType } : undefined;
  if (!query || !address) return { page: how || address ? { file: name, ...how, url: address } : name };
  return {
    args: Object.keys(args).length > 0 ? args : undefined,
    replies: { [address]: how ? { file: name, ...how } : name },
  };
}

/** Where the copy of a site's page is kept, from the template's folder. */
export function exampleFileOf(site: string, at: number, { body, contentType = '' }: PageInput): string {
  const isXml = /xml/.test(contentType) && !/html/.test(contentType);
  const extension = { pdf: 'pdf', mime: 'mhtml', text: '', other: '' }[sniff(body)] || (isXml ? 'xml' : 'html');
  return `examples/${site}${at > 0 ? `-${at + 1}` : ''}.${extension}`;
}

export const isoTimeOf = (now: Date): string => now.toISOString().replace(/\.\d+/, '');

/** The keys that say how a template gets its page, or else which host it reads. */
export function requestKeys({ url, query, address }: LearnedRequest, { queries }: SemanticType) {
  if (url) return { url, query: queries.length > 1 ? query?.name : undefined };
  return { hosts: address && new URL(address).host };
}

export const NEEDS_URL = `# To answer queries, it needs the site's "url", with {{ }} around each argument.\n`;

/** A template, and a copy of each page for its examples. */
export function templateFiles(file: string, { type, site, template, examples, now }: TemplateToWrite): Files {
  const files: Files = new Map([[file, '']]);
  const saved = examples.map(({ page, asking, expect }, at) => {
    const name = exampleFileOf(site, at, page);
    files.set(join(dirname(file), name), page.body);
    return { ...exampleKeys(name, page, asking), now: isoTimeOf(now), expect };
  });
  const asking = examples[0]?.asking ?? { args: {} };
  const advice = asking.url ? '' : NEEDS_URL;
  const { type: name, fields, ...located } = template;
  const rules = Object.keys(fields).length > 0 ? { fields } : {};
  const text = toYaml({ type: name, ...requestKeys(asking, type), ...located, ...rules, examples: saved });
  return files.set(file, editorHint('template', file) + advice + text);
}

export const typeFileOf = (dir: string, type: string): string => join(dir, 'schema', `${fileNameOf(type)}.yaml`);

export function typeFile(
  dir: string,
  definition: { type: string },
  note = 'Each value type is a guess from the examples.',
): Files {
  const file = typeFileOf(dir, definition.type);
  return new Map([[file, `${editorHint('type', file)}# ${note}\n${toYaml(definition)}`]]);
}

/** A name for the site of a page, from its address or its file's name. */
export function siteNameOf(source: string): string {
  const host = URL.parse(source)?.hostname.replace(/^www\./, '');
  const name = (host || basename(source, extname(source))).toLowerCase();
  return name.replace(/[^a-z\d]+/g, '-').replace(/^-|-$/g, '') || 'site';
}

/** A site's name becomes a file's. */
export function checkSiteName(site: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(site)) return site;
  throw new UsageError(`"${site}" cannot name a site: use letters, digits, "-", "_" and ".".`);
}

export const contentTypeOf = (file: string): string | undefined =>
  /^\.(?:xml|rss|atom)$/i.test(extname(file)) ? 'application/xml' : undefined;
