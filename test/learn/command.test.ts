import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { sortGiven } from '../../src/cli/learn/given.js';
import { runCli, startCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const boat = (name, price, gear) =>
  `<h1>${name}</h1><p>Asking: <b>${price}</b></p><h2>Equipment</h2><ul>${gear.map((one) => `<li>${one}</li>`).join('')}</ul>`;
const otter = boat('Otter', '£900', ['2 oars', '1 anchor', '4 fenders']);
const heron = boat('Heron', '£1,250', ['1 mast', '3 sails']);
const values = (...pairs) => pairs.flatMap((pair) => ['--value', pair]);
const taught = values('name=Otter', 'price=£900', 'gear=2 oars', 'gear=1 anchor');

describe('semole learn', () => {
  it('writes a new type and a template that pass the check, and replaces neither unasked', async () => {
    const cwd = folderWith({ 'yard.html': otter, 'other.html': heron });
    const first = await startCli(
      [
        'learn',
        'Boat',
        'yard.html',
        'other.html',
        ...values('name=Otter', 'price=£900'),
        '--value',
        'gear=2 oars',
        'gear=1 anchor',
        'gear=4 fenders',
      ],
      { cwd },
    ).ended;
    expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining('other.html gives {"name":"Heron"') });
    const read = (file) => readFileSync(join(cwd, file), 'utf8');
    expect(parse(read('schema/boat.yaml')).fields).toEqual({
      name: 'Text',
      price: 'Money',
      gear: { is: 'Text', list: true },
    });
    expect(read('site-templates/boat/yard.yaml')).toBe(first.stdout);
    expect(await runCli(['check'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('1 example passed'),
    });

    const again = await runCli(['learn', 'Boat', 'yard.html', ...values('name=Otter')], { cwd });
    expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
    expect(read('site-templates/boat/yard.yaml')).toBe(first.stdout);
  });

  it('lets a folder of pages teach itself, and shows how often each field is filled', async () => {
    const names = ['Otter', 'Heron', 'Curlew', 'Teal', 'Grebe'];
    const claim = '<p class="builder"><a href="/claim">I am the builder</a></p>';
    const cwd = folderWith({
      'schema/boat.yaml': 'type: Boat\nfields: { name: { heading: true }, price: Money, builder: Text, flag: Text }',
      ...Object.fromEntries(
        names.map((name, at) => [
          `yard/${name}.html`,
          `<h1>${name}</h1><p>Price: £${900 + at}</p><p>Flag: Dutch</p>${claim}`,
        ]),
      ),
    });
    const alone = await runCli(['learn', 'Boat', 'yard/Otter.html'], { cwd });
    expect(alone).toMatchObject({ status: 2, stderr: expect.stringContaining('One page cannot teach itself.') });
    const learned = await runCli(['learn', 'Boat', 'yard'], { cwd });
    expect(learned).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('Wrote site-templates/boat/yard.yaml'),
    });
    const { stdout, stderr } = await runCli(['extract', 'Boat', 'yard', '--site', 'yard', '--stats'], { cwd });
    expect(JSON.parse(stdout.split('\n')[0])).toMatchObject({ name: 'Curlew', price: { amount: 902 }, builder: null });
    expect(stderr).toMatch(/^price +100% {2}5 of 5\nbuilder +0% {2}0 of 5$/m);
    expect(stderr).toContain('Warning: "flag" is "Dutch" in 5 of 5 records.');
  });

  it('learns from an address, and answers a query for another page', async () => {
    const site = await loopbackSite({ '/boats/otter': otter, '/boats/heron': heron });
    const cwd = folderWith();
    const learned = await runCli(
      ['learn', 'Boat', `${site.origin}/boats/otter`, '--url', `${site.origin}/boats/{{ id }}`, ...taught],
      { cwd },
    );
    expect(learned).toMatchObject({ status: 0 });
    const semole = await semoleWith({}, { dir: cwd });
    const { data } = await semole.query('{ boat(id: "heron") { name price { amount } gear } }');
    expect(data.boat).toEqual({ name: 'Heron', price: { amount: 1250 }, gear: ['1 mast', '3 sails'] });
  });

  it('learns a page that lists many records', async () => {
    const cards = ['Otter £900', 'Heron £1,250', 'Skiff £80'].map((one) => one.split(' '));
    const site = await loopbackSite({
      '/': cards.map(([name, price]) => `<div class="boat"><h3>${name}</h3><i>${price}</i></div>`).join(''),
    });
    const cwd = folderWith();
    expect(
      await runCli(['learn', 'Boat', site.origin, '--list', ...values('name=Otter', 'price=£900')], { cwd }),
    ).toMatchObject({ status: 0 });
    const { data } = await (await semoleWith({}, { dir: cwd })).query('{ boats { items { name } } }');
    expect(data.boats.items.map(({ name }) => name)).toEqual(['Otter', 'Heron', 'Skiff']);
  });

  it('invents no address for a list from a file', async () => {
    const cwd = folderWith({ 'yard.html': '<ul><li><b>Otter</b> <i>£900</i><li><b>Heron</b> <i>£75</i></ul>' });
    const { status, stdout } = await runCli(['learn', 'Boat', 'yard.html', '--list', ...values('name=Otter')], { cwd });
    expect(status).toBe(0);
    expect(stdout.replace(/^#.*/gm, '')).not.toMatch(/http|url/);
    expect(parse(stdout).examples).toMatchObject([
      { page: 'examples/yard.html', expect: [{ name: 'Otter' }, { name: 'Heron' }] },
    ]);
  });

  it('writes nothing, and nor does init, that would keep the definitions from loading', async () => {
    const shelf = 'type: Shelf\nqueries: { book: {} }\nfields: { name: Text }';
    const cwd = folderWith({ 'yard.html': otter, 'schema/shelf.yaml': shelf });
    const learned = await runCli(['learn', 'Date', 'yard.html', ...values('name=Otter')], { cwd });
    expect(learned).toMatchObject({ status: 2, stderr: expect.stringContaining('"Date" is taken by a value type') });
    expect(await runCli(['init'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"book" is taken'),
    });
    expect(readdirSync(cwd, { recursive: true }).sort()).toEqual(['schema', 'schema/shelf.yaml', 'yard.html']);
  });

  it('writes nothing when a value is not on the page', async () => {
    const cwd = folderWith({ 'yard.html': otter });
    const { status, stderr } = await runCli(['learn', 'Boat', 'yard.html', ...values('name=Oter')], { cwd });
    expect([status, stderr]).toEqual([1, expect.stringContaining('nearest texts are: "Otter"')]);
    expect(existsSync(join(cwd, 'schema'))).toBe(false);
  });
});

describe('sorting values among pages', () => {
  const [a, b] = ['https://a.example/', 'https://b.example/?x=1'];
  const sorted = (pages, words) =>
    sortGiven(pages, words, (path) => path === 'tags').map(({ texts }) => Object.fromEntries(texts));

  it('gives a page the values that follow it', () => {
    expect(sorted([a], ['x=1=2', b, 'x=3'])).toEqual([{ x: ['1=2'] }, { x: ['3'] }]);
  });

  it('gives each page one of as many values, unless they are a list', () => {
    expect(sorted([a, b], ['x=1', 'x=2', 'tags=p', 'tags=q'])).toEqual([{ x: ['1'], tags: ['p', 'q'] }, { x: ['2'] }]);
  });

  it('notices a text that was not quoted', () => {
    expect(() => sorted([a], ['x=Harbour', 'Otter'])).toThrow(/Put quotes/);
  });
});
