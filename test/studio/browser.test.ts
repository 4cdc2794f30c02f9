import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../src/web/browser/chromium.js';
import { describeWithBrowser } from '../support/browser.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite } from '../support/loopback-site.js';
import { runCli, startServe } from '../support/semole.js';
import { HAZEL, plantPage, ROWAN } from './pages.js';

const SOON = { timeout: 60_000 };
const PLANT =
  'type: Plant\n# Kept.\nfields:\n  name: { is: Text, heading: true }\n  price: Money\n  height: Length\n  uses: { is: Text, list: true }\n';

describeWithBrowser('the studio', { timeout: 240_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium('The test');
  });
  afterAll(() => browser.close());

  async function openStudio(files = {}, args = []) {
    const cwd = folderWith(files);
    const server = await startServe(args, { cwd });
    const context = await browser.newContext({ viewport: { width: 1360, height: 860 } });
    onTestFinished(() => context.close());
    context.setDefaultTimeout(SOON.timeout);
    const elsewhere = [];
    await context.route(
      ({ hostname }) => hostname !== '127.0.0.1',
      (route) => elsewhere.push(route.request().url()) && route.abort(),
    );
    const page = await context.newPage();
    await page.goto(`${server.origin}/studio`);
    const idle = () => expect.poll(() => page.locator('#status').textContent(), SOON).toBe('');
    const press = async (name) => {
      await page.getByRole('button', { name, exact: true }).click();
      await idle();
    };
    const open = async (url) => {
      await page.getByLabel('Address').fill(url);
      await press('Open');
    };
    await page.locator('#type option').nth(1).waitFor({ state: 'attached' });
    await idle();
    const shot = (name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, name) });
    const values = () => page.locator('#fields li > p:nth-child(2)').allTextContents();
    return {
      cwd,
      server,
      context,
      page,
      frame: page.frameLocator('#frame'),
      idle,
      press,
      open,
      shot,
      values,
      elsewhere,
    };
  }

  it('goes from an unknown page to a working query in GraphiQL by clicks alone', async () => {
    const site = await loopbackSite({ '/rowan': plantPage(ROWAN), '/hazel': plantPage(HAZEL) });
    const { cwd, context, page, frame, press, open, shot, values, elsewhere } = await openStudio();
    await open(`${site.origin}/rowan`);
    for (const text of ['Mountain rowan', '£34.50', '12 m', 'In stock: 18']) {
      await frame.getByText(text, { exact: true }).click();
      await press('Add field');
    }
    await frame.getByText('Small gardens').click();
    await page.getByLabel('List', { exact: true }).check();
    await press('Add field');
    expect(await page.locator('#fields b').allTextContents()).toEqual([
      'name',
      'price',
      'fullHeight',
      'inStock',
      'goodFor',
    ]);
    expect(await page.locator('#files').textContent()).toMatch(/price: Money.*fullHeight: Length.*inStock: Int/s);

    await open(`${site.origin}/hazel`);
    expect(await values()).toEqual([
      'Corkscrew hazel',
      '£27.00',
      '4 m',
      '5',
      expect.stringMatching(/Winter interest.*Hedges/s),
    ]);
    await frame.getByText(/^price · “Price” · \d+%$/).waitFor();
    await shot('studio.png');

    await press('Save');
    const [graphiql] = await Promise.all([
      context.waitForEvent('page'),
      page.getByText('Query it in GraphiQL').click(),
    ]);
    await graphiql.locator('.graphiql-query-editor').getByText('fullHeight').waitFor();
    await graphiql.locator('.graphiql-execute-button').click();
    await expect.poll(() => graphiql.locator('.result-window').innerText(), SOON).toMatch(/34\.5/);
    expect(elsewhere).toEqual([]);
    expect(await runCli(['check'], { cwd })).toMatchObject({ status: 0 });
  });

  it('corrects and extends a known type on a file, by keyboard', async () => {
    const { cwd, page, idle, press, values } = await openStudio({ 'schema/plant.yaml': PLANT });
    await page.locator('#type').selectOption('Plant');
    const buffer = Buffer.from(plantPage(ROWAN).replace('Full height', 'Spreads to<td>5 m<tr><th>Grows to'));
    await page.locator('#file').setInputFiles({ name: 'Fernhill.html', mimeType: 'text/html', buffer });
    await expect.poll(values, SOON).toEqual(['Mountain rowan', '£34.50', 'ambiguous', 'absent']);

    await page.getByLabel('Find text on the page').fill('12 M');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Use the selection for height' }).press('Enter');
    await expect.poll(values, SOON).toContain('12 m');

    await page.locator('#frame').focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter', 'Enter']) await page.keyboard.press(key);
    await expect.poll(values, SOON).toContain('£6.00');
    await idle();
    await press('Save');
    expect(readFileSync(join(cwd, 'schema/plant.yaml'), 'utf8')).toMatch(/# Kept\..*\n {2}delivery: Money\n$/s);
    expect(readFileSync(join(cwd, 'site-templates/plant/fernhill.yaml'), 'utf8')).toContain('Grows to');
  });

  it('makes a path from one selection, iterates two, and highlights an edited one', async () => {
    const site = await loopbackSite({ '/': plantPage(ROWAN) });
    const { page, frame, press, open, values } = await openStudio({ 'schema/plant.yaml': PLANT });
    await page.locator('#type').selectOption('Plant');
    await open(site.origin);
    await page.getByText('LPath', { exact: true }).click();
    const path = page.getByLabel('LPath');

    await frame.getByText('12 m', { exact: true }).dblclick({ position: { x: 3, y: 8 } });
    expect(await page.locator('#selected').textContent()).toBe('12');
    await press('Path of the selection');
    expect(await path.inputValue()).toBe('/TABLE/TR[1]/TD/TEXT/STR()');

    for (const text of ['Small gardens', 'Windy sites']) await frame.getByText(text).click();
    await press('Iterate the last two');
    expect(await path.inputValue()).toMatch(/LI\[%DELTA%\]/);
    await page.getByLabel('Field for the path').selectOption('uses');
    await press('Use the path for this field');
    expect((await values()).at(-1)).toMatch(/Small gardens.*Feeding birds.*Windy sites/s);

    const outlines = () => frame.locator('semole-marks div div').count();
    const before = await outlines();
    await path.fill('/TABLE/TR[%DELTA%]/TH/TEXT');
    await press('Try path');
    expect(await page.locator('#path-result').textContent()).toBe('3 selected: Price | Full height | Delivery');
    expect(await outlines()).toBe(before + 3);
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
    const { page, frame, open } = await openStudio();
    await open(site.origin);
    for (const text of ['Onward', 'Send', 'A leaf']) {
      await frame.getByText(text).click();
      expect(await page.locator('#selected').textContent()).toBe(text);
    }
    expect(await page.locator('#frame').getAttribute('sandbox')).toBe('allow-same-origin');
    expect(await frame.locator('h1').textContent()).toBe('Mountain rowan');
    expect([other.all, site.paths]).toEqual([[], ['/']]);
  });

  it('opens GraphiQL with an example that runs', async () => {
    const { server, page, shot, elsewhere } = await openStudio({}, ['--demo']);
    await page.goto(`${server.origin}/graphql`);
    await page.locator('.graphiql-query-editor').getByText('Cambridge').waitFor();
    await page.locator('.graphiql-execute-button').click();
    await expect.poll(() => page.locator('.result-window').innerText(), SOON).toMatch(/"temperature":\s\d/);
    await shot('graphiql.png');
    expect(elsewhere).toEqual([]);
  });
});
