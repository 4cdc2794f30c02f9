import { request } from 'node:http';
import { describe, expect, it } from 'vitest';
import { rateGuard } from '../../src/server/guards.js';
import { runCli, startCli, startServe } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/folder.js';

const SOON = { timeout: 30_000 };

/** `fetch` will not set `Host`. */
const statusWithHost = (origin, host) =>
  new Promise((resolve) =>
    request(`${origin}/graphql?query={__typename}`, { headers: { host } }, (reply) =>
      resolve(reply.resume().statusCode),
    ).end(),
  );

describe('by default', () => {
  it('answers on loopback, checks Host, keeps CORS off, and has health and metrics', async () => {
    const server = await startServe(['--demo']);
    const response = await server.post(
      '{ weather(location: "Cambridge, MA") { location } }',
      {},
      { origin: 'https://other.example' },
    );
    expect((await response.json()).data.weather.location).toMatch(/Cambridge/);
    expect(response.headers.get('access-control-allow-origin')).toBeNull();
    for (const host of ['localhost:1', '127.0.0.1', '[::1]:80'])
      expect(await statusWithHost(server.origin, host)).toBe(200);
    for (const host of ['rebound.example', 'localhost.rebound.example', 'a@localhost'])
      expect(await statusWithHost(server.origin, host)).toBe(403);
    expect(await (await fetch(`${server.origin}/health`)).json()).toMatchObject({ status: 'ok' });
    const metrics = await (await fetch(`${server.origin}/metrics`)).text();
    expect(metrics).toMatch(/^semole_source_runs_total\{type="Weather",site="sample-[a-z]+",status="OK"\} 1$/m);
    expect(metrics).toMatch(/^semole_web_events_total\{site="sample-[a-z]+",event="request"\}/m);
  });

  it('logs JSON lines, and stops cleanly on SIGTERM', async () => {
    const server = await startServe(['--contact', 'ops@example.com']);
    await server.query('{ __typename }');
    server.child.kill('SIGTERM');
    const { status, stderr } = await server.ended;
    expect(status).toBe(0);
    expect(
      stderr
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).msg),
    ).toEqual(['Serving', 'Stopping']);
  });

  it('says so when the port is taken', async () => {
    const { origin } = await startServe();
    const { status, stderr } = await startCli(['serve', '--port', new URL(origin).port]).ended;
    expect(status).toBe(1);
    expect(stderr).toMatch(/^Cannot listen on .* the port is in use/);
  });
});

describe('beyond loopback', () => {
  it('will not start without a key or --public', async () => {
    const { status, stderr } = await runCli(['serve', '--host', '0.0.0.0'], { env: { SEMOLE_API_KEY: '' } });
    expect(status).toBe(2);
    expect(stderr).toMatch(/SEMOLE_API_KEY.*--public/);
  });

  it('asks for the key everywhere but at /health, and withholds read', async () => {
    const server = await startServe(['--host', '0.0.0.0'], { env: { SEMOLE_API_KEY: 'open sesame' } });
    const codeOf = async (query, headers) => (await server.query(query, {}, headers)).errors?.[0].extensions.code;
    expect(await codeOf('{ __typename }', {})).toBe('UNAUTHENTICATED');
    expect(await codeOf('{ __typename }', { authorization: 'Bearer wrong' })).toBe('UNAUTHENTICATED');
    expect(await codeOf('{ __typename }', { authorization: 'Bearer open sesame' })).toBeUndefined();
    const read = `{ read(url: "${server.origin}/health") { __typename } }`;
    expect(await codeOf(read, { 'x-api-key': 'open sesame' })).toBe('READ_DISABLED');
    const statusOf = async (path) =>
      (await fetch(server.origin + path, { headers: { accept: 'text/html, */*' } })).status;
    expect(await Promise.all(['/health', '/metrics', '/graphql?query={__typename}'].map(statusOf))).toEqual([
      200, 401, 401,
    ]);
  });
});

it('opens CORS to the named origins alone, and takes further names of its own', async () => {
  const server = await startServe(['--cors', 'https://app.example/', '--allow-host', 'api.example']);
  const allowed = async (origin) => {
    const response = await fetch(`${server.origin}/graphql`, { method: 'OPTIONS', headers: { origin } });
    return response.headers.get('access-control-allow-origin');
  };
  expect(await allowed('https://app.example')).toBe('https://app.example');
  expect(await allowed('https://other.example')).toBeNull();
  expect(await statusWithHost(server.origin, 'API.example:443')).toBe(200);
});

describe("a client's rate", () => {
  it('is limited with a coded error', async () => {
    const server = await startServe(['--client-rate', '2/h']);
    const responses = [];
    for (let sent = 0; sent < 3; sent++) responses.push(await server.post('{ __typename }'));
    expect(responses.map(({ status }) => status)).toEqual([200, 200, 429]);
    expect((await responses[2].json()).errors[0].extensions.code).toBe('RATE_LIMITED');
  });

  it("refills with time, and is each client's own", () => {
    let now = 0;
    const guard = rateGuard({ requests: 2, per: 10_000 }, () => now);
    const from = (remoteAddress) => guard({ socket: { remoteAddress } }, '/')?.headers['retry-after'];
    expect([from('a'), from('a'), from('a'), from('b')]).toEqual([undefined, undefined, '5', undefined]);
    now = 5000;
    expect([from('a'), from('a')]).toEqual([undefined, '5']);
  });
});

it('reloads edited definitions, and keeps the last good ones through a broken edit', async () => {
  const cwd = folderWith();
  const server = await startServe([], { cwd });
  const fields = async () =>
    (await server.query('{ __type(name: "Kite") { fields { name } } }')).data.__type?.fields.map(({ name }) => name);
  writeFiles(cwd, { 'schema/kite.yaml': 'type: Kite\nfields: { span: Length }' });
  await expect.poll(fields, SOON).toEqual(['_bySite', '_meta', 'span']);
  writeFiles(cwd, { 'schema/kite.yaml': 'type: Kite\nfields: { span: Lenght }' });
  await expect.poll(() => server.output.stderr, SOON).toMatch(/kite\.yaml:2:\d+ .*Did you mean/);
  expect(await fields()).toEqual(['_bySite', '_meta', 'span']);
  writeFiles(cwd, { 'schema/kite.yaml': 'type: Kite\nfields: { tail: Length }' });
  await expect.poll(fields, SOON).toEqual(['_bySite', '_meta', 'tail']);
});
