import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SourceFailure } from '../../src/support/status.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { answering, testRunner } from '../support/test-runner.js';

/** Nothing is paced on loopback, and the transport keeps every request from the network. */
const API = 'http://127.0.0.1:1';
const RECORD = { title: 'Emma' };

const anyText = fc.oneof(
  fc.string({ unit: 'binary', minLength: 1 }),
  fc
    .array(fc.constantFrom(...'/\\?#&=+%;:@ .\'"[]{}\r\n\t\0a', '%2e', '..', '{{ tag }}'), { minLength: 1 })
    .map((parts) => parts.join('')),
);

async function sending() {
  const { sent, transport } = answering(RECORD);
  return { sent, ...(await testRunner({ transport })) };
}

describe('an argument, whatever its characters', () => {
  it('stays one value in a path, a query, a form and JSON, and one header', async () => {
    const { run, sent } = await sending();
    const request = {
      url: `${API}/a/{{ title }}/b?x={{ title }}&y=1`,
      params: { z: '{{ title }}' },
      headers: { 'x-title': 'is {{ title }}' },
    };
    const property = fc.asyncProperty(anyText, async (title) => {
      fc.pre(title !== '.' && title !== '..');
      await run({ ...request, form: { q: '{{ title }}' } }, { title });
      await run({ ...request, json: { q: '{{ title }}' } }, { title });
      const [form, json] = sent.splice(0);
      expect(form.url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'a', title, 'b']);
      expect([...form.url.searchParams]).toEqual([
        ['x', title],
        ['y', '1'],
        ['z', title],
      ]);
      expect(form.headers.get('x-title')).toMatch(/^is[ -~]*$/);
      expect([...new URLSearchParams(form.body)]).toEqual([['q', title]]);
      expect(JSON.parse(json.body)).toEqual({ q: title });
    });
    await fc.assert(property, { seed: 4, numRuns: 150 });
  });

  it('stays one string in a query language, with $quote', async () => {
    const { run, sent } = await sending();
    const property = fc.asyncProperty(anyText, async (title) => {
      await run({ url: API, form: { data: 'node["name"={{ $quote(title) }}];out;' } }, { title });
      const query = new URLSearchParams(sent.pop()?.body).get('data') ?? '';
      const [, literal] = /^node\["name"=("(?:[^"\\]|\\.)*")\];out;$/s.exec(query) ?? [];
      expect(JSON.parse(literal)).toBe(title);
    });
    await fc.assert(property, { seed: 4, numRuns: 100 });
  });

  it.each(['.', '..', ''])('is refused as the path segment "%s"', async (title) => {
    const { run, sent } = await sending();
    expect(await run({ url: `${API}/a/{{ title }}/b` }, { title })).toMatchObject({ status: 'SKIPPED' });
    expect(sent).toEqual([]);
  });
});

describe('a missing value', () => {
  it('drops its parameter', async () => {
    const { run, sent } = await sending();
    const both = { t: '{{ title }}', g: '{{ tag }}' };
    await run({ url: `${API}/?a={{ tag }}&b={{ title }}`, params: both, form: both }, { title: '0' });
    expect([sent[0].url.search, sent[0].body]).toEqual(['?b=0&t=0', 't=0']);
  });

  it.each([
    { url: `${API}/{{ tag }}` },
    { url: API, headers: { 'x-tag': '{{ tag }}' } },
    { url: API, form: { data: 'find({{ tag }})' } },
    { url: '{{ tag }}', hosts: 'any' },
  ])('skips the source anywhere else: %j', async (template) => {
    const { run } = await sending();
    expect(await run(template)).toMatchObject({ status: 'SKIPPED', reason: 'There is no value for "tag".' });
  });
});

describe('an address that is taken whole', () => {
  it('must be on a host that the template names', async () => {
    const { run } = await sending();
    const statusOf = async (title: string, hosts: unknown) =>
      (await run({ url: '{{ title }}', hosts }, { title })).status;
    expect(await statusOf('https://a.example/x?y=1', ['a.example'])).toBe('OK');
    expect(await statusOf('https://a.example@b.example/', ['a.example'])).toBe('DISALLOWED');
    expect(await statusOf('https://a.example:8443/', ['a.example'])).toBe('DISALLOWED');
    expect(await statusOf('https://b.example/', 'any')).toBe('OK');
    expect(await statusOf(API, 'any')).toBe('DISALLOWED');
  });

  it("is never trusted when it is read's, which borrows only the way of reading", async () => {
    const { sent, transport } = answering({ name: 'Emma' });
    const { run } = await testRunner({ transport, env: { KEY: 'open-sesame' } });
    const template = {
      url: `${API}/x`,
      hosts: ['a.example'],
      secrets: ['KEY'],
      headers: { key: '{{ secrets.KEY }}' },
      data: '{ "title": reply.name }',
    };
    expect(await run(template, {}, { url: `${API}/x` })).toMatchObject({ status: 'DISALLOWED' });
    expect(await run(template, {}, { url: 'https://a.example/7' })).toMatchObject({ titles: ['Emma'] });
    expect(sent.map(({ headers }) => headers.get('key'))).toEqual([null]);
  });
});

describe('let, when and each', () => {
  it('passes values along, in order', async () => {
    const site = await loopbackSite({ '/find': () => ({ link: `${site.origin}/book/7` }), '/book/7': RECORD });
    const { run } = await testRunner();
    const lets = { word: { value: '{{ $lowercase(title) }}' }, hit: { url: `${site.origin}/find?q={{ word }}` } };
    expect(await run({ let: lets, url: '{{ hit.link }}' }, { title: 'EMMA' })).toMatchObject({
      titles: ['Emma'],
      url: `${site.origin}/book/7`,
    });
    expect(site.paths).toEqual(['/find?q=emma', '/book/7']);
  });

  it('skips before any let that the condition does not need', async () => {
    const site = await loopbackSite({ '*': { open: false } });
    const { run } = await testRunner();
    const lets = {
      costly: { url: `${site.origin}/costly` },
      shop: { url: `${site.origin}/shop` },
      open: { value: '{{ shop.open }}' },
    };
    expect(await run({ let: lets, when: 'open', url: site.origin })).toMatchObject({ status: 'SKIPPED' });
    expect(site.paths).toEqual(['/shop']);
  });

  it("gives the source a failed let's status, unless it is optional", async () => {
    const site = await loopbackSite({ '/book': RECORD, '/bad': reply(400) });
    const { run } = await testRunner();
    const statusWith = async (extra: object) => (await run({ let: { extra }, url: `${site.origin}/book` })).status;
    expect(await statusWith({ url: `${site.origin}/none` })).toBe('NOT_FOUND');
    expect(await statusWith({ url: `${site.origin}/bad` })).toBe('HTTP_ERROR');
    expect(await statusWith({ url: `${site.origin}/bad`, optional: true })).toBe('OK');
  });

  it('asks another query, whose failure is its own', async () => {
    const { run, sent } = await sending();
    const template = {
      query: 'books',
      let: { other: { ask: 'book', with: { title: '{{ title }}' } } },
      url: `${API}/{{ other.title }}`,
    };
    const statusWhen = async (ask: unknown) =>
      (await run(template, { title: 'a' }, { list: true, context: { ask } })).status;
    expect(await statusWhen(async (query, args) => ({ title: `${query}-${args.title}` }))).toBe('OK');
    expect(sent[0].url.pathname).toBe('/book-a');
    expect(await statusWhen(async () => null)).toBe('NOT_FOUND');
    expect(await statusWhen(() => Promise.reject(new SourceFailure('UNREACHABLE', 'Down.')))).toBe('UNREACHABLE');
  });

  it('requests once for each item, in order, and is partial only if one fails', async () => {
    const site = await loopbackSite({ '/a': { title: 'A' }, '/b': { title: 'B' }, '/bad': reply(400) });
    const { run } = await testRunner();
    const over = (each: string) => run({ each, url: `${site.origin}/{{ item }}` }, {}, { list: true });
    expect(await over('["b", "none", "a"]')).toMatchObject({ titles: ['B', 'A'], partial: false });
    expect(await over('["a", "bad"]')).toMatchObject({ titles: ['A'], partial: true });
    expect(await over('["none", "bad"]')).toMatchObject({ status: 'HTTP_ERROR' });
    expect(await over('"none"')).toMatchObject({ status: 'NOT_FOUND' });
  });

  it('stops a runaway expression at the deadline, and carries on', async () => {
    const { run, deadline } = await sending();
    const when = `$contains("${'a'.repeat(40)}!", /^(a+)+$/)`;
    expect(await run({ when, url: API }, {}, { context: { deadline: deadline(300) } })).toMatchObject({
      status: 'TIMEOUT',
    });
    expect(await run({ url: API })).toMatchObject({ status: 'OK' });
  });
});

it.each([
  ['pref={{ title }}; lang=en', 'a; admin=1', 'pref=a%3B%20admin=1; lang=en'],
  ['pref={{ title }}', 'a, admin=1', 'pref=a%2C%20admin=1'],
  ['pref={{ title }}', 'New York', 'pref=New York'],
  ['pref={{ title }}', 'YQ+/==', 'pref=YQ+/=='],
  ['{{ title }}=1', 'a; admin', 'a%3B admin=1'],
  ['{{ "pref=" & title & "; lang=en" }}', 'a;admin=1', 'pref=a%3Badmin=1; lang=en'],
  ['{{ secrets.JAR }}; pref={{ title }}', 'a', 'one=1; two=2; pref=a'],
])('the cookie header %j, given %j, is %j', async (template, title, cookie) => {
  const { sent, transport } = answering({ title: 'A' });
  const { run } = await testRunner({ transport, env: { JAR: 'one=1; two=2' } });
  await run({ url: 'https://a.example/', headers: { Cookie: template }, secrets: ['JAR'] }, { title });
  expect(sent[0].headers.get('cookie')).toBe(cookie);
});
