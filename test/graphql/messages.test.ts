import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { builtInValueTypes } from '../../src/values/index.js';
import { findChromium } from '../../src/web/browser/chromium.js';
import { describeWithBrowser } from '../support/browser.js';
import { freePort } from '../support/free-port.js';
import { reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { TIDE, tides } from '../support/tides.js';

const warningOf = ({ extensions }) => extensions.warnings[0].message;

describe('a thing that is not found', () => {
  it('is named, beside the null', async () => {
    const { ask } = await tides({ a: reply(404), b: reply(404) });
    const result = await ask({ port: 'Atlantis' });
    expect(result.errors).toBeUndefined();
    expect(result.extensions.warnings).toEqual([
      { path: ['tide'], message: 'No Tide was found for (port: "Atlantis"): 2 sources have none.' },
    ]);
  });

  it('is named first when another source failed, and the 404s are not listed', async () => {
    const { ask } = await tides({ a: reply(404), b: reply(500) });
    const { message } = (await ask({ port: 'Atlantis' })).errors[0];
    expect(message).toMatch(
      /^No Tide was found for \(port: "Atlantis"\): "a" has none\. One more source failed.* b: HTTP_ERROR/,
    );
    expect(message).not.toContain('404 Not Found');
  });

  it('keeps the arguments of a login to itself', async () => {
    const login = "login: { when: 'false', steps: [{ open: 'http://127.0.0.1:1/' }] }";
    const { ask } = await tides({ a: reply(404) }, { keys: { a: login } });
    expect(warningOf(await ask({ port: 'hunter2' }))).toBe('No Tide was found: "a" has none.');
  });

  it("lists what the demo knows, but not for the user's own type", async () => {
    const { semole, ask } = await tides({ a: reply(404) }, { demo: true });
    const { errors } = await semole.query('{ weather(location: "Atlantis") { location } }');
    expect(errors[0].message).toMatch(
      /^No Weather was found for \(location: "Atlantis"\).* knows only \(location: "Boston, MA"\), /,
    );
    expect(warningOf(await ask())).not.toContain('demo');
  });
});

describe('the advice to check the network', () => {
  it('is given when no shipped source can be reached', async () => {
    const transport = () => Promise.reject(Object.assign(new Error('refused'), { code: 'ECONNREFUSED' }));
    const semole = await semoleWith({}, { transport, shipped: true });
    const { errors } = await semole.query('{ place(name: "Oslo") { name } }');
    expect(errors[0].message).toMatch(/^No source of Place could be reached\. Check the network.*--demo.*UNREACHABLE/);
  });

  it("is not given for the user's own source", async () => {
    const template = `type: Tide\nurl: http://127.0.0.1:${await freePort()}/{{ port }}`;
    const { ask } = await tides({}, { files: { 'site-templates/tide/a.yaml': template } });
    expect((await ask()).errors[0].message).toMatch(/^No source of Tide could be reached\. a: UNREACHABLE/);
  });

  it('is not given for a source that rests after answering 500', async () => {
    const { ask } = await tides({ a: reply(500) }, { demo: true });
    let result = await ask();
    for (let tries = 0; tries < 10 && result.statuses.a !== 'SUSPENDED'; tries++) result = await ask({ maxAge: 0 });
    expect(result.errors[0].message).toMatch(/^No source of Tide gave an answer\. a: SUSPENDED \(.* answered 500/);
  });
});

describe('an empty answer says why', () => {
  const off = { 'site-templates/tide/a.yaml': 'type: Tide\nurl: http://127.0.0.1:1/{{ port }}\nenabled: false' };
  const picky = { 'site-templates/tide/a.yaml': 'type: Tide\nurl: http://127.0.0.1:1/{{ port }}\nwhen: port = "Hull"' };

  it.each([
    ['{ tide(port: "Dover") { port } }', {}, 'No source serves "tide". Add one with "semole add Tide URL"'],
    ['{ tide(port: "Dover") { port } }', off, 'Every source of "tide" is turned off: a.'],
    ['{ tide(port: "Dover") { port } }', picky, 'No source of Tide applies to this query. a: '],
    ['{ tide(port: "Dover", sites: []) { port } }', picky, '"sites" is empty'],
    ['{ sources(type: "weather") { site } }', {}, 'There is no type "weather". Did you mean "Weather"?'],
    ['{ sources(type: "Tide") { site } }', {}, 'Tide has no site template.'],
  ])('%s %#', async (query, files, message) => {
    const semole = await semoleWith({ 'schema/tide.yaml': TIDE, ...files });
    const result = await semole.query(query);
    expect(result.errors).toBeUndefined();
    expect(warningOf(result)).toContain(message);
  });
});

describe('a wrong value', () => {
  it('of an enum lists the right ones, in a document or a variable, and over HTTP', async () => {
    const semole = await semoleWith();
    const query = (unit, head = '') => `${head}{ weather(location: "x") { current { temperature(unit: ${unit}) } } }`;
    const overHttp = await semole.fetch(`http://localhost/graphql?${new URLSearchParams({ query: query('HOT') })}`);
    const results = [
      await semole.query(query('FAHRENHEIT')),
      await semole.query(query('"F"')),
      await semole.query(query('$unit', 'query ($unit: TemperatureUnit)'), { unit: 'celsius' }),
      await overHttp.json(),
    ];
    for (const { errors } of results) {
      expect(errors).toMatchObject([
        { message: expect.stringMatching(/ Its values are: C, F\.$/), locations: [{ line: 1 }] },
      ]);
    }
  });

  it('of an argument shows an example', async () => {
    const { errors } = await (await semoleWith()).query('{ flight(number: "banana") { airline } }');
    expect(errors[0].message).toContain('takes a FlightNumber, such as "LH400", and "banana" is not one.');
  });

  it.each(builtInValueTypes.filter(({ name }) => name !== 'Text'))("$name's example is one", ({ from, example }) => {
    expect(from(example ?? null, { locale: 'en-US', now: new Date(0) })).not.toBeNull();
  });
});

describeWithBrowser('GraphiQL', () => {
  it('opens an example at the first click of a first visit', async () => {
    const { parts } = await semoleWith({}, { demo: true });
    const server = createServer(parts.http.listener);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const browser = await chromium.launch({ executablePath: findChromium() });
    onTestFinished(async () => {
      await browser.close();
      server.close();
    });
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/graphql`);
    await page.getByText('Press the arrow').waitFor();
    const tab = page.getByRole('tab').filter({ hasText: 'Restaurants' });
    const place = await tab.boundingBox();
    await page.mouse.move(place.x + 20, place.y + 10);
    await page.mouse.down();
    expect(await tab.boundingBox()).toEqual(place);
    await page.mouse.up();
    await expect.poll(() => tab.getAttribute('aria-selected')).toBe('true');
  });
});
