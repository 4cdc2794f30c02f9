import type { SemanticType } from '../definition/model.js';
import { isRecord } from '../definition/record.js';
import { Reporter } from '../definition/reporter.js';
import type { KnownDefinitions } from '../definition/resolve/known-definitions.js';
import { checkAsk } from '../definition/resolve/references.js';
import { argumentsOf, resolveType } from '../definition/resolve/type.js';
import { typeShape, type WrittenFields, type WrittenType } from '../definition/shapes/type.js';
import { validate } from '../definition/validate.js';
import { checkApiNames } from './api-names.js';
import { type Catalog, surroundingsOf } from './catalog.js';
import type { DefinitionFile } from './folder.js';

interface TypeFile extends DefinitionFile {
  written: WrittenType;
}

/**
 * Resolves the types into the catalog, each after those that it contains.
 * Returns the names that broken files may have been meant to define.
 */
export function addTypes(catalog: Catalog, files: DefinitionFile[], anyReplaced: boolean): string[] {
  const readable: TypeFile[] = [];
  const lost: string[] = [];
  for (const file of files.toSorted((a, b) => Number(b.shipped) - Number(a.shipped))) {
    const written = file.yaml.written && validate(typeShape, file.yaml.written, file.yaml.reporter);
    if (written) readable.push({ ...file, written });
    else lost.push(...namesIn(file));
  }

  const resolved = new Map<TypeFile, SemanticType | 'itself'>();
  const around: KnownDefinitions = {
    ...surroundingsOf(catalog),
    typeNames: readable.map(({ written }) => written.type),
    // Of two with one name the first stands, and the other is reported.
    queries: new Map(
      readable
        .toReversed()
        .flatMap(({ written }) =>
          Object.entries(written.queries ?? {}).map(([name, query]) => [name, { args: argumentsOf(query) }]),
        ),
    ),
    type(name) {
      const file = readable.find(({ written }) => written.type === name);
      return file && resolve(file);
    },
  };

  function resolve(file: TypeFile): SemanticType | 'itself' {
    const known = resolved.get(file);
    if (known) return known;
    resolved.set(file, 'itself');
    for (const name of lost) file.yaml.reporter.lost.add(name);
    if (file.shipped && anyReplaced) dropUnanswerable(file.written.fields, file.written.type, around, catalog.notes);
    const type = resolveType(file.written, file.yaml.reporter, around);
    resolved.set(file, type);
    return type;
  }

  const placed = readable.map((file) => ({
    type: resolve(file) as SemanticType,
    shown: file.shown,
    reporter: file.yaml.reporter,
  }));
  checkApiNames(placed, catalog.values);
  for (const { type } of placed) if (!catalog.types.has(type.name)) catalog.types.set(type.name, type);
  return lost;
}

/** A shipped `ask` field goes when the user's own type no longer answers it. */
function dropUnanswerable(fields: WrittenFields, owner: string, around: KnownDefinitions, notes: string[]): void {
  for (const [name, field] of Object.entries(fields)) {
    if (typeof field === 'string') continue;
    if (field.fields) dropUnanswerable(field.fields, `${owner}.${name}`, around, notes);
    const trial = new Reporter();
    if (field.ask !== undefined) checkAsk(field.ask, field.with ?? {}, trial, around);
    if (trial.mistakes.length === 0) continue;
    notes.push(`The shipped field ${owner}.${name} is left out. ${trial.mistakes[0]?.message}`);
    delete fields[name];
  }
}

function namesIn({ name, yaml }: DefinitionFile): string[] {
  const data = yaml.written?.data;
  const declared = isRecord(data) ? [String(data.type), ...Object.keys(data.queries ?? {})] : [];
  const guessed = name.replace(/(?:^|[-_ ])(\w)/g, (_, letter: string) => letter.toUpperCase());
  return [...declared, guessed, name, `${name}s`];
}
