import { describe, expect, it } from 'vitest';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const MOORING = {
  type: 'Mooring',
  queries: { mooring: {}, moorings: { list: true } },
  fields: { owner: { is: 'Text', required: true }, fee: 'Money', note: { is: 'Text', hidden: true } },
};
const FILES = { 'schema/mooring.yaml': JSON.stringify(MOORING) };
const table = (rows: string) => `<table><tr><th>Owner<th>Fee${rows}</table>`;
const TWO = table('<tr><td>Ann<td>£5<tr><td>Bob<td>£6');
const pounds = (amount: number) => ({ amount, currency: 'GBP' });

describe('extract with "list"', () => {
  it('gives every record, with evidence by index', async () => {
    const result = await (await semoleWith(FILES)).extract('Mooring', TWO, { list: true });
    expect(result.data).toEqual([
      { owner: 'Ann', fee: pounds(5) },
      { owner: 'Bob', fee: pounds(6) },
    ]);
    expect(result.evidence.map(({ path, text }) => `${path} ${text}`)).toEqual([
      '0.owner Ann',
      '0.fee £5',
      '1.owner Bob',
      '1.fee £6',
    ]);
    expect(result).not.toHaveProperty('reason');
  });

  it('agrees with a list query and with the command', async () => {
    const site = await loopbackSite({ '/': TWO });
    const template = `type: Mooring\nquery: moorings\nurl: ${site.origin}/`;
    const dir = folderWith({ ...FILES, 'site-templates/mooring/quay.yaml': template, 'two.html': TWO });
    const semole = await semoleWith({}, { dir });
    const { data } = await semole.extract('Mooring', TWO, { list: true });
    const asked = await semole.query('{ moorings(timeout: 60) { items { owner fee { amount currency } } } }');
    expect(asked.data).toEqual({ moorings: { items: data } });
    const { stdout } = await runCli(['extract', 'Mooring', 'two.html', '--list'], { cwd: dir });
    expect(stdout).toBe(data?.map((record) => `${JSON.stringify(record)}\n`).join(''));
  });

  it("reads a reply's data too", async () => {
    const reply = JSON.stringify({ berths: [{ owner: 'Ann' }, { owner: 'Bob' }] });
    const options = { list: true, site: { data: 'reply.berths' } } as const;
    const { data } = await (await semoleWith(FILES)).extract('Mooring', reply, options);
    expect(data).toMatchObject([{ owner: 'Ann' }, { owner: 'Bob' }]);
  });

  it.each([table(''), '[]'])('gives an empty array for the empty list %s', async (page) => {
    const semole = await semoleWith(FILES);
    expect(await semole.extract('Mooring', page, { list: true })).toStrictEqual({ data: [], evidence: [] });
  });

  it('gives null for a page that is no list', async () => {
    const result = await (await semoleWith(FILES)).extract('Mooring', '<p>Welcome aboard', { list: true });
    expect(result).toMatchObject({ data: null, reason: expect.stringContaining('Mooring') });
  });
});

describe('the reason for no record', () => {
  it.each([
    ['<p>Fee: £5', 'The page does not fit the type Mooring: it lacks the required "owner".'],
    ['<title>Page not found</title><h1>Page not found</h1>', 'The page announces an error: "Page not found".'],
    ['{"fee":5}', '"data" gave no Mooring with a value for "owner". It gave {"fee":5}.'],
  ])('is the same for %s in the library, a query and the command', async (page, reason) => {
    const site = await loopbackSite({ '/': page });
    const template = `type: Mooring\nquery: mooring\nurl: ${site.origin}/`;
    const dir = folderWith({ ...FILES, 'site-templates/mooring/quay.yaml': template, 'saved.txt': page });
    const semole = await semoleWith({}, { dir });
    expect(await semole.extract('Mooring', page)).toMatchObject({ data: null, reason });
    const { extensions } = await semole.query('{ mooring(timeout: 60) { owner } }');
    expect(extensions?.sources).toMatchObject([{ status: 'NO_MATCH', reason }]);
    const { status, stdout, stderr } = await runCli(['extract', 'Mooring', '-', '--explain'], {
      cwd: dir,
      input: page,
    });
    expect([status, JSON.parse(stdout)._meta.reason]).toEqual([1, reason]);
    expect(stderr).toContain(`-: ${reason}`);
  });

  it('says that a reply is empty', async () => {
    expect(await (await semoleWith(FILES)).extract('Mooring', '[]')).toEqual({
      data: null,
      evidence: [],
      reason: 'The reply holds no record.',
    });
  });

  it('names a required field that could not be computed', async () => {
    const fields = { owner: 'Text', fee: 'Money', yearly: { is: 'Number', required: true, compute: 'fee.amount' } };
    const { data, reason } = await (await semoleWith()).extract({ type: 'Mooring', fields }, '<p>Owner: Ann');
    expect([data, reason]).toEqual([null, expect.stringContaining('gave no value for the required "yearly"')]);
  });
});
