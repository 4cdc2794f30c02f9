// Runs the live templates on the services' saved replies. No request leaves the process.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createSemole } from '../../src/index.js';

export const SHARED = fileURLToPath(new URL('../../../shared/', import.meta.url));

export const bytesOf = (name) => readFileSync(`${SHARED}sources/${name}`);
export const jsonOf = (name) => JSON.parse(bytesOf(name));

/** A geocoder that knows one town. */
export const town = (name, country_code, latitude, longitude, timezone) => ({
  'geocoding-api.open-meteo.com': { results: [{ name, country_code, latitude, longitude, timezone }] },
});

/**
 * Opens the library on routes: a part of an address, and what is served there. A string is a saved file's name, and
 * an object is JSON. Any other address is a 404.
 */
export async function open(test, now, routes, dir) {
  const requests = [];
  async function transport(request) {
    requests.push({ url: new URL(request.url), headers: request.headers });
    const reply = Object.entries(routes).find(([part]) => request.url.includes(part))?.[1];
    if (reply === undefined || request.url.endsWith('/robots.txt')) return new Response('', { status: 404 });
    if (typeof reply === 'function') return reply(request);
    if (typeof reply !== 'string') return Response.json(reply);
    const type = { json: 'application/json', xml: 'application/xml' }[reply.split('.').at(-1)] ?? 'text/plain';
    const status = Number(/-([45]0\d)\b/.exec(reply)?.[1] ?? 200);
    return new Response(bytesOf(reply), { status, headers: { 'content-type': type } });
  }
  const semole = await createSemole({ dir, transport, clock: () => new Date(now) });
  test.onTestFinished(() => semole.close());

  /** The answer to one query, and each failed site's status. */
  async function ask(query, args, selection) {
    const { data, errors, extensions } = await semole.query(
      `{ answer: ${query}(${args}, timeout: 60) { ${selection} } }`,
    );
    assert.ok(data, JSON.stringify(errors));
    const statuses = Object.fromEntries((extensions?.sources ?? []).map(({ site, status }) => [site, status]));
    return { answer: data.answer, statuses };
  }
  return { ask, requests };
}

export function assertClose(actual, expected, tolerance = 0.06) {
  assert.ok(typeof actual === 'number' && Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}
