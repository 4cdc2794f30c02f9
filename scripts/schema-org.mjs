// Reduces schema.org's vocabulary, 5 MB as it is published, to the names of its types and properties and how they relate.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const quads = readFileSync(createRequire(import.meta.url).resolve('@vocabulary/schema/schema.nq'), 'utf8');
const terms = new Map();
for (const [, subject, predicate, object] of quads.matchAll(
  /^<http:\/\/schema\.org\/(\w+)> <\S*[/#](\w+)> <(\S+)>/gm,
)) {
  const term = terms.get(subject) ?? {};
  term[predicate] = [...(term[predicate] ?? []), object.replace('http://schema.org/', '')];
  terms.set(subject, term);
}

const named = (kind) => [...terms].filter(([, { type = [] }]) => type.some((each) => each.endsWith(kind)));
const properties = named('#Property').filter(([, { supersededBy }]) => !supersededBy);
const types = named('#Class').map(([name, { subClassOf = [] }]) => {
  const members = [...terms].filter(([, { type = [] }]) => type.includes(name)).map(([member]) => member);
  const own = properties.filter(([, { domainIncludes = [] }]) => domainIncludes.includes(name));
  const parents = subClassOf.filter((parent) => terms.has(parent));
  return [name, { parents, properties: own.map(([property]) => property), members }];
});
const vocabulary = {
  credit: 'Reduced from the schema.org vocabulary (https://schema.org/), which is under CC BY-SA 3.0, as this file is.',
  types: Object.fromEntries(types),
  ranges: Object.fromEntries(properties.map(([name, { rangeIncludes = [] }]) => [name, rangeIncludes])),
};
writeFileSync(new URL('../dist/schema-org.json', import.meta.url), JSON.stringify(vocabulary));
