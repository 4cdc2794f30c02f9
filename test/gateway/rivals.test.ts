import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, type Route, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const TOWER = { 'schema/tower.yaml': 'type: Tower\nqueries: { tower: {} }\nfields: { keeper: Text, height: Int }' };
const TORN = '<p>Keeper: Ann Lee<p>Height: 41<p>Height: 38';
const QUERY = '{ tower(timeout: 60) { _meta { evidence { path site reason rivals { text confidence } } } } }';

/** A folder with a server and a template for each route. */
async function towers(routes: Record<string, Route>, keys = '') {
  const site = await loopbackSite(Object.fromEntries(Object.entries(routes).map(([name, to]) => [`/${name}`, to])));
  const templates = Object.keys(routes).map((name) => [
    `site-templates/tower/${name}.yaml`,
    `type: Tower\nurl: ${site.origin}/${name}\n${keys}`,
  ]);
  return { site, dir: folderWith({ ...TOWER, ...Object.fromEntries(templates) }) };
}

async function evidenceIn(dir: string, store?: string) {
  const semole = await semoleWith({}, { dir, store });
  const { data } = await semole.query(QUERY);
  await semole.close();
  return data.tower._meta.evidence;
}

it('lists the rivals of an ambiguous value, and of no other', async () => {
  const { evidence } = await (await semoleWith(TOWER)).extract('Tower', TORN);
  const [keeper, height] = evidence;
  expect(keeper).not.toHaveProperty('rivals');
  expect(height.reason).toBe('AMBIGUOUS');
  expect(height.rivals.map(({ text }) => text).sort()).toEqual(['38', '41']);
  const [first, second] = height.rivals.map(({ confidence }) => confidence);
  expect(first + second).toBeLessThanOrEqual(1);
  expect(first).toBeLessThan(0.7);
});

it("gives each of a reply's values its share, the commonest first", async () => {
  const { evidence } = await (await semoleWith(TOWER)).extract('Tower', '{"keeper":"Ann","height":[38,41,"41",41]}');
  expect(evidence[1].rivals).toEqual([
    { text: '41', confidence: 0.75 },
    { text: '38', confidence: 0.25 },
  ]);
});

it('keeps them through merging and the stored cache', async () => {
  const { site, dir } = await towers({ a: '<p>Keeper: Ann Lee', b: TORN });
  const store = join(dir, 'store.sqlite');
  const evidence = await evidenceIn(dir, store);
  expect(evidence).toMatchObject([
    { path: 'keeper', rivals: [] },
    { path: 'height', site: 'b', reason: 'AMBIGUOUS', rivals: [expect.anything(), expect.anything()] },
  ]);
  site.routes['/b'] = reply(500);
  expect(await evidenceIn(dir, store)).toEqual(evidence);
  expect(site.hits).toHaveLength(2);
});

it('drops them when another source is sure', async () => {
  const { dir } = await towers({ a: '<p>Keeper: Ann Lee<p>Height: 41', b: TORN });
  expect((await evidenceIn(dir))[1]).toEqual({ path: 'height', site: 'a', reason: null, rivals: [] });
});

it('masks a secret among them', async () => {
  vi.stubEnv('TOWER_KEY', 'open-sesame');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { dir } = await towers({ a: { keeper: ['Ann', 'open-sesame'], height: 41 } }, 'secrets: TOWER_KEY');
  expect((await evidenceIn(dir))[0].rivals.map(({ text }) => text)).toEqual(['Ann', '***TOWER_KEY***']);
});

it('shows them under their field with --explain', async () => {
  const options = { cwd: folderWith(TOWER), input: '{"keeper":"Ann","height":[41,38]}' };
  const { stderr } = await runCli(['extract', 'Tower', '-', '--explain', '--format', 'csv'], options);
  expect(stderr).toMatch(/^height .* AMBIGUOUS.*\n +rival +41 +0\.50\n +rival +38 +0\.50$/m);
});
