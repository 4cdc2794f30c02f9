import { expect, it } from 'vitest';
import { startServe } from '../support/cli.js';
import { loopbackSite } from '../support/loopback-site.js';
import { testWeb } from '../support/test-web.js';

it.each([
  [{ contact: 'ops@example.com', env: { SEMOLE_CONTACT: 'other' } }, ' (ops@example.com)'],
  [{ env: { SEMOLE_CONTACT: ' https://example.com/bot ' } }, ' (https://example.com/bot)'],
  [{ contact: 'Åse (ops)' }, ' (%C3%85se \\(ops\\))'],
  [{ contact: ' ' }, ''],
])('names the operator in every request, given %j', async (options, comment) => {
  const site = await loopbackSite({ '*': 'page' });
  await (await testWeb(options)).fetch(site.origin);
  expect(site.all.map(({ headers }) => headers['user-agent'].replace(/^semole\/\S+/, ''))).toEqual([comment, comment]);
});

it.each(['a\r\nx-admin: 1', 'a'.repeat(201)])('refuses a contact that is not one short line', async (contact) => {
  await expect(testWeb({ contact })).rejects.toThrow(/one line of at most 200/);
});

it.each([
  [[], 1],
  [['--contact', 'ops@example.com'], 0],
])('serve %j warns of a missing contact %i times', async (flags, count) => {
  const server = await startServe(['--store', ':memory:', ...flags], { env: { SEMOLE_CONTACT: '' } });
  server.child.kill('SIGTERM');
  const { stderr } = await server.ended;
  expect(stderr.split('\n').filter((line) => /api\.met\.no.*--contact/.test(line))).toHaveLength(count);
});
