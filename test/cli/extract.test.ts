import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { csvLine } from '../../src/support/csv.js';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, redirect } from '../support/loopback-site.js';

const TYPE = `type: Mooring
queries: { mooring: {} }
fields:
  owner: { is: Text, required: true }
  fee: Money
  depth: Int
`;
const page = (owner, depth = '-3') => `<p>Owner: ${owner}</p><p>Fee: £5</p><p>Depth: ${depth}</p>`;
const extract = (args, files = {}, input = '') =>
  runCli(['extract', 'Mooring', ...args], { cwd: folderWith({ 'schema/mooring.yaml': TYPE, ...files }), input });
const recordsOf = (stdout) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('files, folders, standard input and URLs each give a line, in order, and a bad one stops nothing', async () => {
  const site = await loopbackSite({ '/': '<p>Keeper: Eve</p>' });
  const { status, stdout, stderr } = await extract(
    ['a.html', 'missing.html', 'deep.html', 'pages', 'other.html', '-', `${site.origin}/gone`, site.origin],
    {
      'a.html': page('Ann'),
      'deep.html': '<div>'.repeat(5000),
      'other.html': '<p>Nothing here</p>',
      'pages/2.html': page('Bob'),
      'pages/10.html.gz': gzipSync(page('Cy')),
      'site-templates/mooring/quay.yaml': `type: Mooring\nurl: ${site.origin}/\nfields: { owner: { label: Keeper } }`,
    },
    page('Di'),
  );
  expect(recordsOf(stdout).map(({ owner }) => owner)).toEqual(['Ann', 'Bob', 'Cy', 'Di', 'Eve']);
  expect(recordsOf(stdout)[0]).toEqual({ owner: 'Ann', fee: { amount: 5, currency: 'GBP' }, depth: -3 });
  expect(stderr.trim().split('\n')).toEqual([
    'missing.html: There is no such file.',
    expect.stringMatching(/^deep.html: .*limit of 1,000 levels/),
    expect.stringMatching(/^other.html: The page does not fit the type Mooring/),
    expect.stringMatching(/\/gone: .*404/),
  ]);
  expect(status).toBe(1);
});

test('--explain gives the label, text and confidence of each field, or why it is null', async () => {
  const { status, stdout } = await extract(['a.html', '--explain', '--with-source'], {
    'a.html': page('Ann', 'unknown'),
  });
  const [{ _meta, _source }] = recordsOf(stdout);
  expect(_meta.evidence).toMatchObject([
    { path: 'owner', label: 'Owner', text: 'Ann', confidence: expect.any(Number) },
    { path: 'fee' },
    { path: 'depth', reason: expect.stringMatching(/ABSENT|UNREADABLE/) },
  ]);
  expect([status, _source]).toEqual([0, 'a.html']);
});

test('CSV has a column for each part, and text that a spreadsheet would run stays text', async () => {
  const { stdout, stderr } = await extract(['a.html', '--format', 'csv', '--explain'], {
    'a.html': page('SUM(A1, "x")'),
  });
  expect(parse(stdout)).toEqual([
    ['owner', 'fee.amount', 'fee.currency', 'depth', '_source'],
    ['SUM(A1, "x")', '5', 'GBP', '-3', 'a.html'],
  ]);
  expect(stderr).toMatch(/^fee +label +Fee +£5 +[01]\.\d\d$/m);
  expect(parse(csvLine(['=1+1', '+44 20', '-x', ' @a', '\tb', -3, null, ['=a']]))).toEqual([
    ["'=1+1", "'+44 20", "'-x", "' @a", "'\tb", '-3', '', '["=a"]'],
  ]);
});

test('an unknown site is wrong use', async () => {
  const { status, stderr } = await extract(['a.html', '--site', 'nowhere']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('"nowhere"')]);
});

test('--list prints every record of a page, and nothing for an empty list', async () => {
  const table = (rows) => `<table><tr><th>Owner<th>Fee${rows}</table>`;
  const files = { 'two.html': table('<tr><td>Ann<td>£5<tr><td>Bob<td>£6'), 'none.html': table('') };
  const { status, stdout } = await extract(['none.html', 'two.html', '--list', '--explain'], files);
  expect(status).toBe(0);
  expect(recordsOf(stdout).map(({ owner, _meta }) => [owner, _meta.evidence[1].text])).toEqual([
    ['Ann', '£5'],
    ['Bob', '£6'],
  ]);
});

test('an address that leads to a login page is named as such', async () => {
  const site = await loopbackSite({ '/': redirect('/in'), '/in': '<form><input type="password"></form>' });
  expect(await extract([site.origin])).toMatchObject({ status: 1, stderr: expect.stringContaining('a login page') });
});
