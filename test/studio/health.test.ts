import { expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../src/web/browser/chromium.js';
import { describeWithBrowser } from '../support/browser.js';
import { folderWith } from '../support/folder.js';
import { startServe } from '../support/semole.js';

const SOON = { timeout: 60_000 };

describeWithBrowser('the Health view', { timeout: 240_000 }, () => {
  it("shows each source's health beside a chart of each watch", async () => {
    const watch = `query: '{ weather(location: "Cambridge, MA") { current { temperature } } }'\nevery: 1s\nkeep: all`;
    const server = await startServe(['--demo'], { cwd: folderWith({ 'watches/harbour.yaml': watch }) });
    const kept = async () =>
      (await server.query('{ history(watch: "harbour") { items { at } } }')).data.history.items.length;
    await expect.poll(kept, SOON).toBeGreaterThan(3);
    const browser = await launchChromium('The test');
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${server.origin}/studio`);
    await page.getByRole('link', { name: 'Health' }).click();
    await page.getByRole('img', { name: 'harbour: weather.current.temperature' }).waitFor();
    expect(await page.getByRole('row', { name: 'sample-skyline' }).textContent()).toContain('100%');
    expect(await page.getByRole('row', { name: 'sample-rooftop' }).textContent()).toContain(
      'Outvoted on current.temperature',
    );
  });
});
