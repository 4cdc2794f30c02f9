import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { parse } from 'yaml';
import { browse } from '../../src/cli/commands/browse.js';
import { launchChromium } from '../../src/web/browser/chromium.js';
import { describeWithBrowser } from '../support/browser.js';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, redirect } from '../support/loopback-site.js';

const PASSWORD = 'zebra horse&9';
const SECRET = '{{ secrets.ACME_PASSWORD }}';
const BILL = '<h1>Bill</h1><dl><dt>Number</dt><dd>B-17</dd><dt>Total</dt><dd>$41.20</dd></dl>';

function portal(bill = BILL) {
  const form = `<form method=post><input type=hidden name=csrf value=t0k><label>Email <input name=u></label>
    <label>Key <input name=p type=password></label><button type=button onclick="p.type='text'">Show</button>
    <button>Sign in</button></form>`;
  const inside = (html) => (hit) => (hit.headers.cookie?.includes('in=1') ? html : redirect('/login'));
  return loopbackSite({
    '/login': ({ body }) => {
      const sent = new URLSearchParams(body);
      const isRight = sent.get('csrf') === 't0k' && sent.get('p') === PASSWORD;
      return isRight ? redirect('/home', { 'set-cookie': 'in=1' }) : form;
    },
    '/home': inside('<a href=/bill>Latest bill</a> <a href=/find target=_blank>Find</a>'),
    '/bill': inside(`${bill}<!-- ${PASSWORD} -->`),
    '/find': `<form action=/home><label>Year <select name=y><option>1<option>2</select></label>
      <label><input type=checkbox name=c> Paid</label><input type=password name=pin></form>`,
  });
}

async function logIn(tab, password = PASSWORD) {
  await tab.getByLabel('Email').fill('ann');
  await tab.getByText('Show').click();
  await tab.getByLabel('Key').fill(password);
  await Promise.all([tab.waitForEvent('load'), tab.keyboard.press('Enter')]);
}

async function browsed(type, flags, finished) {
  const out = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const err = vi.spyOn(console, 'error').mockReturnValue();
  onTestFinished(() => void vi.restoreAllMocks());
  await browse(type, [], { site: 'acme', ...flags }, { open: () => launchChromium('A test'), finished });
  expect(JSON.stringify([out.mock.calls, err.mock.calls])).not.toContain('zebra');
  return parse(out.mock.calls.join(''));
}

describeWithBrowser('learn --browse', { timeout: 240_000 }, () => {
  it.each([
    ['needs no scripts', BILL, undefined],
    ['needs scripts', `<body><script>document.body.innerHTML = atob('${btoa(BILL)}')</script>`, 'browser'],
  ])('writes a template that checks and answers, for a site that %s', async (_, bill, render) => {
    const { origin } = await portal(bill);
    const dir = folderWith();
    const flags = { dir, browse: `${origin}/login`, value: ['number=B-17', 'total=$41.20'] };
    const template = await browsed('Bill', flags, async (tab) => {
      await logIn(tab);
      await tab.getByText('Latest bill').click();
      await tab.getByText('B-17').waitFor();
    });
    expect(template.render).toBe(render);
    for (const file of readdirSync(dir, { recursive: true, withFileTypes: true }).filter((one) => one.isFile()))
      expect(readFileSync(join(file.parentPath, file.name), 'utf8')).not.toContain('zebra');
    const [checked, asked] = await Promise.all([
      runCli(['check'], { cwd: dir }),
      runCli(['query', '{ bill(timeout: 60) { number } }'], { cwd: dir, env: { ACME_PASSWORD: PASSWORD } }),
    ]);
    expect(checked).toMatchObject({ status: 0 });
    expect(asked.stdout).toContain('"B-17"');
    await expect(browse('Bill', [], { ...flags, site: 'acme' })).rejects.toThrow('already there');
  });

  it('prints the steps through a mistyped password, going back, a new tab and a GET form', async () => {
    const { origin } = await portal();
    const printed = await browsed(undefined, { browse: `${origin}/login` }, async (tab) => {
      await logIn(tab, 'zebra hose');
      await logIn(tab);
      await tab.goto(`${origin}/bill`);
      await tab.goBack();
      const [other] = await Promise.all([tab.waitForEvent('popup'), tab.getByText('Find').click()]);
      await other.getByLabel('Year').selectOption('2');
      await other.getByLabel('Paid').check();
      await other.locator('[name=pin]').fill(PASSWORD);
      await other.keyboard.press('Enter');
      await other.getByText('Latest bill').waitFor();
      await Promise.all([other.close(), tab.close()]);
    });
    expect(printed.secrets).toEqual(['ACME_PASSWORD']);
    expect(printed.steps).toEqual([
      { fill: { Email: 'ann', Key: SECRET } },
      { click: 'Sign in' },
      { open: `${origin}/bill` },
      { open: `${origin}/home` },
      { click: 'Find' },
      { fill: { Year: '2', Paid: 'true', pin: SECRET } },
      { open: `${origin}/home?y=2&c=on&pin=${SECRET}` },
    ]);
  });
});

it.runIf(process.platform === 'linux')('says that --browse needs a display', async () => {
  const { origin } = await portal();
  const { stderr } = await runCli(['learn', '--browse', origin], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
  expect(stderr).toContain('there is no display');
});
