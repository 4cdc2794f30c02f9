import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { failuresOf } from '../../src/authoring/check/examples.js';
import { createAnswerer } from '../../src/studio/calls.js';
import * as edits from '../../src/studio/client/draft.js';
import { nextMatch } from '../../src/studio/client/pins.js';
import { BOOKS, cards, find, frame, LIST } from '../authoring/shops.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { loopbackSite } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { DOUBTFUL, HAZEL, PLANT, plantPage, ROWAN, stocked, stockPage } from './pages.js';

const SOON = { timeout: 100_000 };
const TEMPLATE = 'site-templates/plant/fernhill.yaml';

/** The studio's calls, with a draft that is changed as its page changes it. */
async function studio(files = {}) {
  const dir = folderWith(files);
  const semole = await semoleWith({}, { dir });
  const call = createAnswerer(semole.parts);
  const own = {
    dir,
    semole,
    call,
    draft: structuredClone(edits.EMPTY_DRAFT),
    written: {},
    page: undefined,
    read: (file) => readFileSync(join(dir, file), 'utf8'),
    files: () => readdirSync(dir, { recursive: true }).sort(),
    set: (changes) => Object.assign(own.draft, changes),
    pin: (text) => nextMatch(text, undefined, own.page.boxes),
    async open(source, name = 'fernhill.html') {
      own.page = await call(
        'open',
        source.startsWith('http') ? { url: source } : { name, base64: Buffer.from(source).toString('base64') },
      );
      edits.addPage(own.draft, own.page);
    },
    pick: async (type) => own.set({ type, savedType: await call('openType', { type }) }),
    async reopen(type = 'Plant', site = 'fernhill') {
      const { draft, pages } = await call('openTemplate', { type, site });
      Object.assign(own, { draft, page: pages[0], written: {} });
    },
    teach: (path, ...texts) => edits.teach(own.draft, own.page.id, { path, many: own.draft.list }, texts.map(own.pin)),
    add(name, text) {
      own.draft.fields.push({ name, list: false });
      own.teach(name, text);
    },
    preview: () => call('preview', { draft: own.draft, written: own.written, page: own.page?.id }),
    values: async () =>
      Object.fromEntries((await own.preview()).fields.map(({ path, found }) => [path, found[0]?.text ?? null])),
    async save(options = {}) {
      const saved = await call('save', {
        draft: own.draft,
        written: own.written,
        agreed: [],
        removesOld: false,
        ...options,
      });
      own.written = saved.written ?? own.written;
      return saved;
    },
    async job(request) {
      await call('startJob', { draft: own.draft, written: own.written, ...request });
      await expect.poll(async () => (await call('job', {})).state, SOON).not.toBe('running');
      return call('job', {});
    },
    /** What `semole check` would say of the user's templates. */
    async failures() {
      const templates = semole.parts.catalog.templates.filter(({ file }) => file.startsWith(dir));
      return (
        await Promise.all(
          templates.flatMap((one) => one.examples.map((example) => failuresOf(one, example, semole.parts))),
        )
      ).flat();
    },
  };
  return own;
}

async function newPlant(source = plantPage(ROWAN), files = {}) {
  const own = await studio(files);
  await own.open(source);
  own.set({ type: 'Plant', site: 'fernhill' });
  own.add('name', 'Mountain rowan');
  own.add('price', '£34.50');
  return own;
}

const nursery = () =>
  loopbackSite({ '/plants/rowan': plantPage(ROWAN), '/plants/hazel': plantPage(HAZEL), '/stock': stockPage() });

describe('the address', SOON, () => {
  it('is never invented for a file, and is asked for with its example arguments', async () => {
    const site = await nursery();
    const own = await newPlant();
    expect(await own.save()).toMatchObject({
      records: { count: 1, rows: [['Mountain rowan', expect.stringContaining('34.5')]] },
      advice: expect.stringContaining('give the url'),
    });
    expect((await own.save()).query).toBeUndefined();
    expect(own.read(TEMPLATE).replace(/^#.*/gm, '')).not.toMatch(/http|invalid/);

    own.set({ url: `${site.origin}/plants/{{ id }}` });
    expect(await own.preview()).toMatchObject({
      args: [{ name: 'id', value: '' }],
      problems: ['Give the id that leads to the first page, as an example.'],
    });
    own.draft.pages[0].args.id = 'rowan';
    const { query } = await own.save();
    expect((await own.semole.query(query)).data.plant.name).toBe('Mountain rowan');
    expect((await own.semole.query('{ plant(id: "hazel") { price { amount } } }')).data.plant.price.amount).toBe(27);
    expect(await own.failures()).toEqual([]);
  });

  it('may be on loopback, which a query reaches and `read` still does not', async () => {
    const site = await nursery();
    const own = await studio({ 'schema/plant.yaml': PLANT });
    await own.open(`${site.origin}/plants/rowan`);
    await own.pick('Plant');
    expect((await own.semole.query((await own.save()).query)).data.plant.name).toBe('Mountain rowan');
    const read = await own.semole.query(`{ read(url: "${site.origin}/plants/hazel") { plant { name } } }`);
    expect(JSON.stringify(read)).toContain('DISALLOWED');

    own.set({ url: '' });
    expect(await own.save()).toMatchObject({ advice: expect.stringContaining('private address') });
    expect(own.read('schema/plant.yaml')).toBe(PLANT);
  });

  it('changes no query that it does not fit, and adds one when told to', async () => {
    const site = await nursery();
    const type = `${PLANT}queries:\n  plant: { args: { name: Text! }, matches: { name: name } }\n`;
    const own = await studio({ 'schema/plant.yaml': type });
    await own.open(`${site.origin}/plants/rowan`);
    await own.pick('Plant');
    expect(await own.preview()).toMatchObject({ url: '', problems: [] });
    own.set({ url: `${site.origin}/plants/{{ id }}` });
    expect(await own.preview()).toMatchObject({
      missingQuery: 'plantById(id!)',
      problems: [expect.stringContaining('It has plant(name!)')],
    });
    own.set({ addsQuery: true });
    expect((await own.semole.query((await own.save()).query)).data.plantById.name).toBe('Mountain rowan');
    expect(own.read('schema/plant.yaml')).toContain(type);
  });
});

describe('Save', SOON, () => {
  it('refuses what it cannot save as it was typed, and what would keep the server from starting', async () => {
    const own = await newPlant();
    const good = structuredClone(own.draft);
    for (const [changes, message] of [
      [{ type: 'Date' }, '"Date" is taken by a value type'],
      [{ type: 'Query' }, 'taken by the API itself'],
      [{ type: 'PageInfo' }, 'taken by the API itself'],
      [{ type: 'Job Posting' }, 'Did you mean "JobPosting"?'],
      [{ type: '../Out' }, 'cannot name a type'],
      [{ type: '' }, 'Name the type.'],
      [{ type: 'Recipe' }, 'There is a type Recipe already'],
      [{ site: '../../out' }, 'cannot name a site'],
      [{ site: '' }, 'Name the site.'],
      [{ url: 'shop.example/a' }, 'Did you mean "https://shop.example/a"?'],
      [{ url: 'https://shop.example/{id}' }, '{id} is no argument. Write {{ id }}'],
      [{ url: 'https://shop.example/{{ id }' }, 'Write {{ id }}'],
      [{ url: 'https://shop.example/{{ boat-id }}' }, 'Write {{ boatId }}'],
      [{ url: 'https://shop.example/{{ a.b }}' }, 'takes only a name'],
      [{ url: 'https://shop.example/{{ sites }}', pages: [{ ...good.pages[0], args: { sites: 'a' } }] }, '"sites"'],
      [{ fields: [{ name: 'name', is: 'Money', list: false }] }, 'cannot be read as Money'],
    ]) {
      own.draft = { ...good, ...changes };
      expect((await own.preview()).problems.join('\n')).toContain(message);
      await expect(own.save()).rejects.toThrow(message);
    }
    expect(own.files()).toEqual([]);
  });

  it('writes the files that the preview shows, or none of them', async () => {
    const own = await newPlant(plantPage(ROWAN), { 'site-templates/plant/examples': 'A file stands in the way.' });
    await expect(own.save()).rejects.toThrow('cannot be written, so nothing was');
    expect(own.files()).toEqual(['site-templates', 'site-templates/plant', 'site-templates/plant/examples']);

    own.set({ type: 'Tree' });
    const { files, records } = await own.preview();
    expect((await own.save()).records).toEqual(records);
    expect(files.map(({ name }) => own.read(name))).toEqual(files.map(({ text }) => text ?? plantPage(ROWAN)));
  });

  it.each(['in the same draft', 'opened again'])(
    'leaves the url, "Many" and the fields open to change, %s',
    async (how) => {
      const site = await nursery();
      const own = await studio();
      await own.open(`${site.origin}/stock`);
      own.set({ type: 'Plant', site: 'fernhill' });
      own.add('name', stocked(0).name);
      own.add('price', stocked(0).price);
      own.add('height', '2 m');
      await own.save();
      if (how === 'opened again') await own.reopen();

      own.set({ url: `${site.origin}/{{ page }}`, list: true });
      edits.removeField(own.draft, 'height');
      edits.changeField(own.draft, 'price', { name: 'cost', list: false });
      expect((await own.save()).records.count).toBe(40);
      expect(parse(own.read('schema/plant.yaml'))).toEqual({
        type: 'Plant',
        queries: { plants: { args: { page: 'Text!' }, list: true } },
        fields: { name: 'Text', cost: 'Money' },
      });
      expect(own.read(TEMPLATE)).not.toMatch(/height:|price:/);
      const { data } = await own.semole.query('{ plants(page: "stock", first: 100) { items { cost { amount } } } }');
      expect(data.plants.items.at(-1)).toEqual({ cost: { amount: 49.5 } });
      expect(await own.failures()).toEqual([]);
    },
  );

  it('keeps the files of a former name, unless told to remove them', async () => {
    const own = await newPlant();
    await own.save();
    own.set({ type: 'Tree' });
    expect((await own.preview()).old).toContain('schema/plant.yaml');
    await own.save();
    expect(existsSync(join(own.dir, TEMPLATE))).toBe(true);
    await own.save({ removesOld: true });
    expect(own.files().filter((name) => name.includes('plant') && name.includes('.'))).toEqual([]);
  });

  it('asks before it replaces a file that has changed, or that it has never seen', async () => {
    const own = await newPlant();
    await own.save();
    const edited = `${own.read(TEMPLATE)}rate: 1/5s\n`;
    writeFiles(own.dir, { [TEMPLATE]: edited });
    own.add('height', '12 m');
    const { questions } = await own.save();
    expect(questions).toMatchObject([{ text: expect.stringContaining('has changed on disk') }]);
    expect([own.read(TEMPLATE), own.read('schema/plant.yaml')]).toEqual([
      edited,
      expect.not.stringContaining('height'),
    ]);
    writeFiles(own.dir, { [TEMPLATE]: `${edited}# And again.\n` });
    const again = await own.save({ agreed: [questions[0].id] });
    expect((await own.save({ agreed: [again.questions[0].id] })).files).toContain(TEMPLATE);

    own.written = {};
    own.set({ fields: [] });
    await own.pick('Plant');
    edits.resetField(own.draft, 'price');
    expect((await own.save()).questions).toMatchObject([{ text: expect.stringContaining('is there already') }]);
  });
});

describe('a saved template', SOON, () => {
  const BY_HAND = `# Fernhill, by hand.
type: Plant
rate:   1/2s   # They asked for this.
fields:
  # The second row.
  height: { css: 'tr:nth-child(2) td' }
  price:
    label: Delivery # Wrong.
    unit: GBP # Always.

# Saved in May.
examples:
  - page: examples/rowan.html
    expect: { name: Mountain rowan, height: { value: 12 } } # Measured.
credit: Fernhill Nursery
`;
  const FILES = {
    'schema/plant.yaml': PLANT,
    [TEMPLATE]: BY_HAND,
    'site-templates/plant/examples/rowan.html': plantPage(ROWAN),
  };

  it('keeps its comments, its other keys and its corrections when another field is taught', async () => {
    const own = await studio(FILES);
    await own.reopen();
    expect(await own.values()).toMatchObject({ price: '£6.00', height: '12 m' });
    expect((await own.save()).files).toEqual([]);

    own.teach('price', '£34.50');
    expect((await own.save()).files).toEqual([TEMPLATE]);
    const text = own.read(TEMPLATE);
    expect(text).toContain(BY_HAND.slice(0, BY_HAND.indexOf('  price:')));
    expect(text).toMatch(
      /unit: GBP # Always\..*# Saved in May\.\nexamples:.*# Measured\..*\ncredit: Fernhill Nursery\n$/s,
    );
    expect(parse(text).examples).toEqual([
      {
        page: 'examples/rowan.html',
        expect: { name: 'Mountain rowan', height: { value: 12 }, price: { amount: 34.5, currency: 'GBP' } },
      },
    ]);
  });

  it('loses the made-up address that an earlier version gave it', async () => {
    const own = await studio({
      'schema/plant.yaml': 'type: Plant\nqueries: { plants: { list: true } }\nfields: { plant: Text, price: Money }',
      [TEMPLATE]:
        'url: https://fernhill.invalid/1\nexamples:\n  - replies: { "https://fernhill.invalid/1": a.html }\n    expect: [{ plant: Alder A0 }]\n',
      'site-templates/plant/a.html': stockPage(4),
    });
    await own.reopen();
    expect(await own.save()).toMatchObject({ files: [TEMPLATE], advice: expect.stringContaining('give the url') });
    expect(parse(own.read(TEMPLATE))).toEqual({ examples: [{ page: 'a.html', expect: [{ plant: 'Alder A0' }] }] });
  });

  it('still gives its example when the same field is corrected on another page', async () => {
    const own = await studio(FILES);
    await own.reopen();
    await own.open(
      plantPage(HAZEL).replace('<tr><th>Full height<td>4 m', '').replace('</ul>', '</ul><p>Reaches: <i>4 m</i>'),
      'hazel.html',
    );
    own.teach('height', '4 m');
    expect((await own.values()).height).toBe('4 m');
    expect((await own.save()).records.rows[0]).toContain('12 M');
    expect(parse(own.read(TEMPLATE)).examples).toHaveLength(2);
    expect(await own.failures()).toEqual([]);
  });
});

describe('"Not here"', SOON, () => {
  const extracted = async ({ semole }, html) => (await semole.extract('Plant', html, { site: 'fernhill' })).data;

  it('stops a value in the preview, the example and the saved template', async () => {
    const own = await studio({ 'schema/plant.yaml': PLANT });
    await own.open(plantPage(ROWAN));
    await own.pick('Plant');
    expect((await own.values()).price).toBe('£34.50');
    own.teach('price');
    expect((await own.values()).price).toBeNull();
    await own.save();
    expect(parse(own.read(TEMPLATE)).examples[0].expect).toMatchObject({ name: 'Mountain rowan', price: null });
    expect(await extracted(own, plantPage(HAZEL))).toMatchObject({ name: 'Corkscrew hazel', price: null });

    await own.reopen();
    own.teach('price', '£34.50');
    await own.save();
    expect((await extracted(own, plantPage(HAZEL))).price.amount).toBe(27);
  });

  it('leaves the value on the pages that have it, or says that it cannot', async () => {
    const own = await newPlant();
    const unpriced = plantPage(HAZEL).replace('<th>Price<td>£27.00', '<th>Deposit<td>£27.00');
    await own.open(unpriced, 'hazel.html');
    own.teach('price');
    await own.save();
    expect([(await extracted(own, unpriced)).price, (await extracted(own, plantPage(ROWAN))).price.amount]).toEqual([
      null,
      34.5,
    ]);

    expect((await extracted(own, unpriced.replace('27', '31'))).price).toBeNull();

    await own.open(plantPage({ ...HAZEL, price: ROWAN.price }), 'priced.html');
    own.teach('price');
    await expect(own.save()).rejects.toThrow('"£34.50" was marked "Not here"');
  });
});

describe('a list', SOON, () => {
  it('has the rows of both tables, from values in any rows, and no url from a file', async () => {
    const own = await studio();
    await own.open(stockPage());
    own.set({ type: 'Plant', list: true });
    own.add('name', stocked(1).name);
    own.add('price', stocked(3).price);
    const { records } = await own.save();
    expect([records.count, records.rows.at(-1)]).toEqual([40, [stocked(39).name, expect.stringContaining('49.5')]]);
    expect(parse(own.read(TEMPLATE))).not.toHaveProperty('url');

    await own.reopen();
    own.add('height', '30 m');
    expect((await own.save()).records.rows.at(-1)).toEqual([...records.rows.at(-1), '41 M']);
    expect(await own.failures()).toEqual([]);
  });

  it('goes on under a second heading and a second header, or says how many rows it leaves', async () => {
    const own = await studio();
    const rows = (from, to) =>
      Array.from(
        { length: to - from },
        (_, at) => `<tr><td>${stocked(from + at).name}<td>${stocked(from + at).price}`,
      ).join('');
    await own.open(
      `<h2>Trees</h2><table><tr><td><b>Tree</b><td><b>Price</b>${rows(0, 10)}</table><h2>Shrubs</h2><table>${rows(10, 60)}</table>`,
    );
    own.set({ type: 'Plant', list: true });
    own.add('name', stocked(0).name);
    own.add('price', stocked(0).price);
    expect((await own.preview()).records.rows.map(([name]) => name)).toEqual(
      Array.from({ length: 60 }, (_, at) => stocked(at).name),
    );
    own.set({ paths: { '': '/TABLE[0]/TR[%DELTA%]' } });
    const { records, missed } = await own.preview();
    expect([records.count, missed.count >= 60]).toEqual([10, true]);
  });

  it('is covered whole by an iterated path, wherever the two examples are', async () => {
    const own = await studio();
    await own.open(stockPage());
    const all = Array.from({ length: 40 }, (_, at) => stocked(at).name);
    let path;
    for (const rows of [
      [0, 1],
      [0, 4],
      [2, 17],
      [20, 21],
    ]) {
      ({ path } = await own.call('pathOf', { page: own.page.id, pins: rows.map((at) => own.pin(all[at])) }));
      expect((await own.call('selectedBy', { page: own.page.id, path })).items.map(({ text }) => text)).toEqual(all);
    }
    own.set({ type: 'Plant', list: true, fields: [{ name: 'name', list: false }], paths: { name: path } });
    expect((await own.save()).records.rows.flat()).toEqual(all);
  });
});

it('teaches a link, a list of values and a list of records inside a record', SOON, async () => {
  const type = `type: Plant\nfields:\n  care: Url\n  uses: { is: Text, list: true }\n  sizes: { list: true, fields: { pot: Text, cost: Money } }\n`;
  const sizes = ['Small £4.00', 'Middling £9.00', 'Large £15.00'].map((one) =>
    one.replace(/(.+) (.+)/, '<div class="size"><b>$1</b> <i>$2</i></div>'),
  );
  const site = await loopbackSite({
    '/': plantPage(ROWAN, `<div>${sizes.join('')}</div><p><a href="/care/rowan">How to look after it</a>`),
  });
  const own = await studio({ 'schema/plant.yaml': type });
  await own.open(site.origin);
  await own.pick('Plant');
  const shown = {
    care: 'How to look after it',
    uses: 'Feeding birds',
    'sizes.pot': 'Middling',
    'sizes.cost': '£15.00',
  };
  for (const [path, text] of Object.entries(shown)) own.teach(path, text);
  const { data } = await own.semole.query((await own.save()).query);
  expect(data.plant).toMatchObject({
    care: `${site.origin}/care/rowan`,
    uses: ROWAN.uses,
    sizes: [{ pot: 'Small', cost: { amount: 4 } }, {}, { pot: 'Large' }],
  });

  await own.reopen('Plant', '127-0-0-1');
  edits.resetField(own.draft, 'sizes.cost');
  own.teach('sizes.cost', '£9.00');
  expect((await own.save()).records.rows[0][2]).toBe('Small, 4 GBP | Middling, 9 GBP | Large, 15 GBP');
  expect(await own.failures()).toEqual([]);
});

it('offers the rivals of a value that is in doubt, each with its place', SOON, async () => {
  const own = await studio({ 'schema/plant.yaml': PLANT });
  await own.open(DOUBTFUL);
  await own.pick('Plant');
  const { rivals } = (await own.preview()).fields.find(({ path }) => path === 'height');
  expect(Object.fromEntries(rivals.map(({ text, pins }) => [text, pins]))).toEqual({
    '5 m': [own.pin('5 m')],
    '12 m': [own.pin('12 m')],
  });
});

describe('a job', SOON, () => {
  it('crawls with a draft that is not saved, up to its limit, and writes nothing', async () => {
    const names = ['Alder', 'Birch', 'Cedar', 'Damson'];
    const plants = names.map((name, at) => [
      `/plants/${name}`,
      plantPage({ ...ROWAN, name, price: `£${at + 1}.00`, stock: at }),
    ]);
    const site = await loopbackSite({
      '/': names.map((name) => `<p><a href="/plants/${name}">${name}</a>`).join(''),
      ...Object.fromEntries(plants),
    });
    const own = await newPlant();
    const { state, records } = await own.job({ kind: 'crawl', url: site.origin, maxPages: 20 });
    expect([state, records.rows.map(([name]) => name).sort()]).toEqual(['done', names]);
    expect((await own.job({ kind: 'crawl', url: site.origin, maxPages: 1 })).text).toContain('ended at its limit');
    await expect(own.job({ kind: 'crawl', url: site.origin, maxPages: 5000 })).rejects.toThrow('from 1 to 200 pages');
    expect(own.files()).toEqual([]);
  });

  it('adds a site, whose template is written only when it is kept', async () => {
    const site = await loopbackSite({
      '/': frame('Home', '<h1>Quay Books</h1>'),
      '/search': ({ url }) => frame('Results', cards(find(url.searchParams.get('q')))),
    });
    const own = await studio({ 'schema/book.yaml': `type: Book\n${LIST}` });
    await own.pick('Book');
    const request = { kind: 'add', url: site.origin, site: 'quay', args: { title: 'tide' } };
    await own.call('startJob', { draft: own.draft, written: {}, ...request });
    await own.call('job', { stop: true });
    await expect.poll(async () => (await own.call('job', {})).state, SOON).toBe('stopped');

    const job = await own.job(request);
    expect([job.state, job.records.rows[0][0], existsSync(join(own.dir, job.file.name))]).toEqual([
      'done',
      BOOKS[0].title,
      false,
    ]);
    await own.call('keepJob', {});
    expect((await own.semole.query('{ books(title: "salt") { items { title } } }')).data.books.items).toHaveLength(2);
    expect((await own.job(request)).text).toContain('Give the site another name.');
  });
});
