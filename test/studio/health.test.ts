import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../src/web/browser/chromium.js';
import { describeWithBrowser } from '../support/browser.js';
import { startCli, startServe } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { shelf } from './shelf.js';

const SOON = { timeout: 90_000 };
const MARKUP = '<img src=x onerror=alert(1)>';
const BOAT = `type: Boat
queries:
  boat: { args: { id: Text! } }
fields:
  name: { is: Text, heading: true, required: true }
  price: Number
  drift: Number
  berths: { list: true, identity: [[cabin]], fields: { cabin: Text, state: Text, beds: Int } }
`;
const BOOK =
  'type: Book\nfields:\n  title: { is: Text, heading: true, required: true }\n  author: Text\n  price: Money\n  pages: Int';
const OTTER = { name: 'Otter', price: 123_456_789, drift: 0.00012 };
const watchOf = (selection, more = 'every: 1s', site = 'yard') =>
  `query: '{ boat(id: "otter", sites: ["${site}"]) { ${selection} } }'\nkeep: all\n${more}`;

describeWithBrowser('the Health view', { timeout: 400_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium('The test');
  });
  afterAll(() => browser.close());

  /** A server with three sources of boats, and the view open on it. */
  async function openHealth(files = {}) {
    const site = await loopbackSite({
      '/yard/otter': OTTER,
      '/yard/heron': { ...OTTER, name: 'Heron' },
      '/wharf/otter': OTTER,
    });
    const templates = ['quay', 'wharf', 'yard'].map((name) => [
      `site-templates/boat/${name}.yaml`,
      `type: Boat\nurl: ${site.origin}/${name}/{{ id }}\ndata: reply`,
    ]);
    const cwd = folderWith({ 'schema/boat.yaml': BOAT, ...Object.fromEntries(templates), ...files });
    const server = await startServe([], { cwd });
    const context = await browser.newContext({ viewport: { width: 1400, height: 900 } });
    onTestFinished(() => context.close());
    context.setDefaultTimeout(SOON.timeout);
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url().startsWith(server.origin) || faults.push(request.url()));
    page.on('console', (message) => message.text().includes('Content Security') && faults.push(message.text()));
    // A canvas keeps no text, so its labels are noted as they are drawn, with where each starts.
    await page.addInitScript(() => {
      const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.clearRect = function (...given) {
        this.canvas.labels = [];
        clearRect.apply(this, given);
      };
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        if (this.textAlign === 'right') this.canvas.labels.push({ text, left: x - this.measureText(text).width });
        fillText.call(this, text, x, y);
      };
    });
    await page.goto(`${server.origin}/studio`);
    await page.getByRole('link', { name: 'Health' }).click();

    const card = (name) => page.getByRole('listitem', { name, exact: true });
    return {
      cwd,
      server,
      page,
      faults,
      card,
      routes: site.routes,
      ask: (name, id) => server.query(`{ boat(id: "${id}", sites: ["${name}"], maxAge: 0, timeout: 60) { name } }`),
      says: (name, pattern) => expect.poll(() => card(name).textContent(), SOON).toMatch(pattern),
      async shots(name) {
        for (const width of process.env.SCREENSHOTS ? [900, 1400] : []) {
          await page.setViewportSize({ width, height: width === 900 ? 1700 : 900 });
          await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`) });
        }
      },
    };
  }

  it('follows sources, watches, definitions and crawls as they break and mend, with no reload', async () => {
    const { cwd, server, page, routes, faults, card, ask, says, shots } = await openHealth({
      'schema/book.yaml': BOOK,
      'watches/otter.yaml': watchOf('price', 'every: 2s'),
      'watches/typo.yaml': watchOf('prise'),
    });
    const order = () => page.locator('.sources > ul h3').allTextContents();
    await says('quay', /^Not run yet/);
    await says('typo', /^Cannot run.*watches\/typo\.yaml\s+Cannot query field "prise"/);
    await says('otter', /^Well/);
    await ask('yard', 'heron');
    await ask('quay', 'oter');
    await ask('wharf', 'otter');
    await says('quay', /^No answer yet.*perhaps a typo.*404/);

    routes['/yard/otter'] = reply(404);
    await says('yard', /^Warning.*boat\(id: "otter"\) used to answer, and no longer does\..*404 Not Found/);
    await says('otter', /^Warning.*It used to find something, and no longer does\./);
    routes['/yard/heron'] = { ...OTTER, name: MARKUP };
    await ask('yard', 'heron');
    await says('yard', `It used to show "Heron", and now shows "${MARKUP}".`);
    expect(await order()).toEqual(['yard', 'wharf', 'quay']);

    routes['/wharf/otter'] = { name: 'Otter', drift: 1 };
    for (const _ of [1, 2, 3]) await ask('wharf', 'otter');
    routes['/wharf/otter'] = reply(501);
    await ask('wharf', 'otter');
    await says('wharf', /^Failing.*Its last run failed\..*501 Not Implemented.*It no longer finds price\./);
    expect(await order()).toEqual(['wharf', 'yard', 'quay']);

    writeFileSync(join(cwd, 'watches/moored.yaml'), watchOf('price', 'every: 1h', 'wharf'));
    await says('moored', /^Failing.*It failed: wharf: HTTP_ERROR.*501/);
    const { url } = await shelf(12);
    const crawl = ['crawl', 'Book', url, '--rate'];
    const slow = startCli([...crawl, '1/5s'], { cwd });
    await says('Book', /^Running.*[1-9]\d* pages? read/);
    writeFileSync(join(cwd, 'schema/bad.yaml'), 'type: Bad\nfields:\n  size: Lenght');
    await page
      .getByRole('alert')
      .getByText(/schema\/bad\.yaml:3:\d+.*"Lenght"/)
      .waitFor();
    await shots('health-broken');
    slow.child.kill('SIGKILL');
    rmSync(join(cwd, 'schema/bad.yaml'));
    await page.getByRole('alert').waitFor({ state: 'detached' });
    await says('Book', /^Interrupted.*Its process has ended.*to fetch/);
    await startCli([...crawl, '100/s'], { cwd }).ended;
    await says('Book', /^Finished.*12 records/);

    routes['/yard/otter'] = routes['/wharf/otter'] = OTTER;
    await ask('wharf', 'otter');
    await card('yard').locator('.note', { hasText: 'heron' }).getByRole('button', { name: 'Dismiss' }).click();
    for (const name of ['yard', 'wharf', 'otter']) await says(name, /^Well/);
    expect(await page.locator('#health-view img').count()).toBe(0);

    server.child.kill('SIGKILL');
    await once(server.child, 'close');
    await page.getByRole('alert').getByText('The server cannot be reached').waitFor();
    await shots('health-unreachable');
    await startServe(['--port', new URL(server.origin).port], { cwd });
    await page.getByRole('alert').waitFor({ state: 'detached' });
    expect(faults).toEqual([]);
  });

  it("charts any number in full, and keeps the user's place and choice as it refreshes", async () => {
    const { page, routes, faults, card, says, shots } = await openHealth({
      'watches/lone.yaml': watchOf('drift', 'every: 1h'),
      'watches/otter.yaml': watchOf('price berths { state cabin beds }'),
    });
    const labelsOf = (name) =>
      card(name)
        .locator('canvas')
        .evaluate((canvas) => canvas.labels ?? []);
    /** The runs of pixel columns in which the line or its points are drawn. */
    const strokesOf = (name) =>
      card(name)
        .locator('canvas')
        .evaluate((canvas) => {
          const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          const columns = Array(width).fill(' ');
          for (let at = 0; at < data.length; at += 4)
            if (data[at + 2] - data[at] > 100) columns[(at / 4) % width] = '#';
          return columns.join('').match(/#+/g)?.length ?? 0;
        });
    const serve = async (boat, shown) => {
      routes['/yard/otter'] = { ...OTTER, ...boat };
      await says('otter', shown);
    };

    await says('lone', 'Latest 0.00012 · 1 answer');
    await expect.poll(() => strokesOf('lone'), SOON).toBe(1);
    expect((await labelsOf('lone')).map(({ text }) => text)).toContain('0.00012');

    await says('otter', 'Latest 123,456,789');
    await expect.poll(() => labelsOf('otter'), SOON).toMatchObject([{ text: '123,456,789' }]);
    await serve({ price: null }, 'Latest none');
    const [fore, aft] = [
      { cabin: 'Fore', state: 'free', beds: 2 },
      { cabin: MARKUP, state: 'taken', beds: 5 },
    ];
    await serve({ price: 123_456_791, berths: [fore, aft] }, 'lowest 123,456,789 · highest 123,456,791');
    await expect.poll(() => strokesOf('otter'), SOON).toBe(2);
    const labels = await labelsOf('otter');
    expect(labels.map(({ text }) => text)).toContain('123,456,789');
    expect(Math.min(...labels.map(({ left }) => left))).toBeGreaterThanOrEqual(0);
    await shots('health-charts');

    await page.setViewportSize({ width: 900, height: 400 });
    const choice = page.getByLabel('What to chart of otter');
    await card('yard').getByText('How often each field is found').click();
    await choice.selectOption('boat.berths[Fore].beds');
    await choice.focus();
    await page.getByRole('img', { name: 'otter: boat.berths[Fore].beds' }).waitFor();
    const place = async () => Math.round((await choice.boundingBox()).y);
    const before = await place();
    expect(await page.locator('#health-view').evaluate((view) => view.scrollTop + scrollY)).toBeGreaterThan(0);
    await serve({ berths: [aft, { ...fore, state: 'taken', beds: 3 }] }, 'Latest 3 · lowest 2 · highest 3');
    expect(await place()).toBe(before);

    routes['/yard/otter'] = reply(501);
    await says('otter', /^Failing.*It failed.*501/);
    expect(await page.locator('.watches h3').allTextContents()).toEqual(['otter', 'lone']);
    expect(await choice.evaluate((select) => [select.value, select.matches(':focus')])).toEqual([
      'boat.berths[Fore].beds',
      true,
    ]);
    expect(await card('yard').locator('details').getAttribute('open')).toBe('');
    expect(faults).toEqual([]);
  });
});
