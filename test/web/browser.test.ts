import { createSocket } from 'node:dgram';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { describeWithBrowser } from '../support/browser.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, redirect, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const TYPE = `type: Gauge
queries:
  gauge: { args: { user: Text } }
fields:
  level: { is: Int, required: true }
`;
const filesFor = (site, more = '') => ({
  'schema/gauge.yaml': TYPE,
  'site-templates/gauge/quay.yaml': `type: Gauge\nrender: browser\nurl: ${site.origin}/gauge\n${more}`,
});

async function ask(semole, args = 'timeout: 50') {
  const { data, extensions } = await semole.query(`{ gauge(${args}) { level } }`);
  return data?.gauge?.level ?? extensions?.sources?.[0];
}
const read = async (site, more?) => ask(await semoleWith(filesFor(site, more)));
const filledBy = (script) => `<p>Level: <b id=level></b><script>${script}</script>`;
const FETCHING = filledBy('fetch("/data").then((reply) => reply.json()).then((data) => level.append(data.level))');

afterEach(() => void vi.unstubAllEnvs());

test('with no Chromium, the source says how to get one', async () => {
  vi.stubEnv('SEMOLE_CHROMIUM', '/no/such/chromium');
  expect(await read(await loopbackSite({}))).toMatchObject({
    status: 'TEMPLATE_ERROR',
    reason: expect.stringContaining('SEMOLE_CHROMIUM names "/no/such/chromium"'),
  });
});

describeWithBrowser('render: browser (needs Chromium)', () => {
  test('a page that scripts fill in is read, through redirects, and replays with no network', async () => {
    const site = await loopbackSite({
      '/gauge': redirect('/app/'),
      '/app/': '<script src="start.js"></script>',
      '/app/start.js': reply(200, 'location = "/moved"', { 'content-type': 'text/javascript' }),
      '/moved': redirect('/shown'),
      '/shown': `${FETCHING}<img src=/photo.png>`,
      '/data': redirect('/data.json'),
      '/data.json': { level: 7 },
    });
    const har = join(folderWith(), 'gauge.har');
    const recording = await semoleWith(filesFor(site), { record: har });
    expect(await ask(recording)).toBe(7);
    expect(site.paths).toEqual(['/gauge', '/app/', '/app/start.js', '/moved', '/shown', '/data', '/data.json']);
    expect(new Set(site.all.map(({ headers }) => headers['user-agent'].split('/')[0]))).toEqual(new Set(['semole']));
    await recording.close();
    site.close();
    expect(await ask(await semoleWith(filesFor(site), { replay: har }))).toBe(7);
  });

  test('a refresh is followed once the scripts have run, and a form is sent in the encoding of its page', async () => {
    const form = '<meta charset=latin1><form action=/find><input name=q><button>Go</button></form>';
    const site = await loopbackSite({
      '/gauge': '<meta http-equiv=refresh content="9;url=/form"><script>document.cookie = "ran=1"</script>',
      '/form': reply(200, form, { 'content-type': 'text/html' }),
      '/find': '<p>Level: 7',
    });
    expect(await read(site, 'steps: [{ fill: { q: Köln } }, { click: Go }]')).toBe(7);
    expect(site.paths).toEqual(['/gauge', '/form', '/find?q=K%F6ln']);
    expect(site.hits[1].headers.cookie).toBe('ran=1');
  });

  test('nothing that a page does reaches a private address that its template does not name, or what robots.txt forbids', async () => {
    const other = await loopbackSite({ '*': 'private' });
    const udp = createSocket('udp4');
    const datagrams = [];
    await new Promise((bound) => udp.on('message', (message) => datagrams.push(message)).bind(0, '127.0.0.1', bound));
    onTestFinished(() => void udp.close());
    const attempts = [
      `fetch("${other.origin}/fetch", { mode: "no-cors" })`,
      'fetch("/away")',
      'fetch("/forbidden")',
      `new WebSocket("ws://${other.host}/socket")`,
      `new EventSource("${other.origin}/events")`,
      `navigator.sendBeacon("${other.origin}/beacon")`,
      `open("${other.origin}/popup")`,
      `new Worker(URL.createObjectURL(new Blob(['fetch("${other.origin}/worker"); new WebSocket("ws://${other.host}/")'])))`,
      'navigator.serviceWorker.register("/service.js")',
      `const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${udp.address().port}" }] }); peer.createDataChannel(""); peer.setLocalDescription()`,
    ];
    const site = await loopbackSite({
      '/robots.txt': reply(200, 'User-agent: *\nDisallow: /forbidden'),
      '/away': redirect(`${other.origin}/redirected`),
      '/gauge': `<link rel=prefetch href="${other.origin}/prefetch"><link rel=stylesheet href="${other.origin}/css">
        <script type=speculationrules>{"prefetch":[{"urls":["${other.origin}/guess"]}]}</script>
        <img src="${other.origin}/image"><iframe src="${other.origin}/frame"></iframe><iframe src=/away></iframe>
        ${attempts.map((attempt) => `<script>${attempt}</script>`).join('')}${filledBy('setTimeout(() => level.append(7), 500)')}`,
    });
    expect(await read(site)).toBe(7);
    expect([other.all, datagrams]).toEqual([[], []]);
    expect(new Set(site.paths)).toEqual(new Set(['/gauge', '/away']));
  });

  test('a page that leads on to a private address is DISALLOWED', async () => {
    const other = await loopbackSite({ '*': '<p>Level: 1' });
    const site = await loopbackSite({ '/gauge': `<script>location = "${other.origin}/"</script>` });
    expect(await read(site)).toMatchObject({ status: 'DISALLOWED' });
    expect(other.all).toEqual([]);
  });

  test('steps fill in and press controls that only scripts understand', async () => {
    const site = await loopbackSite({
      '/gauge': `<table><tr><td>Depth (m):<td><input id=depth></table><select name=tide><option>Low<option value=10>High</select>
        <label><input type=checkbox id=spring> Spring tide</label><span onclick="show()">Show it!</span><p id=out>
        <script>const show = () => setTimeout(() => out.append("Level: ", +depth.value + +document.querySelector("select").value + spring.checked), 2700)</script>`,
    });
    const steps = `steps:
  - fill: { Depth: "5", tide: high, spring tide: "true" }
  - click: show it
  - wait: "level:"`;
    expect(await read(site, steps)).toBe(16);
    expect(await read(site, 'steps: [{ click: Hide }]')).toMatchObject({
      status: 'TEMPLATE_ERROR',
      reason: expect.stringContaining('no link or button called "Hide"'),
    });
  });

  test("a login works with cookies from the site and from scripts, and runs do not see each other's", async () => {
    const site = await loopbackSite({
      '/gauge': ({ headers }) => {
        const user = /user=(\d+)/.exec(headers.cookie ?? '')?.[1];
        return user && headers.cookie.includes('scripted=t0') ? filledBy(`level.append(${user})`) : redirect('/login');
      },
      '/login': ({ method, body }) =>
        method === 'POST'
          ? redirect('/gauge', { 'set-cookie': `user=${new URLSearchParams(body).get('user')}; HttpOnly` })
          : reply(
              200,
              `<a href=/login>Sign in</a><form method=post><label>User <input name=user></label><button>Sign in</button></form>
              <script>document.cookie = "scripted=" + /token=(\\w+)/.exec(document.cookie)[1]</script>`,
              { 'content-type': 'text/html', 'set-cookie': 'token=t0' },
            ),
    });
    const login = `login:
  when: $contains(response.url, "/login")
  steps: [{ open: /login }, { fill: { User: "{{ user }}" } }, { click: Sign in }]`;
    const semole = await semoleWith(filesFor(site, login));
    expect(await Promise.all([1, 2].map((user) => ask(semole, `user: "${user}", timeout: 50`)))).toEqual([1, 2]);
  });

  test('a script that never ends costs its own run the deadline, and no more', async () => {
    const site = await loopbackSite({ '/gauge': '<script>for (;;);</script>', '/data': { level: 7 } });
    const semole = await semoleWith(filesFor(site));
    expect(await ask(semole, 'timeout: 4')).toMatchObject({ status: 'TIMEOUT' });
    site.routes['/gauge'] = FETCHING;
    expect(await ask(semole, 'timeout: 50, maxAge: 0')).toBe(7);
  });

  test('extract runs the scripts of a page that the caller holds, and fetches nothing', async () => {
    const site = await loopbackSite({ '/data': { level: 1 } });
    const semole = await semoleWith({ 'schema/gauge.yaml': TYPE }, { allowPrivate: true });
    const page = filledBy('fetch("/data").catch(() => level.append(7))');
    expect((await semole.extract('Gauge', page, { url: site.origin, site: { render: 'browser' } })).data).toEqual({
      level: 7,
    });
    expect(site.all).toEqual([]);
  });
});
