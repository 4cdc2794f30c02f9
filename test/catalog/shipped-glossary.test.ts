import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadCatalog } from '../../src/catalog/index.js';
import type { Glossary } from '../../src/definition/model.js';
import { fieldsIn } from '../../src/locate/context.js';
import { Dictionary } from '../../src/locate/text/glossary.js';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { createValueTypes } from '../../src/values/index.js';

const glossary: Glossary = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'dist/glossary.json'), 'utf8'));
const dictionary = new Dictionary([glossary]);
const meanings = Object.keys(glossary.meanings);
const languagesOf = (id: string) => dictionary.languages.filter((language) => dictionary.wordsFor(id, language).length);

it('has at least 300 meanings that are each in 15 languages or more, in several scripts', () => {
  const wellCovered = meanings
    .map(languagesOf)
    .filter((all) => all.length >= 15 && ['en', 'ru', 'zh', 'ja', 'ko'].every((language) => all.includes(language)));
  expect(wellCovered.length).toBeGreaterThanOrEqual(300);
});

it('holds only lists of text, for meanings that it defines', () => {
  const wrong = Object.entries(glossary.words).flatMap(([language, entries]) =>
    Object.entries(entries)
      .filter(([id, words]) => !meanings.includes(id) || !words.every((word) => typeof word === 'string' && word))
      .map(([id]) => `${language} ${id}`),
  );
  expect(wrong).toEqual([]);
});

it('has none of its translations repeated in a shipped type', async () => {
  const { types } = await loadCatalog({ values: createValueTypes([]) });
  const repeated = [...types.values()].flatMap((type) =>
    fieldsIn(type.fields).flatMap(({ name, labels }) =>
      labels.filter((label) => isTranslation(label, labels)).map((label) => `${type.name}.${name}: ${label}`),
    ),
  );
  expect(repeated).toEqual([]);
});

/** Whether the glossary supplies a label for a field's other labels, and in no English word. */
function isTranslation(label: string, labels: string[]): boolean {
  const ids = labels.filter((other) => other !== label).flatMap((other) => dictionary.meaningsOfLabel(other));
  const languages = dictionary.languages.filter((language) =>
    ids.some((id) => dictionary.wordsFor(id, language).some((word) => word.toLowerCase() === label.toLowerCase())),
  );
  return languages.length > 0 && !languages.includes('en');
}
