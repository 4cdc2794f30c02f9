import { describe, expect, it } from 'vitest';
import { isPrivateHost, isPublicAddress } from '../../src/web/addresses.js';
import { loopbackSite, redirect } from '../support/loopback-site.js';
import { testWeb } from '../support/test-web.js';

const DISALLOWED = { status: 'DISALLOWED' };

describe('classifying addresses', () => {
  it.each([
    ...['0.0.0.0', '0.1.2.3', '10.0.0.1', '100.64.0.1', '127.9.9.9', '169.254.1.1', '172.16.0.1', '192.168.1.1'],
    ...['192.0.0.8', '192.0.2.1', '198.18.0.1', '224.0.0.1', '240.0.0.1', '255.255.255.255'],
    ...['::', '::1', 'fc00::1', 'fe80::1', 'fe80::1%eth0', 'fec0::1', 'ff02::1', '2001:db8::1', '2001::1', '::a00:1'],
    ...[
      '::ffff:10.0.0.1',
      '::ffff:7f00:1',
      '::ffff:0:a00:1',
      '64:ff9b::a00:1',
      '64:ff9b:1::1',
      '2002:c0a8:101::',
      'nonsense',
    ],
  ])('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

  it.each(['93.184.216.34', '172.32.0.1', '2a00:1::1', '::ffff:93.184.216.34', '64:ff9b::5db8:d822'])(
    '%s is public',
    (address) => expect(isPublicAddress(address)).toBe(true),
  );

  it.each(['012.0.0.1', '0xa000001', '167772161', '10.1', '10.0.0.1.', '①⓪.0.0.1', '%31%30.0.0.1', 'a.LOCALHOST.'])(
    'the spelling %s is private on its face',
    (host) => expect(isPrivateHost(new URL(`http://${host}/`).hostname)).toBe(true),
  );
});

describe('the address rule', () => {
  it.each([
    '127.0.0.1',
    '127.1',
    '2130706433',
    '0x7f.0.0.1',
    '0177.0.0.1',
    '[::ffff:127.0.0.1]',
    'localhost',
    'inside.example',
  ])('refuses %s, directly and through a redirect', async (host) => {
    const inner = await loopbackSite({ '*': 'private' });
    const target = `http://${host}:${inner.port}/`;
    const outer = await loopbackSite({ '*': redirect(target) });
    const { fetch } = await testWeb();
    await expect(fetch(target, { hosts: [] })).rejects.toMatchObject(DISALLOWED);
    await expect(fetch(outer.origin)).rejects.toMatchObject(DISALLOWED);
    expect(inner.all).toEqual([]);
  });

  it('trusts a written host and port, with the redirects that stay on it', async () => {
    const site = await loopbackSite({ '/a': redirect('/b'), '/b': 'here' });
    const { fetch } = await testWeb();
    expect(await fetch(`http://inside.example:${site.port}/a`)).toMatchObject({ text: 'here' });
  });

  it('lets everything through when private addresses are allowed', async () => {
    const site = await loopbackSite({ '*': 'here' });
    const { fetch } = await testWeb({ allowPrivate: true });
    expect(await fetch(site.origin, { hosts: [] })).toMatchObject({ text: 'here' });
  });

  it("lends a stranger neither a template's open connection nor its cached page", async () => {
    const site = await loopbackSite({ '*': 'private' });
    const url = `http://inside.example:${site.port}/`;
    const { fetch } = await testWeb();
    await fetch(url, { cacheFor: 60_000, robots: false });
    await expect(fetch(url, { cacheFor: 60_000, robots: false, hosts: [] })).rejects.toMatchObject(DISALLOWED);
  });

  it.each(['file:///nothing', 'ftp://127.0.0.1/', 'data:text/html,hi'])(
    'takes only http and https, not %s',
    async (url) => {
      const site = await loopbackSite({ '*': redirect(url) });
      const { fetch } = await testWeb({ allowPrivate: true });
      await expect(fetch(url)).rejects.toMatchObject(DISALLOWED);
      await expect(fetch(site.origin)).rejects.toMatchObject(DISALLOWED);
    },
  );

  it('with a transport, refuses private literals and asks no resolver', async () => {
    const asked: string[] = [];
    const { fetch } = await testWeb({
      transport: ({ url }) => new Response(url),
      lookup: async (name) => (asked.push(name) ? ['127.0.0.1'] : []),
    });
    expect(await fetch('https://shop.example/a', { hosts: [] })).toMatchObject({ text: 'https://shop.example/a' });
    await expect(fetch('http://127.0.0.1/', { hosts: [] })).rejects.toMatchObject(DISALLOWED);
    await expect(fetch('http://localhost/', { hosts: [] })).rejects.toMatchObject(DISALLOWED);
    expect(asked).toEqual([]);
  });
});

describe('a proxy', () => {
  it('carries requests, except for the hosts in NO_PROXY', async () => {
    const proxy = await loopbackSite({ '*': 'proxied' });
    const site = await loopbackSite({ '*': 'direct' });
    const { fetch } = await testWeb({
      env: { HTTP_PROXY: `user:pw@${proxy.host}`, NO_PROXY: 'a.example, .near.example' },
    });
    expect((await fetch(`http://far.example:${site.port}/x?y=1`)).text).toBe('proxied');
    expect((await fetch(`http://www.near.example:${site.port}/`)).text).toBe('direct');
    expect(proxy.hits).toMatchObject([
      { path: `http://far.example:${site.port}/x?y=1`, headers: { 'proxy-authorization': `Basic ${btoa('user:pw')}` } },
    ]);
  });

  it('is asked for a tunnel to an https site', async () => {
    const proxy = await loopbackSite({});
    const tunnels: unknown[] = [];
    proxy.server.on('connect', ({ url }, socket) => {
      tunnels.push(url);
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    const { fetch } = await testWeb({ env: { https_proxy: proxy.origin } });
    await expect(fetch(`https://far.example:${proxy.port}/`)).rejects.toMatchObject({ status: 'UNREACHABLE' });
    expect(tunnels).toEqual([`far.example:${proxy.port}`]);
  });

  it('is not asked for a private address, by number or by name', async () => {
    const proxy = await loopbackSite({ '*': 'proxied' });
    const { fetch } = await testWeb({ env: { HTTP_PROXY: proxy.origin } });
    for (const host of ['127.0.0.1', 'inside.example']) {
      await expect(fetch(`http://${host}:${proxy.port}/`, { hosts: [] })).rejects.toMatchObject(DISALLOWED);
    }
    expect(proxy.all).toEqual([]);
  });

  it('gets the names that only it can look up, but no internal ones', async () => {
    const proxy = await loopbackSite({ '*': 'proxied' });
    const { fetch } = await testWeb({
      env: { HTTP_PROXY: proxy.origin },
      lookup: () => Promise.reject(new Error('No DNS')),
    });
    expect((await fetch('http://shop.example/', { hosts: [] })).text).toBe('proxied');
    await expect(fetch('http://wiki/', { hosts: [] })).rejects.toMatchObject(DISALLOWED);
    await expect(fetch('http://db.internal/', { hosts: [] })).rejects.toMatchObject(DISALLOWED);
  });
});
