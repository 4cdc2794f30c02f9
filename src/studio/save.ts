import { lstatSync } from 'node:fs';
import { mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, sep } from 'node:path';
import { replayExample } from '../authoring/check/examples.js';
import type { Files } from '../authoring/files.js';
import { writeFiles } from '../authoring/write.js';
import type { Catalog, Pending } from '../catalog/index.js';
import type { Example, SiteTemplate } from '../definition/model.js';
import { queryOf } from '../graphql/examples.js';
import type { Parts } from '../parts.js';
import { UsageError } from '../support/errors.js';
import { isInternalName, isPrivateHost } from '../web/addresses.js';
import { hashOf } from './pages.js';
import type { Calls, DraftState, Saved, StudioQuestion } from './protocol.js';
import { previewTableOf, type StudioContext } from './read-page.js';
import { pendingOf, study } from './study.js';

const FOLDERS = ['schema', 'site-templates'];

/** Writes a draft into the user's folder and serves it at once, if its files load and its examples replay. */
export async function save(
  input: Parameters<Calls['save']>[0],
  studio: StudioContext,
): Promise<ReturnType<Calls['save']>> {
  const { parts } = studio;
  const { draft, agreed, removesOld } = input;
  const studied = await study(input, studio);
  const { problems, site, files, old, examples, request, pages, catalog } = studied;
  if (!catalog) throw new UsageError(`Nothing was saved. ${problems.join('\n')}`);
  const removed = removesOld ? old : [];
  const pending = pendingOf(studied, input);
  await checkInside(pending, parts.dir);
  const template = catalog.templates.find((other) => other.type.name === draft.type && other.site === site);
  if (!template)
    throw new UsageError(`Nothing was saved, since "${site}" would not be loaded as a site of ${draft.type}.`);

  const replays = await replayAll(template, files, catalog, parts);
  const first = examples?.indexes.get(pages[0]?.id ?? '') ?? 0;
  const questions: StudioQuestion[] = [];
  for (const [at, { failures }] of replays.entries()) {
    const text = `Example ${at + 1} fails, as it would in "semole check": ${failures.join(' ')}`;
    if (failures.length === 0) continue;
    if (at === first && pages[0] && pages[0].example === undefined) throw new UsageError(`Nothing was saved. ${text}`);
    questions.push({ id: text, text });
  }
  const shipped = parts.catalog.templates.find(
    (other) => other.type.name === draft.type && other.site === site && !other.file?.startsWith(parts.dir + sep),
  );
  if (shipped) questions.push({ id: 'shipped', text: `This replaces the shipped template "${site}".` });
  const { changes, conflicts } = await compareWithDisk(pending, input, parts.dir);
  questions.push(...conflicts);
  if (questions.some(({ id }) => !agreed.includes(id))) return { questions };

  await writeFiles(changes, parts, true);
  await parts.reload();
  const name = (file: string) => relative(parts.dir, file);
  const written = {
    ...input.written,
    ...Object.fromEntries([...files].map(([file, content]) => [name(file), hashOf(content)])),
  };
  for (const file of removed) delete written[name(file)];
  return {
    written,
    files: [...changes.keys()].filter((file) => files.has(file)).map(name),
    removed: removed.map(name),
    records: previewTableOf(replays[first]?.records ?? [], template.type.fields, parts.values),
    ...wayToAsk(template, template.examples[first], request?.asking?.address, draft.list, parts),
  };
}

/** The files that differ from the disk, and a question for each one there that the draft has not seen as it is now. */
async function compareWithDisk(pending: Pending, { draft, written }: DraftState, dir: string) {
  const changes = new Map(pending);
  const conflicts: StudioQuestion[] = [];
  for (const [file, content] of pending) {
    const name = relative(dir, file);
    const now = await readFile(file).then(hashOf, () => undefined);
    const opened = [draft.savedType, draft.savedTemplate].find((saved) => saved?.file === name);
    const seen = written[name] ?? opened?.hash ?? undefined;
    if (now === (content === null ? undefined : hashOf(content))) changes.delete(file);
    else if (now !== undefined && now !== seen && now !== opened?.hash) {
      const text = seen
        ? `${name} has changed on disk since the studio last read or wrote it.`
        : `${name} is there already.`;
      conflicts.push({
        id: `${name} ${now}`,
        text: `${text} Saving ${content === null ? 'removes' : 'replaces'} it.`,
        isStale: content !== null && /\.ya?ml$/i.test(name),
      });
    }
  }
  return { changes, conflicts };
}

/** Replays each example as `semole check` will, with a scratch copy of the pages that are not written yet. */
async function replayAll(template: SiteTemplate, files: Files, catalog: Catalog, parts: Parts) {
  const folder = await mkdtemp(join(tmpdir(), 'semole-'));
  const standIn = <Reply extends { file: string }>(reply: Reply) =>
    files.has(reply.file) ? { ...reply, file: join(folder, basename(reply.file)) } : reply;
  try {
    for (const [file, content] of files) await writeFile(join(folder, basename(file)), content);
    const results = [];
    for (const { page, replies, ...example } of template.examples) {
      const copies = Object.fromEntries(Object.entries(replies).map(([address, reply]) => [address, standIn(reply)]));
      const result = replayExample(
        template,
        { ...example, page: page && standIn(page), replies: copies },
        { ...parts, catalog },
      );
      results.push(
        await result.catch((error) =>
          error?.code === 'ENOENT' ? { failures: [error.message as string], records: [] } : Promise.reject(error),
        ),
      );
    }
    return results;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** A query that reaches the real page. `read` reaches no private address, so there the template needs a url of its own. */
function wayToAsk(
  template: SiteTemplate,
  first: Example | undefined,
  address: string | undefined,
  list: boolean,
  { catalog, values }: Parts,
): Pick<Saved, 'query' | 'advice'> {
  const { type, site, examples, queries } = template;
  const hasRivals = catalog.templates.filter((other) => other.type.name === type.name).length > 1;
  const only = hasRivals ? { sites: [site] } : undefined;
  const example = [first, ...examples].find((one) => one?.query && !one.status);
  if (example) return { query: queryOf(type, example.query, { ...example.args, ...only }, values) };
  if (queries.length > 0) return { advice: `It serves ${queries.join(' and ')}, but has no example of the arguments.` };
  const host = URL.parse(address ?? '')?.hostname;
  const isPrivate = host !== undefined && (isPrivateHost(host) || isInternalName(host));
  if (address && !list && !isPrivate) return { query: queryOf(type, undefined, { url: address, ...only }, values) };
  const cause = isPrivate ? `The API reads a private address such as ${host} only through a template's url. ` : '';
  const command = `semole extract ${type.name} PAGE --site ${site}${list ? ' --list' : ''}`;
  return {
    advice: `${cause}To query it, give the url of the real page and save again. Until then, "${command}" reads pages with it.`,
  };
}

/** No name, and no link inside the definition folders, may lead a write out of them. */
export async function checkInside(files: Pending, dir: string): Promise<void> {
  const allowed = await Promise.all(
    FOLDERS.map((folder) => realpath(join(dir, folder)).catch(async () => join(await realpath(dir), folder))),
  );
  for (const file of files.keys()) {
    let nearest = file;
    while (!exists(nearest)) nearest = dirname(nearest);
    const real = join(await realpath(nearest).catch(() => sep), relative(nearest, file));
    if (allowed.some((folder) => real.startsWith(folder + sep))) continue;
    throw new UsageError(
      `${relative(dir, file)} is outside ${FOLDERS.join('/ and ')}/, so nothing was written.`,
      'FORBIDDEN',
    );
  }
}

/** A link that leads nowhere counts. */
function exists(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}
