import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadCatalog, typeOf } from '../../src/catalog/index.js';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { createValueTypes } from '../../src/values/index.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { loopbackSite } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const values = createValueTypes([]);
const inGlossary = (files: Record<string, string | Uint8Array>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`schema/glossary/${name}`, text]));
const load = (files: Record<string, string | Uint8Array>) =>
  loadCatalog({ dir: folderWith(inGlossary(files)), values });

const BOAT = { type: 'Boat', fields: { draught: 'Int', seats: 'Int' } };
const OWN = { 'en.yaml': 'draught: [Draught, Keel depth]', 'fi.yaml': 'draught: Syväys\nseats: [Istumapaikat]' };
const FINNISH = '<html lang=fi><p>Istumapaikat: 6<p>Syväys: 90<p>Leveys: 210';

describe("a user's glossary", () => {
  it('is gathered by language, with regions and other codes of one language together', async () => {
    const { glossary } = await load({
      'en.yaml': 'draught: [Draught]',
      'pt.yaml': 'draught: Calado',
      'pt-BR.yml': 'draught: ["Calado, em cm"]',
      'nb.yaml': 'draught: [Dypgang]',
      'meanings.yaml': 'draught: { kind: quantity, names: keel }',
    });
    expect(glossary).toEqual({
      meanings: { draught: { kind: 'quantity', properties: [], names: ['keel'] } },
      words: {
        en: { draught: ['Draught'] },
        no: { draught: ['Dypgang'] },
        pt: { draught: ['Calado, em cm', 'Calado'] },
      },
    });
  });

  it('may be saved by a Windows editor', async () => {
    const { glossary } = await load({ 'fi.yaml': Buffer.from('\ufeffcolour: [Väri]\r\n', 'utf16le') });
    expect(glossary?.words).toEqual({ fi: { colour: ['Väri'] } });
  });

  it('may start as a copy of shipped files', async () => {
    const dir = folderWith();
    cpSync(join(PACKAGE_ROOT, 'schema/glossary'), join(dir, 'schema/glossary'), { recursive: true });
    expect((await loadCatalog({ dir, values })).glossary?.words.de?.price).toContain('Preis');
  });

  it("changes the types' fingerprints only when it adds something", async () => {
    const catalogs = await Promise.all([
      loadCatalog({ values }),
      loadCatalog({ dir: PACKAGE_ROOT, values }),
      load({ 'fi.yaml': '# Nothing yet\n' }),
      load({ 'fi.yaml': 'price: Hinta' }),
      load({ 'fi.yaml': 'price: Myyntihinta' }),
    ]);
    for (const type of ['Product', BOAT]) {
      const fingerprints = catalogs.map((catalog) => typeOf(catalog, type).fingerprint);
      expect(fingerprints.map((one) => fingerprints.indexOf(one))).toEqual([0, 0, 0, 3, 4]);
    }
  });

  it.each([
    ['finnish.yaml', 'price: Hinta', ":1:1  A glossary file is named for a language's code"],
    ['fi.yaml', 'price: Hinta\nbrnad: Merkki', ':2:1  The glossary has no meaning "brnad". Did you mean "brand"?'],
    ['fi.yaml', 'constructor: Rakentaja', ':1:1  The glossary has no meaning "constructor".'],
    ['fi.yaml', '- Hinta', ':1:1  A glossary file has a line for each meaning'],
    ['fi.yaml', 'price:', ':1:1  "price" must be text or a list, but it is empty.'],
    ['fi.yaml', 'price: { label: Hinta }', ':1:8  "price" must be text or a list, not a map.'],
    ['fi.yaml', 'price: Hinta, Myyntihinta', ':1:8  "Hinta, Myyntihinta" would be one label.'],
    ['zh.yaml', 'price: [价钱，售价]', ':1:9  "价钱，售价" would be one label.'],
    ['fi.yaml', 'price: [Hinta, €]', ':1:16  A label needs a letter or a digit'],
    ['fi.yaml', 'price: [/hinta.*/]', ':1:9  The glossary takes no patterns.'],
    ['fi.yaml', 'price: Hinta\nprice: Arvo', ':2:1  This key is already set above.'],
    ['meanings.yaml', 'price: { kind: prize }', ':1:16  "kind" must be'],
    ['meanings.yaml', 'price: { propertys: a }', ':1:10  There is no key "propertys" in "price".'],
    ['meanings.yaml', 'draught: { kind: quantity }', ':1:1  The glossary has no meaning "draught".'],
  ])('is refused when %s holds %j', async (name, text, message) => {
    await expect(load({ [name]: text })).rejects.toThrow(`schema/glossary/${name}${message}`);
  });

  it('is not blamed for the meanings of an English file that cannot be read', async () => {
    const { message } = await load({ ...OWN, 'en.yaml': 'draught: [Draught' }).catch((error) => error);
    expect(message).toMatch(/^schema\/glossary\/en.yaml:[^\n]*$/);
  });
});

describe('the reader', () => {
  it("finds an inline type's fields by the added words", async () => {
    const semole = await semoleWith(inGlossary(OWN));
    expect((await semole.extract(BOAT, FINNISH)).data).toEqual({ draught: 90, seats: 6 });
    expect((await semole.extract(BOAT, '<p>Sitzplätze: 4<p>Keel depth: 70')).data).toEqual({ draught: 70, seats: 4 });
  });

  it('reads a page again once words are added, though its record was cached', async () => {
    const site = await loopbackSite({ '/': `${FINNISH}<p>Owner: Aino` });
    const dir = folderWith({
      'schema/boat.yaml': 'type: Boat\nqueries: { boat: {} }\nfields: { owner: Text, draught: Int }',
      'site-templates/boat/marina.yaml': `type: Boat\nurl: ${site.origin}/`,
    });
    const semole = await semoleWith({}, { dir });
    const ask = async () => (await semole.query('{ boat(timeout: 60) { owner draught } }')).data;
    expect(await ask()).toEqual({ boat: { owner: 'Aino', draught: null } });
    writeFiles(dir, inGlossary(OWN));
    await semole.parts.reload();
    expect(await ask()).toEqual({ boat: { owner: 'Aino', draught: 90 } });
  });
});
