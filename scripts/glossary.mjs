// Joins the shipped glossary's files into one that loads in a few milliseconds. As YAML they take most of a second.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';

const folder = new URL('../schema/glossary/', import.meta.url);
const files = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
const { meanings, ...words } = Object.fromEntries(
  files.map((name) => [name.replace('.yaml', ''), parse(readFileSync(new URL(name, folder), 'utf8'))]),
);
writeFileSync(new URL('../dist/glossary.json', import.meta.url), JSON.stringify({ meanings, words }));
