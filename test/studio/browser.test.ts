import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import { createSemole } from '../../src/index.js';
import { startServer } from '../../src/server/server.js';
import { createTelemetry } from '../../src/server/telemetry.js';
import { studioRoute } from '../../src/studio/route.js';
import { launchChromium } from '../../src/web/browser/chromium.js';
import { describeWithBrowser } from '../support/browser.js';
import { writeFiles } from '../support/folder.js';
import { loopbackSite } from '../support/loopback-site.js';
import { reader } from '../support/reader.js';
import { DOUBTFUL, HAZEL, PLANT, plantPage, ROWAN, stocked, stockPage } from './pages.js';

const SOON = { timeout: 60_000 };
const TEMPLATE = 'site-templates/plant/fernhill.yaml';

describeWithBrowser('the studio', { timeout: 240_000 }, () => {
  let browser;
  let dir;
  let semole;
  let server;
  let route;
  /** A new route has forgotten every page, as a server that starts again has. */
  const restart = () => (route = studioRoute(semole.parts));
  const read = (file) => readFileSync(join(dir, file), 'utf8');

  beforeAll(async () => {
    dir = mkdtempSync(join(tmpdir(), 'semole-test-'));
    [browser, semole] = await Promise.all([launchChromium('The test'), createSemole({ dir, demo: true, reader })]);
    const routes = { studio: (...call) => route(...call) };
    server = await startServer(semole.parts, createTelemetry('silent'), {
      host: '127.0.0.1',
      port: 0,
      allowedHosts: [],
      corsOrigins: [],
      routes,
    });
  }, SOON.timeout);
  beforeEach(() => {
    for (const name of readdirSync(dir)) rmSync(join(dir, name), { recursive: true });
    restart();
  });
  afterAll(async () => {
    await browser.close();
    await server.close();
    await semole.close();
    rmSync(dir, { recursive: true });
  });

  async function openStudio(files = {}, width = 1400) {
    writeFiles(dir, files);
    await semole.parts.reload();
    const context = await browser.newContext({ viewport: { width, height: 860 } });
    const [elsewhere, errors] = [[], []];
    onTestFinished(async () => {
      await context.close();
      expect([elsewhere, errors]).toEqual([[], []]);
    });
    context.setDefaultTimeout(SOON.timeout);
    await context.route(
      ({ hostname }) => hostname !== '127.0.0.1',
      (asked) => elsewhere.push(asked.request().url()) && asked.abort(),
    );
    const page = await context.newPage();
    page.on('pageerror', (error) => errors.push(error.message));
    const frame = page.frameLocator('#frame');
    const text = (selector) => page.locator(selector).textContent();
    const idle = () => expect.poll(() => text('#status'), SOON).toBe('');
    const button = (name) => page.getByRole('button', { name, exact: true });
    const after =
      (action) =>
      async (...given) => {
        await action(...given);
        await idle();
      };
    const press = after((name) => button(name).click());
    const studio = {
      ...{ context, page, frame, text, idle, button, press },
      type: after((label, typed) => page.getByLabel(label, { exact: true }).fill(typed)),
      choose: after((label, option) => page.getByLabel(label, { exact: true }).selectOption(option)),
      openFile: after((name, html) =>
        page.locator('#file').setInputFiles({ name, mimeType: 'text/html', buffer: Buffer.from(html) }),
      ),
      async open(url) {
        await page.getByLabel('Address').fill(url);
        await press('Open');
      },
      async add(...texts) {
        for (const value of texts) {
          await frame.getByText(value, { exact: true }).click();
          await press('Add field');
        }
      },
      shot: (name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, name) }),
      names: () => page.locator('#fields b').allTextContents(),
      values: () => page.locator('#fields .value > span').allTextContents(),
    };
    await page.goto(`${server.origin}/studio`);
    await idle();
    return studio;
  }

  it('goes from an unknown page to a working query in GraphiQL', async () => {
    const site = await loopbackSite({ '/plants/rowan': plantPage(ROWAN), '/plants/hazel': plantPage(HAZEL) });
    const { context, page, frame, text, press, type, open, add, shot, names, values } = await openStudio();
    await open(`${site.origin}/plants/rowan`);
    expect(await text('aside')).not.toContain('Open a page');
    await add('Mountain rowan', '£34.50', '12 m', 'In stock: 18');
    await frame.getByText('Small gardens').click();
    await page.getByLabel('List', { exact: true }).check();
    await press('Add field');
    expect(await names()).toEqual(['name', 'price', 'fullHeight', 'inStock', 'goodFor']);

    await type('Name of the type', 'Garden Plant');
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect.poll(() => text('#status'), SOON).toMatch(/^Nothing was saved.*"GardenPlant"/);
    await type('Name of the type', 'Plant');
    expect(await text('#files')).toMatch(/price: Money.*fullHeight: Length.*inStock: Int/s);
    await press('Save');
    await type('Url', `${site.origin}/plants/{{ id }}`);
    expect([await page.getByLabel('Example id').inputValue(), await text('#saved')]).toEqual(['rowan', '']);

    await open(`${site.origin}/plants/hazel`);
    expect(await values()).toEqual([
      'Corkscrew hazel',
      '£27.00',
      '4 m',
      '5',
      expect.stringMatching(/Winter interest.*Hedges/s),
    ]);
    await frame.getByText(/^name · \d+%$/).waitFor();
    await shot('studio.png');

    await press('Save');
    expect(await text('#saved')).toMatch(/1 record.*Mountain rowan/);
    await shot('saved.png');
    const [graphiql] = await Promise.all([
      context.waitForEvent('page'),
      page.getByText('Query it in GraphiQL').click(),
    ]);
    await graphiql.locator('.graphiql-query-editor').getByText('fullHeight').waitFor();
    await graphiql.locator('.graphiql-execute-button').click();
    await expect.poll(() => graphiql.locator('.result-window').innerText(), SOON).toMatch(/34\.5/);
  });

  it('takes a dragged part of a line, and undoes and redoes each change', async () => {
    const { context, page, frame, text, idle, press, openFile, add, names, values } = await openStudio();
    await openFile('fernhill.html', plantPage(ROWAN));
    const line = frame.getByText('Grown outdoors');
    const [from, to] = await line.evaluate((element) =>
      ['our own', ', and lifted'].map((words) => {
        const range = document.createRange();
        range.setStart(element.firstChild, element.textContent.indexOf(words));
        return range.getBoundingClientRect().x - element.getBoundingClientRect().x;
      }),
    );
    const { x, y } = await line.boundingBox();
    // Playwright's own drag waits for a timer in each frame, and a frame without scripts runs none.
    const mouse = await context.newCDPSession(page);
    for (const [type, at] of [
      ['mousePressed', to],
      ['mouseMoved', (from + to) / 2],
      ['mouseMoved', from],
      ['mouseReleased', from],
    ])
      await mouse.send('Input.dispatchMouseEvent', {
        type,
        x: x + at,
        y: y + 8,
        button: 'left',
        buttons: 1,
        clickCount: 1,
      });
    expect(await text('#selected')).toBe('our own hillside');
    await page.getByLabel('Name of the new field').click();
    await page.keyboard.type('grownOn');
    await press('Add field');
    await add('£34.50');
    expect(await values()).toEqual(['our own hillside', '£34.50']);

    await press('Edit price');
    await page.getByLabel('Name of price').fill('cost');
    await press('Apply');
    await press('Remove grownOn');
    expect(await names()).toEqual(['cost']);
    await press('Undo');
    await page.keyboard.press('Control+z');
    await idle();
    expect(await names()).toEqual(['grownOn', 'price']);
    await press('Redo');
    expect([await names(), await values()]).toEqual([
      ['grownOn', 'cost'],
      ['our own hillside', '£34.50'],
    ]);
  });

  it('corrects a known type by its rivals and by keyboard, and scrolls to what it finds', async () => {
    const { page, frame, text, idle, press, choose, openFile, shot, values } = await openStudio({
      'schema/plant.yaml': PLANT,
    });
    await openFile(
      'Fernhill.html',
      DOUBTFUL.replace(
        '<main>',
        '<div style="position: fixed; inset: 0">Cookies!</div><main style="margin-top: 3000px">',
      ),
    );
    await choose('Type', 'Plant');
    expect(await values()).toEqual(['Mountain rowan', '£34.50', 'ambiguous', 'absent']);
    expect((await frame.locator('h1').boundingBox()).y).toBeLessThan(860);
    await frame.getByText('Mountain rowan').click();
    await shot('rivals.png');
    await press('Use "12 m" for height');
    await press('This page has no price');
    expect(await values()).toEqual(['Mountain rowan', 'absent', '12 m', 'absent']);

    await page.getByLabel('Find text on the page').fill('12 M');
    for (const key of ['Enter', 'Tab', 'Tab', 'ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
    expect(await page.locator('#frame').evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
    expect(await text('#selected')).toBe('£6.00');
    await page.keyboard.press('Enter');
    await page.keyboard.type('delivery\n');
    await idle();
    await press('Save');
    expect(read('schema/plant.yaml')).toBe(`${PLANT}  delivery: Money\n`);
    expect(read(TEMPLATE)).toMatch(/Grows to.*price: null/s);
    expect(await text('#saved')).toMatch(/give the url.*Mountain rowan/);
    expect(await page.getByText('Query it in GraphiQL').count()).toBe(0);
  });

  it('asks before a change of type drops work, and keeps the draft through a reload and a restart', async () => {
    const { page, text, idle, press, button, choose, openFile, add, shot, names, values } = await openStudio({
      'schema/plant.yaml': PLANT,
    });
    await openFile('fernhill.html', plantPage(ROWAN));
    await add('£34.50', '£6.00');
    await choose('Type', 'Plant');
    expect(await text('dialog')).toContain('Plant has no delivery');
    await shot('question.png');
    await press('Cancel');
    expect([await page.locator('#type').inputValue(), await names()]).toEqual(['', ['price', 'delivery']]);
    await choose('Type', 'Plant');
    await press('Add those fields to it');
    const before = await values();
    expect(before.at(-1)).toBe('£6.00');

    restart();
    await page.reload();
    await button('Remove delivery').waitFor();
    expect(await values()).toEqual(before);
    restart();
    await press('Undo');
    await idle();
    expect(await names()).toEqual(['price', 'delivery']);
  });

  it('opens a saved template again, and lays its changes over a file that was edited meanwhile', async () => {
    const { frame, text, press, choose, openFile, values } = await openStudio({ 'schema/plant.yaml': PLANT });
    await choose('Type', 'Plant');
    await openFile('fernhill.html', DOUBTFUL);
    await press('Use "12 m" for height');
    await press('Save');
    await press('New');
    await choose('Open a saved template', 'Plant / fernhill');
    expect([await text('#state'), await values()]).toEqual(['Saved', expect.arrayContaining(['12 m'])]);

    writeFiles(dir, { [TEMPLATE]: `${read(TEMPLATE)}rate: 1/5s # By hand.\n` });
    await frame.getByText('Small gardens').click();
    await press('Use the selection for uses');
    await press('Save');
    expect(await text('dialog')).toContain('has changed on disk');
    await press('Lay my changes over the saved files');
    await press('Save');
    expect(read(TEMPLATE)).toMatch(/Grows to.*uses:.*# By hand/s);

    await press('New');
    await openFile('fernhill.html', plantPage(HAZEL));
    await choose('Type', 'Plant');
    await press('This page has no price');
    await press('Go on from it');
    await press('Save');
    expect(read(TEMPLATE)).toMatch(/Grows to.*absent: true.*# By hand/s);
  });

  it('closes a page, lets the next one lead, and shows no reply that comes late', async () => {
    const site = await loopbackSite({ '/rowan': plantPage(ROWAN), '/hazel': plantPage(HAZEL) });
    const { page, press, button, idle, choose, open, values } = await openStudio({ 'schema/plant.yaml': PLANT });
    await choose('Type', 'Plant');
    for (const name of ['rowan', 'hazel']) await open(`${site.origin}/${name}`);

    const held = new Promise((resolve) => page.route('**/preview', resolve, { times: 1 }));
    await button('Mountain rowan | Fernhill Nursery').click();
    const late = await held;
    expect(await values()).toEqual([]);
    await press('Corkscrew hazel | Fernhill Nursery');
    const [reply] = await Promise.all([page.waitForResponse('**/preview'), late.continue()]);
    expect(await reply.text()).toContain('£34.50');
    await idle();
    expect(await values()).toContain('£27.00');

    expect(await page.getByLabel('Url', { exact: true }).inputValue()).toBe(`${site.origin}/rowan`);
    await press('Close Mountain rowan | Fernhill Nursery');
    expect(await page.getByLabel('Url', { exact: true }).inputValue()).toBe(`${site.origin}/hazel`);
  });

  it('shows a list as a table with its count, and stays readable at 900 pixels', async () => {
    const { page, frame, text, idle, type, openFile, add, shot } = await openStudio({}, 900);
    await type('Name of the type', 'Plant');
    for (const count of [5, 6, 40]) await openFile(`january-stock-${count}.html`, stockPage(count));
    await page.getByLabel('Many on a page').check();
    await idle();
    await add(stocked(0).name, stocked(2).price);
    expect(await text('#rows .count')).toBe('40 records');
    expect(await page.locator('#rows thead th').allTextContents()).toEqual(['#', 'plant', 'price']);
    expect(await text('#rows tbody tr:last-child')).toContain(stocked(39).name);
    expect(await page.getByLabel('Site', { exact: true }).inputValue()).toBe('january-stock-40');
    await shot('list.png');

    const cut = await page
      .locator('#pages button')
      .evaluateAll((tabs) => tabs.filter((tab) => tab.scrollWidth > tab.clientWidth).length);
    const boxesOf = (selector) =>
      frame.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const [captions, texts] = [await boxesOf('semole-marks span'), await boxesOf('semole-text')];
    const covers = (a, b) =>
      a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    expect([cut, captions.filter((caption) => texts.some((one) => covers(caption, one)))]).toEqual([0, []]);
  });

  it('makes a path from one selection, iterates two, and highlights an edited one', async () => {
    const { page, frame, text, press, choose, openFile, values } = await openStudio({ 'schema/plant.yaml': PLANT });
    await choose('Type', 'Plant');
    await openFile('fernhill.html', plantPage(ROWAN));
    await page.getByText('LPath', { exact: true }).click();
    const path = page.getByLabel('LPath');

    await frame.getByText('12 m', { exact: true }).dblclick({ position: { x: 3, y: 8 } });
    expect(await text('#selected')).toBe('12');
    await press('Path of the selection');
    expect(await path.inputValue()).toBe('/TABLE/TR[1]/TD/TEXT/STR()');

    for (const value of ['Small gardens', 'Windy sites']) await frame.getByText(value).click();
    await press('Iterate the last two');
    expect(await path.inputValue()).toMatch(/LI\[%DELTA%\]/);
    await choose('Field for the path', 'uses');
    await press('Use the path for this field');
    expect((await values()).at(-1)).toMatch(/Small gardens.*Feeding birds.*Windy sites/s);

    const outlines = () => frame.locator('semole-marks div div').count();
    const before = await outlines();
    await path.fill('/TABLE/TR[%DELTA%]/TH/TEXT');
    await press('Try path');
    expect(await text('#path-result')).toBe('3 selected: Price | Full height | Delivery');
    expect(await outlines()).toBe(before + 3);
  });

  it('crawls from the draft, with progress that outlives a reload', async () => {
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    const home = '<p><a href="/plants/rowan">Mountain rowan</a><p><a href="/plants/hazel">Corkscrew hazel</a>';
    const site = await loopbackSite({
      '/': () => gate.then(() => home),
      '/plants/rowan': plantPage(ROWAN),
      '/plants/hazel': plantPage(HAZEL),
    });
    const { page, text, press, choose, open, shot } = await openStudio({ 'schema/plant.yaml': PLANT });
    await choose('Type', 'Plant');
    await open(`${site.origin}/plants/rowan`);
    await page.getByText('Crawl, or add a site').click();
    await press('Crawl');
    await page.reload();
    await page.getByRole('progressbar').waitFor();
    release();
    await expect.poll(() => text('#job'), SOON).toMatch(/whole site.*Found: 2 records.*Corkscrew hazel/);
    await shot('crawl.png');
  });

  it('lets the foreign page run nothing and load nothing', async () => {
    const other = await loopbackSite({});
    const at = (name) => `${other.origin}/${name}`;
    const lively = `<script src="${at('script')}"></script><script>document.body.textContent = 'ran'; fetch('${at('fetch')}')</script>
      <link rel="stylesheet" href="${at('sheet')}"><link rel="prefetch" href="${at('prefetch')}"><img src="${at('img')}" onerror="alert(1)" alt="A leaf">
      <style>@import url(${at('import')}); h1 { background: url(${at('background')}) }</style><iframe src="${at('frame')}"></iframe>
      <noscript><meta http-equiv="refresh" content="0; url=${at('refresh')}"></noscript><svg><image href="${at('svg')}"/></svg><video poster="${at('poster')}"></video>
      <a href="${at('link')}">Onward</a><form action="${at('form')}"><button>Send</button></form>`;
    const site = await loopbackSite({ '/': plantPage(ROWAN, lively) });
    const { page, frame, text, open } = await openStudio();
    await open(site.origin);
    for (const words of ['Onward', 'Send', 'A leaf']) {
      await frame.getByText(words).click();
      expect(await text('#selected')).toBe(words);
    }
    expect(await page.locator('#frame').getAttribute('sandbox')).toBe('allow-same-origin');
    expect(await frame.locator('h1').textContent()).toBe('Mountain rowan');
    expect([other.all, site.paths]).toEqual([[], ['/']]);
  });

  it('opens GraphiQL with an example that runs', async () => {
    const { page, shot } = await openStudio();
    await page.goto(`${server.origin}/graphql`);
    await page.locator('.graphiql-query-editor').getByText('Cambridge').waitFor();
    await page.locator('.graphiql-execute-button').click();
    await expect.poll(() => page.locator('.result-window').innerText(), SOON).toMatch(/"temperature":\s\d/);
    await shot('graphiql.png');
  });
});
