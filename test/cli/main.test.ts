import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { runCli, startCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';

it.each(['serve', 'query', 'extract', 'check', 'init', 'learn', 'watch', 'history', 'worker', 'schema', 'sdk'])(
  '%s has help, and takes --dir and --store',
  async (command) => {
    const { status, stdout } = await runCli([command, '--help']);
    expect(status).toBe(0);
    expect(stdout).toMatch(new RegExp(`Usage: semole ${command}.*--dir.*--store`, 's'));
  },
);

describe('wrong use exits with 2 and no stack trace', () => {
  it.each([
    [['qurey'], /Did you mean query/],
    [['serve', '--port', 'high'], /whole number from 0 to 65535/],
    [['query', '{ __typename }', '--variables', '{a}'], /--variables is not JSON/],
    [['query', '{ __typename }', '--dir', 'nowhere'], /no folder "nowhere"/],
  ])('%j', async (args, message) => {
    const cwd = folderWith();
    const { status, stderr } = await runCli(args, { cwd });
    expect({ status, left: readdirSync(cwd) }).toEqual({ status: 2, left: [] });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe('query', () => {
  it('takes variables, and the query on standard input', async () => {
    const input = 'query ($place: String!) { weather(location: $place) { location } }';
    const { status, stdout } = await runCli(['query', '-', '--demo', '--variables', '{"place":"Cambridge, MA"}'], {
      input,
    });
    expect(status).toBe(0);
    expect(JSON.parse(stdout).data.weather.location).toMatch(/Cambridge/);
  });

  it('prints the errors of a wrong query, and exits with 2', async () => {
    const { status, stdout } = await runCli(['query', '{ sorces { site } }']);
    expect(status).toBe(2);
    expect(JSON.parse(stdout).errors[0].message).toMatch(/Did you mean "sources"/);
  });

  it('exits with 1 when the sources fail', async () => {
    const query = '{ weather(location: "Cambridge, MA", sites: ["sample-stormwatch"]) { location } }';
    const { status, stdout } = await startCli(['query', query, '--demo']).ended;
    expect(status).toBe(1);
    expect(JSON.parse(stdout).errors[0].extensions.code).toBe('SOURCES_FAILED');
  });
});

it('starts nothing when the library is imported', () => {
  const script = `await import('semole'); console.log(JSON.stringify(process.getActiveResourcesInfo().filter((name) => !/Req/.test(name))))`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: PACKAGE_ROOT,
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout).filter((name) => name !== 'PipeWrap')).toEqual([]);
});
