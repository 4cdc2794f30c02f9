import { LRUCache } from 'lru-cache';
import type { SemanticType, SiteTemplate } from '../definition/model.js';
import { resolveTemplate } from '../definition/resolve/template.js';
import { resolveType } from '../definition/resolve/type.js';
import { templateShape } from '../definition/shapes/template.js';
import { typeShape } from '../definition/shapes/type.js';
import { Spot } from '../definition/spot.js';
import { validate } from '../definition/validate.js';
import { messageOf, UsageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';
import { type Catalog, isNamedAfter, surroundingsOf } from './catalog.js';

/** The site of a template that is given as an object. */
const INLINE_SITE = 'inline';

const resolvedObjects = new WeakMap<Catalog, LRUCache<string, object>>();

/** A type by its name, or from a definition in the YAML's shape. Throws a `UsageError`. */
export function typeOf(catalog: Catalog, type: string | object): SemanticType {
  if (typeof type === 'string') {
    const { types } = catalog;
    const found = types.get(type) ?? [...types.values()].find(({ name }) => isNamedAfter(type, name));
    if (found) return found;
    const hint = didYouMean(type, types.keys()) || ` The types are: ${[...types.keys()].join(', ')}.`;
    throw new UsageError(`There is no type "${type}".${hint}`, 'UNKNOWN_TYPE');
  }
  return resolveOnce(catalog, 'type', '', type, (spot) => {
    const written = validate(typeShape, { data: type }, spot);
    return written && resolveType(written, spot, surroundingsOf(catalog));
  });
}

/** A type's template by its site's name, or from an object in the YAML's shape. Throws a `UsageError`. */
export function templateOf(catalog: Catalog, type: SemanticType, site: string | object): SiteTemplate {
  if (typeof site === 'string') return namedTemplate(catalog, type, site);
  return resolveOnce(catalog, 'site', type.fingerprint, site, (spot) => {
    const written = validate(templateShape, { data: site }, spot);
    if (written?.type !== undefined && written.type !== type.name) {
      return spot.at('type').report(`The template is for ${written.type}, not for ${type.name}.`);
    }
    return written && resolveTemplate(written, { site: INLINE_SITE, type }, spot, surroundingsOf(catalog));
  });
}

function namedTemplate({ types, templates }: Catalog, type: SemanticType, site: string): SiteTemplate {
  if (types.get(type.name)?.fingerprint !== type.fingerprint) {
    const message = `The site "${site}" belongs to a type in the folder. With a type that is an object, give the template as an object too.`;
    throw new UsageError(message, 'UNKNOWN_SITE');
  }
  const candidates = templates.filter((template) => template.type.name === type.name);
  const found = candidates.find((template) => template.site === site);
  if (found) return found;
  const hint = didYouMean(
    site,
    candidates.map((template) => template.site),
  );
  throw new UsageError(`${type.name} has no site "${site}".${hint}`, 'UNKNOWN_SITE');
}

/** Objects are remembered by their content, since a caller may change one, or reuse a name for another. */
function resolveOnce<T extends object>(
  catalog: Catalog,
  what: string,
  scope: string,
  object: object,
  resolve: (spot: Spot) => T | undefined,
): T {
  const cache = resolvedObjects.get(catalog) ?? new LRUCache({ max: 500 });
  resolvedObjects.set(catalog, cache);
  const key = `${what} ${scope} ${contentOf(object, what)}`;
  const known = cache.get(key);
  if (known) return known as T;
  const spot = new Spot();
  const resolved = resolve(spot);
  const mistakes = spot.mistakes.filter(({ mild }) => !mild);
  if (!resolved || mistakes.length > 0) {
    const lines = mistakes.map(({ path, message }) => `${[what, ...path].join('.')}  ${message}`);
    throw new UsageError([...new Set(lines)].join('\n'), 'BAD_DEFINITION');
  }
  cache.set(key, resolved);
  return resolved;
}

function contentOf(object: object, what: string): string {
  try {
    return JSON.stringify(object);
  } catch (error) {
    throw new UsageError(`The ${what} must be plain data: ${messageOf(error).split('\n')[0]}.`, 'BAD_DEFINITION');
  }
}
