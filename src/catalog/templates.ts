import type { SemanticType, SiteTemplate } from '../definition/model.js';
import { isRecord } from '../definition/record.js';
import type { KnownDefinitions } from '../definition/resolve/known-definitions.js';
import { resolveTemplate } from '../definition/resolve/template.js';
import { templateShape, type WrittenTemplate } from '../definition/shapes/template.js';
import { validate } from '../definition/validate.js';
import { type Catalog, isNamedAfter, surroundingsOf } from './catalog.js';
import type { DefinitionFile } from './folder.js';

interface Placed {
  template: SiteTemplate;
  file: DefinitionFile;
}

/** Resolves the templates into the catalog. `replaced` holds the shipped file behind each of the user's. */
export function addTemplates(
  catalog: Catalog,
  files: DefinitionFile[],
  replaced: Map<DefinitionFile, DefinitionFile>,
): void {
  const around = surroundingsOf(catalog);
  const placed = new Map<string, Placed>();
  for (const file of files.toSorted((a, b) => Number(b.shipped) - Number(a.shipped))) {
    const template = switched(file, replaced.get(file), catalog, around) ?? templateIn(file, catalog, around);
    if (!template) continue;
    const key = `${template.type.name}/${template.site}`;
    const twin = placed.get(key)?.file;
    if (twin && !twin.shipped)
      file.yaml.reporter.report(`${twin.shown} is already the site "${file.name}" of ${template.type.name}.`);
    placed.set(key, { template, file });
  }
  const usable = [...placed.values()].filter(
    ({ file }) => !file.shipped || !file.yaml.mistakes.some(({ mild }) => !mild),
  );
  checkSelfAsking(usable.filter(({ template }) => template.enabled));
  catalog.templates.push(...usable.map(({ template }) => template));
}

/** A file that holds only `enabled` turns the shipped template of its name on or off. */
function switched(
  file: DefinitionFile,
  shipped: DefinitionFile | undefined,
  catalog: Catalog,
  around: KnownDefinitions,
) {
  const data = file.yaml.written?.data;
  if (!shipped || !isRecord(data) || typeof data.enabled !== 'boolean') return undefined;
  if (Object.keys(data).some((key) => key !== 'enabled' && key !== 'type')) return undefined;
  const template = templateIn(shipped, catalog, around);
  return template && shipped.yaml.mistakes.length === 0 ? { ...template, enabled: data.enabled } : undefined;
}

function templateIn(file: DefinitionFile, catalog: Catalog, around: KnownDefinitions): SiteTemplate | undefined {
  const { reporter } = file.yaml;
  const written = file.yaml.written && validate(templateShape, file.yaml.written, reporter);
  const type = written && typeOfTemplate(written, file, catalog);
  if (!written || !type) return undefined;
  const readsPages = written.fields ?? written.items ?? written.examples;
  const servesExtract =
    (written.data ?? written.locale ?? written.timezone ?? written.render ?? written.images) !== undefined;
  if (written.url === undefined && !readsPages && written.enabled !== false && !reporter.lost.has('url')) {
    reporter.report('The template needs "url".', 'key', servesExtract);
  }
  return resolveTemplate(written, { site: file.name, type, file: file.path }, reporter, around);
}

function typeOfTemplate(
  { type: name }: WrittenTemplate,
  { group, yaml }: DefinitionFile,
  { types }: Catalog,
): SemanticType | undefined {
  if (name !== undefined)
    return types.get(name) ?? yaml.reporter.at('type').unknown(`There is no type "${name}".`, name, types.keys());
  const type = [...types.values()].find((candidate) => isNamedAfter(group, candidate.name));
  if (type || yaml.reporter.lost.has('type') || yaml.reporter.lost.has(group)) return type;
  return yaml.reporter.report('The template needs "type".', 'key');
}

/** A query that asks itself, through any number of others, would wait for its own answer. */
function checkSelfAsking(placed: Placed[]): void {
  const asked = (query: string) =>
    placed.flatMap(({ template }) =>
      template.queries.includes(query) ? template.lets.flatMap((one) => (one.kind === 'ask' ? one.ask : [])) : [],
    );

  function wayTo(goals: string[], query: string, seen: Set<string>): string[] | undefined {
    if (goals.includes(query)) return [query];
    seen.add(query);
    for (const next of asked(query)) {
      const way = seen.has(next) ? undefined : wayTo(goals, next, seen);
      if (way) return [query, ...way];
    }
    return undefined;
  }

  for (const { template, file } of placed) {
    for (const one of template.lets) {
      const way = one.kind === 'ask' ? wayTo(template.queries, one.ask, new Set()) : undefined;
      if (!way) continue;
      const hint = template.queries.length > 1 ? ' Name the queries that this template serves under "query".' : '';
      const circle = [way.at(-1), ...way].join(' → ');
      file.yaml.reporter
        .at('let', one.name, 'ask')
        .report(`The query "${way.at(-1)}" would ask itself: ${circle}.${hint}`);
    }
  }
}
