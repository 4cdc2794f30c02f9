// Parses the shipped types and templates ahead of time, which saves every command a fifth of a second.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { YamlFile } from '../dist/catalog/yaml-file.js';

/** Where text is due, `1.10` stands for those four characters, which JSON would lose. */
const isTypedAsJson = (value, path, written) =>
  typeof value === 'object'
    ? Object.entries(value ?? {}).every(([key, inner]) =>
        isTypedAsJson(inner, [...path, Array.isArray(value) ? +key : key], written),
      )
    : typeof value === 'string' || written.typed(path) === String(value);

const entries = ['schema', 'site-templates', 'fixtures/demo/site-templates'].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.yaml') && !name.startsWith('glossary'))
    .flatMap((name) => {
      const text = readFileSync(`${folder}/${name}`, 'utf8');
      const { written, mistakes } = new YamlFile(text);
      return written && mistakes.length === 0 && isTypedAsJson(written.data, [], written)
        ? [[text, JSON.stringify(written.data)]]
        : [];
    }),
);
writeFileSync('dist/definitions.json', JSON.stringify(entries));
