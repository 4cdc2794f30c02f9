import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, it, onTestFinished } from 'vitest';
import { CLI, startCli, startServe } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { library } from '../support/library.js';

const SOON = { timeout: 30_000 };
const KITE = { 'schema/kite.yaml': 'type: Kite\nqueries: { kite: {} }\nfields: { span: Length }' };
const NEWEST = { versionNegotiation: { mode: 'auto' } };
const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
};

/** Connects, calls each kind of tool, and gives the names of the tools that the client hears of later. */
async function use(Kind, options, transport, site) {
  const heard = [];
  const onChanged = (_error, tools) => heard.push(...(tools ?? []).map(({ name }) => name));
  const client = new Kind({ name: 'test', version: '1' }, { ...options, listChanged: { tools: { onChanged } } });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name, args) => JSON.parse((await client.callTool({ name, arguments: args })).content[0].text);
  const names = async () => (await client.listTools()).tools.map(({ name }) => name);
  expect(await names()).toEqual(expect.arrayContaining(['describe', 'query', 'read', 'book', 'books']));
  expect((await call('book', { isbn: '1', timeout: 60 })).title).toBe('Low Tide');
  expect((await call('read', { url: `${site.origin}/book?isbn=2`, fields: ['isbn'], timeout: 60 })).isbn).toBe('2');
  expect((await client.callTool({ name: 'book', arguments: {} })).isError).toBe(true);
  return { heard, names };
}

it.each([
  ['2.x', Client, NEWEST, StdioClientTransport],
  ['1.x', OldClient, {}, OldStdio],
])('serves a %s client on standard streams, and tells it of new tools', async (_, Kind, options, Transport) => {
  const { site, files } = await library();
  const dir = folderWith(files);
  const args = [CLI, 'mcp', '--dir', dir, '--allow-private'];
  const { heard } = await use(
    Kind,
    options,
    new Transport({ command: process.execPath, args, stderr: 'ignore' }),
    site,
  );
  writeFiles(dir, KITE);
  await expect.poll(() => heard, SOON).toContain('kite');
});

it('prints nothing but the protocol, answers what it was sent, leaves no file, and exits when its input ends', async () => {
  const cwd = folderWith({ 'loud.mjs': "console.log('hello'); export const valueTypes = [];" });
  const params = { name: 'weather', arguments: { location: 'Cambridge, MA', timeout: 60 } };
  const messages = [
    INITIALIZE,
    { jsonrpc: '2.0', method: 'notifications/initialized' },
    { jsonrpc: '2.0', id: 2, method: 'tools/list' },
    { jsonrpc: '2.0', id: 3, method: 'tools/call', params },
  ];
  const input = `not JSON\n${messages.map((message) => `${JSON.stringify(message)}\n`).join('')}`;
  const { status, stdout, stderr } = await startCli(['mcp', '--demo', '--no-read', '--plugin', './loud.mjs'], {
    cwd,
    input,
  }).ended;
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([status, replies.map(({ id }) => id)]).toEqual([0, [1, 2, 3]]);
  expect(replies[1].result.tools.map(({ name }) => name)).not.toContain('read');
  expect(replies[2].result.content[0].text).toContain('Cambridge');
  expect(stderr).toContain('hello');
  expect(readdirSync(cwd)).toEqual(['loud.mjs']);
});

it('serves both clients at /mcp, and REST, behind the guards', async () => {
  const { site, files } = await library();
  const cwd = folderWith(files);
  const flags = ['--allow-private', '--cors', 'https://app.example', '--subgraph'];
  const server = await startServe(flags, { cwd, env: { SEMOLE_API_KEY: 'sesame' } });
  const key = { authorization: 'Bearer sesame' };
  const transport = (Kind) => new Kind(new URL(`${server.origin}/mcp`), { requestInit: { headers: key } });
  const newest = await use(Client, NEWEST, transport(StreamableHTTPClientTransport), site);
  await use(Client, {}, transport(StreamableHTTPClientTransport), site);
  const old = await use(OldClient, {}, transport(OldHttp), site);

  const send = (path, headers, method = path === '/mcp' ? 'POST' : 'GET', body = JSON.stringify(INITIALIZE)) =>
    new Promise((resolve, reject) => {
      const usual = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
      request(server.origin + path, { method, headers: { ...usual, ...headers } }, (reply) => resolve(reply.resume()))
        .on('error', reject)
        .end(method === 'POST' ? body : undefined);
    });
  const statusOf = async (...given) => (await send(...given)).statusCode;
  for (const path of ['/mcp', '/api/book?isbn=1', '/openapi.json']) {
    expect(await statusOf(path, key)).toBe(200);
    expect(await statusOf(path, {})).toBe(401);
    expect(await statusOf(path, { ...key, host: 'rebound.example' })).toBe(403);
    const allowed = async (origin) => (await send(path, { origin }, 'OPTIONS')).headers['access-control-allow-origin'];
    expect([await allowed('https://app.example'), await allowed('https://other.example')]).toEqual([
      'https://app.example',
      undefined,
    ]);
  }
  for (const origin of ['https://other.example', 'null', 'http://localhost:1'])
    expect(await statusOf('/mcp', { ...key, origin })).toBe(403);
  for (const origin of ['https://app.example', server.origin])
    expect(await statusOf('/mcp', { ...key, origin })).toBe(200);
  expect(await statusOf('/mcp', key, 'POST', '{')).toBe(400);
  expect(await statusOf('/mcp', key, 'POST', ' '.repeat(1_000_001))).toBe(413);
  expect((await server.query('{ _service { sdl } }', {}, key)).data._service.sdl).toContain('type Book @key');

  writeFiles(cwd, KITE);
  await expect.poll(() => newest.heard, SOON).toContain('kite');
  expect(await old.names()).toContain('kite');
  server.child.kill('SIGTERM');
  expect((await server.ended).status).toBe(0);
});
