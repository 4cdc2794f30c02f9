import { describe, expect, it, vi } from 'vitest';
import { LastAnswers } from '../../src/gateway/last-answers.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { fakeClock, semoleWith } from '../support/semole.js';
import { describeEachStore, newStoreFile, openTestStore } from '../support/stores.js';

const DAY = 86_400_000;
const BOAT = `
type: Boat
queries:
  boat: { args: { id: Text! } }
fields:
  name: { is: Text, heading: true }
  length: Length
  berths: Int
  keeper: Text
`;
const STRICT = `${BOAT}needsAny: [[length]]`;
const boatPage = (name, rows = { Length: '9 m', Berths: '4', Keeper: 'Ada Marsh' }) =>
  `<h1>${name}</h1><table>${Object.entries(rows)
    .map(([label, value]) => `<tr><th>${label}<td>${value}`)
    .join('')}</table>`;
const NO_KEEPER = { Length: '9 m', Berths: '4' };
const NOTICE = '<h1>Back soon</h1><p>We are painting the site.</p>';
const HEALTH = '{ sources(type: "Boat") { flagged lostFields lostArguments { query arguments status reason since } } }';

/** A yard with two boats. `open` starts another process on the same site and clock. */
async function yard({ type = BOAT, keys = '', field = 'boat', select = 'name', ...options } = {}) {
  const site = await loopbackSite({ '/otter': boatPage('Otter'), '/heron': boatPage('Grey Heron') });
  const clock = fakeClock();
  async function open(more = keys) {
    const template = `type: Boat\nurl: ${site.origin}/{{ id }}\n${more}`;
    const files = { 'schema/boat.yaml': type, 'site-templates/boat/yard.yaml': template };
    const semole = await semoleWith(files, { clock, ...options });
    const health = async () => (await semole.query(HEALTH)).data.sources[0];
    const ask = async (...ids) => {
      for (const id of ids) await semole.query(`{ ${field}(id: "${id}", maxAge: 0, timeout: 60) { ${select} } }`);
      return health();
    };
    return { semole, ask, health };
  }
  return { routes: site.routes, clock, open, ...(await open()) };
}

const WELL = { flagged: false, lostFields: [], lostArguments: [] };
const times = (count, id) => Array(count).fill(id);

describe('an argument that used to answer', () => {
  it.each([
    ['is deleted', reply(404), 'NOT_FOUND', {}],
    ['is gone for good', reply(410), 'NOT_FOUND', {}],
    ['is refused as a bad request', reply(400), 'HTTP_ERROR', {}],
    ['gives a page that does not fit', NOTICE, 'NO_MATCH', { type: STRICT }],
    ["meets the template's notFound", NOTICE, 'NOT_FOUND', { keys: 'notFound: $contains(response.text, "Back soon")' }],
    [
      'no longer matches',
      boatPage('Puffin'),
      'MISMATCH',
      { type: BOAT.replace('! } }', '! }, matches: { id: name } }') },
    ],
    ['shows a thing of another name', boatPage('Puffin'), 'MISMATCH', {}],
    [
      'shows a thing of another identity',
      boatPage('Otter', { ...NO_KEEPER, Keeper: 'Tom Reed' }),
      'MISMATCH',
      { type: `${BOAT}identity: [[name, keeper]]` },
    ],
  ])('flags its source when it %s, until it answers again', async (_, served, status, settings) => {
    const { ask, routes } = await yard(settings);
    expect(await ask('otter')).toEqual(WELL);
    routes['/otter'] = served;
    expect(await ask('otter', 'heron')).toMatchObject({
      flagged: true,
      lostArguments: [{ query: 'boat', arguments: { id: 'otter' }, status, since: '2026-03-02T12:00:00.000Z' }],
    });
    routes['/otter'] = boatPage('Otter');
    expect(await ask('otter')).toEqual(WELL);
  });

  it('stays flagged through an outage, which flags nothing by itself', async () => {
    const { ask, routes } = await yard();
    await ask('otter', 'heron');
    routes['/otter'] = reply(404);
    await ask('otter');
    routes['/otter'] = routes['/heron'] = reply(501);
    expect((await ask('otter', 'heron', 'otter', 'heron')).lostArguments).toMatchObject([
      { arguments: { id: 'otter' }, status: 'NOT_FOUND' },
    ]);
  });

  it.each([403, 501])('is lost when it keeps getting %i while the site answers others', async (status) => {
    const { ask, routes, clock } = await yard();
    await ask('otter');
    routes['/otter'] = reply(status);
    expect(await ask('otter', 'heron')).toEqual(WELL);
    clock.advance(DAY);
    expect((await ask('otter')).lostArguments).toMatchObject([{ arguments: { id: 'otter' } }]);
  });

  it('says what it showed and what it shows, but takes a touched-up name for the same thing', async () => {
    const { ask, routes } = await yard();
    await ask('heron');
    routes['/heron'] = boatPage('Grey Heron (reduced)');
    expect(await ask('heron')).toEqual(WELL);
    routes['/heron'] = boatPage('Puffin');
    expect((await ask('heron', 'heron')).lostArguments).toMatchObject([
      { reason: 'It used to show "Grey Heron (reduced)", and now shows "Puffin".' },
    ]);
  });

  it('is let be once it is seen to show one thing after another', async () => {
    const { ask, routes } = await yard();
    const flags = [];
    for (const name of ['Otter', 'Puffin', 'Curlew', 'Teal']) {
      routes['/latest'] = boatPage(name);
      flags.push((await ask('latest')).flagged);
    }
    expect(flags).toEqual([false, true, false, false]);
  });

  it('may give an empty list, but not lose its page', async () => {
    const type = BOAT.replace('boat: { args: { id: Text! } }', 'boats: { args: { id: Text! }, list: true }');
    const { ask, routes } = await yard({ type, keys: 'data: boats', field: 'boats', select: '__typename' });
    const flags = [];
    for (const served of [{ boats: [{ name: 'Otter' }] }, { boats: [] }, reply(404)]) {
      routes['/north'] = served;
      flags.push((await ask('north')).flagged);
    }
    expect(flags).toEqual([false, false, true]);
  });

  it('is forgotten when nobody has asked for it for 30 days', async () => {
    const { ask, health, routes, clock } = await yard();
    await ask('otter');
    routes['/otter'] = reply(404);
    await ask('otter');
    clock.advance(29 * DAY);
    expect((await ask('otter')).lostArguments).toMatchObject([{ since: '2026-03-02T12:00:00.000Z' }]);
    clock.advance(29 * DAY);
    expect((await health()).flagged).toBe(true);
    clock.advance(2 * DAY);
    expect(await health()).toEqual(WELL);
  });

  it('is still known after its template is edited', async () => {
    const { ask, open, routes } = await yard({ store: newStoreFile() });
    await ask('otter');
    routes['/otter'] = reply(404);
    expect((await (await open('trust: 0.5')).ask('otter')).flagged).toBe(true);
  });

  it('is not shown to the callers of a server that does not trust them to read', async () => {
    const { ask, routes } = await yard({ allowRead: false });
    await ask('otter');
    routes['/otter'] = reply(404);
    expect((await ask('otter')).lostArguments).toMatchObject([{ status: 'NOT_FOUND', arguments: null, reason: null }]);
  });

  it('leaves no argument or name in the store when it was read with a secret', async () => {
    vi.stubEnv('YARD_KEY', 'open-sesame');
    const { ask, routes, semole } = await yard({
      keys: 'secrets: [YARD_KEY]\nheaders: { x-key: "{{ secrets.YARD_KEY }}" }',
    });
    await ask('otter');
    routes['/otter'] = reply(404);
    expect((await ask('otter')).lostArguments).toMatchObject([{ status: 'NOT_FOUND', arguments: null }]);
    expect(JSON.stringify([...(await semole.parts.store.health.all())])).not.toMatch(/otter|sesame/i);
    vi.unstubAllEnvs();
  });
});

it.each([reply(404), reply(400), NOTICE])("a caller's typo flags nothing: %j", async (served) => {
  const { ask, routes } = await yard({ type: STRICT });
  routes['*'] = served;
  expect(await ask('otter', 'heron', ...times(12, 'oter'), 'herron', 'hern', 'ottr')).toEqual(WELL);
});

it('goes on from the counts that an earlier version stored', async () => {
  const { ask, semole, routes } = await yard();
  await ask('otter');
  await semole.parts.store.health.update('Boat/yard', ({ lost, unfit, hasAnswered, last, ...older }) => ({
    ...older,
    last: { at: last.at, status: 'OK', reason: null },
    reads: 9,
    fields: { name: { found: 9, missedInARow: 0 }, keeper: { found: 7, missedInARow: 2 } },
  }));
  expect(await ask()).toEqual(WELL);
  routes['/otter'] = boatPage('Otter', NO_KEEPER);
  expect((await ask('otter')).lostFields).toEqual(['keeper']);
});

describeEachStore((newLocation) => {
  it('what used to answer is known after a restart and long after its record has expired', async () => {
    const { ask, semole, open, routes, clock } = await yard({ store: await newLocation() });
    await ask('otter');
    await semole.close();
    clock.advance(400 * DAY);
    routes['/otter'] = reply(404);
    const second = await open();
    expect((await second.ask('otter', 'oter')).lostArguments).toMatchObject([{ arguments: { id: 'otter' } }]);
    await second.semole.close();
    expect((await (await open()).health()).flagged).toBe(true);
  });
});

it('remembers a bounded number of arguments, and keeps those that answered last', async () => {
  const { health } = await openTestStore();
  const answered = new LastAnswers(health, { documents: 4, each: 5 });
  for (let number = 0; number < 200; number++) {
    await answered.keep('Boat/yard', 'watched', { at: number, size: 1 });
    await answered.keep('Boat/yard', `address ${number}`, { at: number, size: 1 });
  }
  expect([...(await health.all()).values()].map((entries) => Object.keys(entries).length)).toEqual([5, 5, 5, 5]);
  const known = await Promise.all(
    ['watched', 'address 199', 'address 0'].map((it) => answered.recall('Boat/yard', it)),
  );
  expect(known.map(Boolean)).toEqual([true, true, false]);
});

it('costs a cached answer no call to the store, and a run that changes nothing no further write', async () => {
  const { ask, semole } = await yard();
  await ask('otter');
  const [get, update] = ['get', 'update'].map((name) => vi.spyOn(semole.parts.store.health, name));
  expect((await semole.query('{ boat(id: "otter") { name } }')).data.boat.name).toBe('Otter');
  expect([get.mock.calls, update.mock.calls]).toEqual([[], []]);
  await ask('otter');
  expect(update.mock.calls.map(([key]) => key)).toEqual(['Boat/yard']);
});

describe('a field that goes missing', () => {
  it.each([
    ['errors', reply(501), STRICT],
    ['404s', reply(404), STRICT],
    ['pages that do not fit', NOTICE, STRICT],
    ['pages with a heading alone', NOTICE, BOAT],
    ['pages with the right heading and no more', '<h1>Otter</h1>', BOAT],
  ])('is flagged after an outage of %s', async (_, served, type) => {
    const { ask, routes } = await yard({ type });
    await ask(...times(4, 'otter'));
    routes['/otter'] = served;
    await ask(...times(3, 'otter'));
    routes['/otter'] = boatPage('Otter');
    expect(await ask('otter')).toEqual(WELL);
    routes['/otter'] = boatPage('Otter', NO_KEEPER);
    expect(await ask(...times(3, 'otter'))).toEqual({ ...WELL, flagged: true, lostFields: ['keeper'] });
  });

  it('is flagged again after it was lost for long, and mended', async () => {
    const { ask, routes } = await yard();
    for (const [count, rows] of [[3], [10, NO_KEEPER], [50], [3, NO_KEEPER]]) {
      routes['/otter'] = boatPage('Otter', rows);
      await ask(...times(count, 'otter'));
    }
    expect((await ask()).lostFields).toEqual(['keeper']);
  });

  it('is flagged when most of the page goes with it', async () => {
    const { ask, routes } = await yard();
    await ask('otter');
    routes['/otter'] = '<h1>Otter</h1>';
    expect((await ask(...times(3, 'otter'))).lostFields.sort()).toEqual(['berths', 'keeper', 'length']);
  });

  it('is flagged when no page fits any more, even if no argument is asked for twice', async () => {
    const { ask, routes } = await yard({ type: STRICT });
    await ask('otter');
    routes['*'] = NOTICE;
    expect((await ask(...'abcdefghij')).lostFields).toContain('length');
  });

  it('is not flagged when it is on another page, which was not asked for or was down', async () => {
    const type = `${BOAT}  history: Url\n  builder: { is: Text, follow: history }`;
    const { ask, routes, semole, health } = await yard({ type });
    const askForBuilder = async (count) => {
      for (let run = 0; run < count; run++)
        await semole.query('{ boat(id: "otter", maxAge: 0, timeout: 60) { builder } }');
      return health();
    };
    routes['/otter'] = boatPage('Otter', { ...NO_KEEPER, History: '<a href="/history">History</a>' });
    routes['/history'] = boatPage('History', { Builder: 'Moss and Sons' });
    await askForBuilder(2);
    expect(await ask(...times(3, 'otter'))).toEqual(WELL);
    routes['/history'] = reply(501);
    expect(await askForBuilder(3)).toEqual(WELL);
    routes['/history'] = boatPage('History', { Launched: '1974' });
    expect((await askForBuilder(3)).lostFields).toEqual(['builder']);
  });
});
