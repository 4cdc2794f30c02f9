import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { editorHint } from '../catalog/editor-hint.js';
import type { SemanticType } from '../definition/model.js';
import type { Json } from '../definition/record.js';
import type { LearnedTemplate } from '../learn/index.js';
import { toYaml } from '../learn/yaml-text.js';
import type { PageInput } from '../page/page.js';
import { UsageError } from '../support/errors.js';
import type { Asking } from './request.js';

/** The files to write, by absolute path. */
export type Files = Map<string, string | Uint8Array>;

export interface Draft {
  type: SemanticType;
  site: string;
  template: LearnedTemplate;
  /** The first says how the template asks for its page. */
  examples: { page: PageInput; asking: Asking; expect: Json }[];
  now: Date;
}

/** `FlightStop` is kept in `flight-stop`. */
const fileNameOf = (type: string): string => type.replace(/(?<=[a-z\d])(?=[A-Z])/g, '-').toLowerCase();

export const templateFileOf = (dir: string, type: string, site: string): string =>
  join(dir, 'site-templates', fileNameOf(type), `${site}.yaml`);

/** A template, and a copy of each page for its examples. */
export function templateFiles(file: string, { type, site, template, examples, now }: Draft): Files {
  const files: Files = new Map([[file, '']]);
  const saved = examples.map(({ page, asking, expect }, at) => {
    const isXml = /xml/.test(page.contentType ?? '') && !/html/.test(page.contentType ?? '');
    const name = `examples/${site}${at > 0 ? `-${at + 1}` : ''}.${isXml ? 'xml' : 'html'}`;
    files.set(join(dirname(file), name), page.body);
    // An encoding that only the header named would be lost with it.
    const reply = /charset/i.test(page.contentType ?? '') ? { file: name, contentType: page.contentType } : name;
    const args = Object.keys(asking.args).length > 0 ? asking.args : undefined;
    return { args, now: now.toISOString().replace(/\.\d+/, ''), replies: { [asking.address]: reply }, expect };
  });
  const { url, query, address = '' } = examples[0]?.asking ?? {};
  const { host } = new URL(address);
  const isReal = !host.endsWith('.invalid');
  const request = url
    ? { url, query: type.queries.length > 1 ? query?.name : undefined }
    : { hosts: isReal ? host : undefined };
  const advice =
    url && isReal ? '' : `# To answer queries, it needs the site's "url", with {{ }} around each argument.\n`;
  const { type: name, ...located } = template;
  return files.set(
    file,
    editorHint('template', file) + advice + toYaml({ type: name, ...request, ...located, examples: saved }),
  );
}

export function typeFile(dir: string, definition: { type: string }): Files {
  const file = join(dir, 'schema', `${fileNameOf(definition.type)}.yaml`);
  const note = '# Each value type is a guess from the examples.\n';
  return new Map([[file, editorHint('type', file) + note + toYaml(definition)]]);
}

/** Writes all of the files or, when one is there already and may not be replaced, none. */
export async function writeFiles(files: Files, dir: string, force: boolean): Promise<void> {
  const taken = [...files.keys()].find((file) => existsSync(file));
  if (taken && !force) throw alreadyThere(relative(dir, taken));
  for (const [file, content] of files) {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content, { flag: force ? 'w' : 'wx' });
  }
}

export const alreadyThere = (what: string): UsageError =>
  new UsageError(
    `${what} is already there, so nothing was written. Replace it with --force, or choose another --site.`,
  );
