import { expect, it } from 'vitest';
import { startServe } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { freePort } from '../support/free-port.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { shopFiles } from '../support/shops.js';
import { TIDE, tidePage } from '../support/tides.js';

const SOON = { timeout: 40_000, interval: 250 };

async function tideFolder() {
  const [good, bad] = [await loopbackSite({ '*': tidePage('4 m') }), await loopbackSite({ '*': reply(400) })];
  return folderWith({
    'schema/tide.yaml': `${TIDE}  state: { values: { RISING: [Rising] } }\n`,
    'site-templates/tide/good.yaml': `type: Tide\nurl: ${good.origin}/{{ port }}`,
    'site-templates/tide/bad.yaml': `type: Tide\nurl: ${bad.origin}/{{ port }}`,
  });
}

const queriesOf = async (server) =>
  (await server.query('{ __schema { queryType { fields { name } } } }')).data.__schema.queryType.fields.map(
    ({ name }) => name,
  );

it("offers a peer's query with its types, _meta, errors and notices, even where a type's name is taken", async () => {
  const peer = await startServe([], { cwd: await tideFolder(), env: { SEMOLE_API_KEY: 'k1' } });
  const cwd = folderWith({ 'schema/tide.yaml': 'type: Tide\nfields: { colour: Text }' });
  const server = await startServe(['--peer', peer.origin], { cwd, env: { SEMOLE_PEER_KEY: 'k1' } });
  await expect.poll(() => queriesOf(server), SOON).toContain('tide');
  const query = `query ($port: String!, $unit: LengthUnit, $type: String) {
    here: tide(port: $port) { __typename ...Parts _meta { sources { site status } } }
    broken: tide(port: $port, sites: ["bad"]) { height }
    sources(type: $type) { site }
  }
  fragment Parts on PeerTide { cm: height(unit: $unit) state }`;
  const { data, errors, extensions } = await server.query(query, { port: 'Dover', unit: 'CM', type: 'Tide' });
  expect(data).toEqual({
    here: {
      __typename: 'PeerTide',
      cm: 400,
      state: null,
      _meta: {
        sources: [
          { site: 'good', status: 'OK' },
          { site: 'bad', status: 'HTTP_ERROR' },
        ],
      },
    },
    broken: null,
    sources: [],
  });
  expect(errors).toMatchObject([{ path: ['broken'], extensions: { code: 'SOURCES_FAILED' } }]);
  expect(extensions.sources.map(({ path }) => path[0]).sort()).toEqual(['broken', 'here']);
});

it("forwards a list's filter and order, and brings back its notices, even where the filter's name is taken", async () => {
  const books = [
    { title: 'Low', price: '€9' },
    { title: 'High', price: '£7' },
    { title: 'Mid', price: '€3' },
    { title: 'Far' },
  ];
  const { files } = await shopFiles({ a: books }, { size: 3, max: 1 });
  const peer = await startServe([], { cwd: folderWith(files) });
  const own = { 'schema/book.yaml': 'type: Book\nqueries: { mine: { list: true } }\nfields: { title: Int }' };
  const semole = await semoleWith(own, { peers: [peer.origin] });
  await expect.poll(() => semole.schema.getType('PeerBookFilter'), SOON).toBeDefined();
  const query = `query ($filter: PeerBookFilter) {
    books(filter: $filter, orderBy: { price: { amount: ASC } }, timeout: 30) { items { title _bySite { site } } }
  }`;
  const { data, extensions } = await semole.query(query, { filter: { title: { ne: 'Low' } } });
  expect(data.books.items).toEqual(['Mid', 'High'].map((title) => ({ title, _bySite: [{ site: 'a' }] })));
  expect(extensions).toMatchObject({ sources: [{ partial: true }], warnings: [{ path: ['books'] }] });
});

it('starts without its peer, picks it up, forwards one hop only, and outlives it', async () => {
  const port = String(await freePort());
  const middle = await startServe(['--peer', `http://127.0.0.1:${port}/graphql`]);
  expect(await queriesOf(middle)).not.toContain('tide');

  const peer = await startServe(['--port', port, '--peer', middle.origin], { cwd: await tideFolder() });
  const height = async (server) => (await server.query('{ tide(port: "Dover") { height } }')).data?.tide?.height;
  await expect.poll(() => height(middle), SOON).toBe(4);
  expect(await height(peer)).toBe(4);

  const far = await startServe(['--peer', middle.origin]);
  await expect.poll(() => far.output.stderr, SOON).toContain('A peer is up');
  expect(await queriesOf(far)).not.toContain('tide');

  peer.child.kill('SIGKILL');
  await peer.ended;
  expect(await middle.query('{ __typename tide(port: "Dover") { height } }')).toMatchObject({
    data: { __typename: 'Query', tide: null },
    errors: [{ extensions: { code: 'PEER_UNAVAILABLE' } }],
  });
});

it('offers its list queries without filter and orderBy to a server that could not borrow those', async () => {
  const semole = await semoleWith({}, { demo: true });
  async function ask(version, query) {
    const headers = { 'x-semole-forwarded': version };
    return (await semole.fetch(`http://localhost/graphql?${new URLSearchParams({ query })}`, { headers })).json();
  }
  const argumentsFor = async (version) =>
    (await ask(version, '{ __type(name: "Query") { fields { args { name } } } }')).data.__type.fields.flatMap(
      ({ args }) => args.map(({ name }) => name),
    );
  const all = await argumentsFor('2');
  expect(all).toContain('filter');
  expect(await argumentsFor('1')).toEqual(all.filter((name) => name !== 'filter' && name !== 'orderBy'));
  const query = '{ weather(location: "Cambridge, MA") { current { humidity } } }';
  expect((await ask('1', query)).data).toEqual({ weather: { current: { humidity: 62 } } });
});
