import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { differences } from '../../src/authoring/check/differences.js';
import { runCli, startCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';

const TIDE = {
  'schema/tide.yaml': `type: Tide
queries: { tide: { args: { port: Text! } } }
fields: { height: Length, link: { is: Url, label: More }, keeper: { is: Text, follow: link } }`,
  'site-templates/tide/page.html': '<p>Height: 4.2 m</p><p>More: <a href="/more">here</a></p>',
  'site-templates/tide/more.html': '<p>Keeper: Ines</p>',
};
const REPLIES = "replies: { 'https://a.example/Le Havre': page.html, 'https://a.example/more': more.html }";

function checkExamples(examples, files = {}) {
  const lines = examples.map((keys) => `  - { args: { port: Le Havre }, ${keys} }`);
  const template = [
    'url: https://a.example/{{ port }}?key={{ secrets.KEY }}',
    'secrets: [KEY]',
    'examples:',
    ...lines,
  ].join('\n');
  return runCli(['check'], { cwd: folderWith({ ...TIDE, 'site-templates/tide/harbour.yaml': template, ...files }) });
}

describe('semole check', () => {
  it('replays replies, followed links, statuses and recordings', async () => {
    const entry = {
      startedDateTime: '2026-01-01T00:00:00Z',
      request: { method: 'GET', url: 'https://a.example/Le%20Havre?key=k', headers: [] },
      response: { status: 200, headers: [], content: { mimeType: 'text/html', text: '<p>Height: 3 m</p>' } },
    };
    const { status, stdout } = await checkExamples(
      [
        `${REPLIES}, expect: { height: { value: 4.2, unit: M }, keeper: Ines }`,
        "replies: { 'https://a.example/Le Havre': { file: more.html, status: 410 } }, status: NOT_FOUND",
        'har: saved.har, secrets: { KEY: k }, expect: { height: 3, link: null }',
      ],
      { 'site-templates/tide/saved.har': JSON.stringify({ log: { entries: [entry] } }) },
    );
    expect(stdout).toContain('3 examples passed.');
    expect(status).toBe(0);
  });

  it('says where each example fails and why, with status 1', async () => {
    const { status, stdout } = await checkExamples([
      `${REPLIES}, expect: { height: { value: 5 }, link: null, hieght: 1 }`,
      `${REPLIES}, status: NO_MATCH`,
      "replies: { 'https://a.example/other': page.html }, status: NOT_FOUND",
    ]);
    expect(stdout).toContain('site-templates/tide/harbour.yaml:4:5  Tide/harbour, example 1 failed:');
    expect(stdout).toContain('height.value: expected 5, but got 4.2. (read from "4.2 m", beside "Height');
    expect(stdout).toContain('link: expected null, but got "https://a.example/more".');
    expect(stdout).toContain('hieght: the source gives no such field. Did you mean "height"?');
    expect(stdout).toContain('Expected the status NO_MATCH, but got OK.');
    expect(stdout).toContain('"replies" has nothing for https://a.example/Le%20Havre');
    expect(stdout).toContain('3 of 3 examples failed.');
    expect(status).toBe(1);
  });

  it('refuses a missing file and a watch that does not fit the schema, with status 2', async () => {
    const { status, stderr } = await checkExamples(['har: none.har'], {
      'watches/w.yaml': 'query: \'{ tide(port: "x") { hieght } }\'',
    });
    expect(stderr.trim().split('\n')).toEqual([
      'site-templates/tide/harbour.yaml:4:38  There is no file "site-templates/tide/none.har".',
      'watches/w.yaml:1:29  Cannot query field "hieght" on type "Tide". Did you mean "height"?',
    ]);
    expect(status).toBe(2);
  });

  it("refuses a watch's file that lacks a column", async () => {
    const { status, stderr } = await checkExamples([REPLIES], {
      'watches/w.yaml': "query: 'query($port: String!) { tide(port: $port) { height } }'\neach: ports.csv",
      'watches/ports.csv': 'Harbour\nRye',
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^watches.ports.csv .*"port".*"Harbour"/)]);
  });

  it('passes the examples of every shipped template', async () => {
    const { status, stdout } = await runCli(['check', '--all']);
    expect(status, stdout).toBe(0);
    const [, templates] = /(\d+) templates/.exec(stdout);
    expect(stdout.match(/, example 1$/gm)).toHaveLength(Number(templates));
  });

  it.each([
    [[1, 3], [1, 2, 3], []],
    [[3, 1], [1, 2, 3], ['3']],
    [{ a: [] }, { a: [1] }, ['a']],
    [{ a: { b: null } }, { a: null }, []],
    [{ a: null }, { a: 0 }, ['a']],
    [{ a: 31 }, { a: '31' }, []],
    [[{ a: 1 }], [{ a: 2 }], ['0.a']],
  ])('compares %j with %j', (expected, actual, paths) => {
    expect(differences(expected, actual).map(({ path }) => path)).toEqual(paths);
  });
});

describe('semole init', () => {
  it('writes files that name their JSON Schemas and pass the check, and never overwrites them', async () => {
    const dir = join(folderWith(), 'new');
    const written = (await startCli(['init', '--dir', dir]).ended).stdout
      .trim()
      .split('\n')
      .filter((file) => file.endsWith('.yaml'));
    const schemas = written.map((file) => resolve(dirname(file), /\$schema=(.+)/.exec(readFileSync(file, 'utf8'))[1]));
    expect(schemas.map(existsSync)).toEqual([true, true]);
    expect(await runCli(['check', '--dir', dir])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('1 example passed.'),
    });

    writeFileSync(written[0], 'mine');
    expect(await runCli(['init', '--dir', dir])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('already there'),
    });
    expect(readFileSync(written[0], 'utf8')).toBe('mine');
  });
});
