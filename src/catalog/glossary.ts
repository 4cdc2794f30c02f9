import type * as z from 'zod';
import type { Glossary } from '../definition/model.js';
import { isRecord, own } from '../definition/record.js';
import type { Reporter } from '../definition/reporter.js';
import { meaningsShape, wordsShape } from '../definition/shapes/glossary.js';
import { listOf } from '../definition/shapes/parts.js';
import { validate } from '../definition/validate.js';
import { glossaryLanguage, shippedGlossary } from '../locate/text/glossary.js';
import { didYouMean } from '../support/suggest.js';
import type { DefinitionFile } from './folder.js';

/** What the files of a user's `schema/glossary/` add to the shipped glossary, or undefined when they add nothing. */
export function glossaryOf(files: DefinitionFile[]): Glossary | undefined {
  if (files.length === 0) return undefined;
  const glossary: Glossary = { meanings: {}, words: {} };
  const known = meaningsKnown(files);
  for (const file of files) {
    const language = languageOf(file);
    if (file.name.toLowerCase() === 'meanings') addMeanings(glossary, file, known);
    else if (language) addWords(glossary, language, file, known);
    else
      file.yaml.reporter.report(`A glossary file is named for a language's code, as "fi.yaml" is, or "meanings.yaml".`);
  }
  return Object.keys({ ...glossary.meanings, ...glossary.words }).length > 0 ? glossary : undefined;
}

/** A field finds a meaning by its English words, so those make one exist. Undefined when their file is broken. */
function meaningsKnown(files: DefinitionFile[]): Set<string> | undefined {
  const english = files
    .filter((file) => languageOf(file) === 'en')
    .map(({ yaml: { written } }) => written && (written.data ?? {}));
  if (!english.every(isRecord)) return undefined;
  return new Set([shippedGlossary().meanings, ...english].flatMap(Object.keys));
}

/** A region or a script is ignored: the words of `pt-BR.yaml` are Portuguese. */
function languageOf({ name }: DefinitionFile): string | undefined {
  const [, code] = /^([a-z]{2,3})(?:[-_][a-z\d]{2,4})*$/i.exec(name) ?? [];
  return code && glossaryLanguage(new Intl.Locale(code).language);
}

function addMeanings({ meanings }: Glossary, file: DefinitionFile, known?: Set<string>): void {
  for (const [id, { kind, properties, names }] of entriesOf(file, meaningsShape, 'price: { kind: price }', known))
    meanings[id] = { kind, properties: listOf(properties), names: listOf(names) };
}

function addWords({ words }: Glossary, language: string, file: DefinitionFile, known?: Set<string>): void {
  for (const [id, written] of entriesOf(file, wordsShape, 'price: [Price, Cost]', known)) {
    const labels = listOf(written).map((label) => label.trim());
    for (const [index, label] of labels.entries())
      checkLabel(label, Array.isArray(written), file.yaml.reporter.at(id, index));
    const entries = words[language] ?? {};
    entries[id] = [...(own(entries, id) ?? []), ...labels];
    words[language] = entries;
  }
}

function entriesOf<T>(
  { yaml: { written, reporter } }: DefinitionFile,
  shape: z.ZodType<Record<string, T>>,
  example: string,
  known: Set<string> | undefined,
): [string, T][] {
  if (!written || written.data === null) return [];
  if (!isRecord(written.data)) {
    reporter.report(`A glossary file has a line for each meaning, such as "${example}".`);
    return [];
  }
  const entries = Object.entries(validate(shape, written, reporter) ?? {});
  for (const [id] of entries) {
    if (!known || known.has(id)) continue;
    const advice = `${didYouMean(id, known)} A new meaning needs its English labels in "en.yaml".`;
    reporter.at(id).report(`The glossary has no meaning "${id}".${advice}`, 'key');
  }
  return entries;
}

/** Outside a list, YAML reads "Price, Cost" as one text. It never splits at the other separators. */
function checkLabel(label: string, inList: boolean, reporter: Reporter): void {
  if (!/[\p{L}\p{N}]/u.test(label)) reporter.report(`A label needs a letter or a digit, and "${label}" has none.`);
  else if (/^\/.+\/$/s.test(label))
    reporter.report(`The glossary takes no patterns. Put ${label} in a field's "label".`);
  else if (/[;；，、،]/.test(label) || (!inList && label.includes(',')))
    reporter.report(`"${label}" would be one label. Put several in brackets, with "," between them: [Price, Cost].`);
}
