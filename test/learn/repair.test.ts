import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { editTemplate } from '../../src/authoring/rewrite-yaml.js';
import { runCli, startCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite } from '../support/loopback-site.js';

const TYPE = `type: Port
queries: { port: { args: { name: Text! }, matches: { name: name } } }
fields:
  name: { is: Text, heading: true, required: true }
  master: Text
  berths: Int
  cranes: Int
  tides: { list: true, identity: [[day]], fields: { day: Weekday, high: Number, low: Number } }
`;
const PORTS = { rye: ['Rye', 'Ada Marsh', 40, 3], oban: ['Oban', 'Jo Dyke', 95, 8] };
const LABELS = ['Master', 'Berths', 'Cranes', 'High', 'Low'];

const pageOf = ([name, ...facts], labels = LABELS) =>
  `<h1>${name}</h1><table>${facts.map((fact, at) => `<tr><th>${labels[at]}</th><td>${fact}</td></tr>`).join('')}</table>
  <table><tr><th>Day<th>${labels[3]}<th>${labels[4]}<tr><td>Monday<td>6.1<td>0.7<tr><td>Tuesday<td>6.4<td>0.5</table>`;

/** Two sound sites, and a third whose pages `write` makes. Its saved example is from before it changed. */
async function threeSites(write) {
  const site = await loopbackSite({
    '*': ({ url }) => {
      const [, name, port] = url.pathname.split('/');
      return name === 'third' ? write(PORTS[port]) : pageOf(PORTS[port]);
    },
  });
  const template = (name) => `type: Port\nurl: ${site.origin}/${name}/{{ name }}\n`;
  const cwd = folderWith({
    'schema/port.yaml': TYPE,
    'site-templates/port/first.yaml': template('first'),
    'site-templates/port/second.yaml': template('second'),
    'site-templates/port/rye.html': pageOf(PORTS.rye),
    'site-templates/port/third.yaml': `# The harbour office.\n${template('third')}examples:
  - args: {name: rye}   # a small one
    replies: { '${site.origin}/third/rye': rye.html }
    expect: { master: Ada Marsh, berths: 40 }\n`,
  });
  const run = (...args) => runCli(args, { cwd });
  const third = () => readFileSync(join(cwd, 'site-templates/port/third.yaml'), 'utf8');
  const ask = async () =>
    JSON.parse(
      (
        await run(
          'query',
          '{ port(name: "oban", sites: ["third"], maxAge: 0) { master berths cranes tides { high low } } }',
        )
      ).stdout,
    ).data.port;
  return { run, third, ask };
}

const OBAN = {
  master: 'Jo Dyke',
  berths: 95,
  cranes: 8,
  tides: [
    { high: 6.1, low: 0.7 },
    { high: 6.4, low: 0.5 },
  ],
};

describe('semole check --repair', { timeout: 240_000 }, () => {
  it('prints a diff for changed labels, and applies it only with --write', async () => {
    const { run, third, ask } = await threeSites((port) =>
      pageOf(port, ['In charge', 'Moorings', 'Cranes', 'Flood', 'Ebb']),
    );
    const before = third();
    const shown = await run('check', '--repair');
    expect(shown.stdout).toMatch(/^--- site-templates\/port\/third.yaml.*^\+ .*In charge.*^\+ .*Moorings/ms);
    expect(shown.stdout).not.toMatch(/first.yaml|^-[^-]/m);
    expect([shown.status, third()]).toEqual([0, before]);

    await run('check', '--repair', '--write');
    expect(await ask()).toEqual(OBAN);
    expect(await run('check')).toMatchObject({ status: 0 });
  });

  it('finds values that have lost their labels, by the arguments of recent queries too', async () => {
    const bare = ([name, master, berths, cranes]) =>
      pageOf([name]).replace(
        '</h1>',
        `</h1><p class="x">${master}</p><p class="y">${berths}</p><p class="z">${cranes}</p>`,
      );
    const { run, ask } = await threeSites(bare);
    expect((await ask()).berths).toBeNull();
    await run('check', '--repair', '--write', 'third');
    expect(await ask()).toEqual(OBAN);
  });

  it('does not take a part of a code for a value that the page lacks', async () => {
    const { run } = await threeSites(([name, master, berths, cranes]) =>
      pageOf([name, master, berths]).replace('</h1>', `</h1><p>Quay: Q${cranes}</p>`),
    );
    expect(await run('check', '--repair', 'third')).toMatchObject({ status: 0, stdout: '' });
  });

  it('leaves alone a source that truly disagrees, though another of its fields has the value', async () => {
    const { run } = await threeSites(([name, master, , cranes]) => pageOf([name, master, cranes, cranes]));
    const { stdout, stderr } = await run('check', '--repair');
    expect([stdout, stderr]).toEqual(['', expect.stringContaining('Port/third: differs from the others in berths')]);
  });

  it('says that there is nothing to repair only when each source was compared, and agrees', async () => {
    const { run } = await threeSites((port) => pageOf(port));
    expect((await run('check', '--repair')).stderr).toMatch(/Nothing to repair\.\n$/);

    const site = await loopbackSite({});
    const template = `type: Port\nurl: ${site.origin}/{{ name }}\nexamples: [{ args: { name: rye }, replies: { '${site.origin}/rye': rye.html }, expect: { berths: 40 } }]`;
    const cwd = folderWith({
      'schema/port.yaml': TYPE,
      'site-templates/port/gone.yaml': template,
      'site-templates/port/rye.html': pageOf(PORTS.rye),
    });
    const { stderr } = await startCli(['check', '--repair'], { cwd }).ended;
    expect(stderr).toMatch(/^Port\/gone: .*\nNothing was repaired\.\n$/);
  });

  it('says that it cannot mend a template with "data", whether or not that is named', async () => {
    const site = await loopbackSite({ '*': () => JSON.stringify({ harbour: { name: 'Rye', berths: 40 } }) });
    const cwd = folderWith({
      'schema/port.yaml': TYPE,
      'site-templates/port/api.yaml': `type: Port\nurl: ${site.origin}/{{ name }}\ndata: reply.port\n`,
    });
    for (const named of [[], ['api']]) {
      const { stdout, stderr } = await runCli(['check', '--repair', ...named], { cwd });
      expect(stdout).toBe('');
      expect(stderr).toMatch(/Port\/api: .*"data"/);
      expect(stderr).not.toContain('Nothing to repair.');
    }
  });
});

describe('editing a template', () => {
  it('keeps comments, other keys and line endings', () => {
    const text = [
      '# Ours',
      'url:   "x"',
      'fields:',
      '  # In feet',
      '  depth: { label: Depth, unit: FT } # checked',
      '',
      '# Below',
      'trust: 0.50',
      '',
    ].join('\r\n');
    const edited = editTemplate(text, {
      fields: { depth: { label: ['Draught', 'Depth'] }, 'quay.length': { label: 'Quay' } },
    });
    expect(edited.split('\r\n')).toEqual([
      '# Ours',
      'url:   "x"',
      'fields:',
      '  # In feet',
      '  depth: { label: [ Draught, Depth ], unit: FT } # checked',
      '  quay.length: { label: Quay }',
      '',
      '# Below',
      'trust: 0.50',
      '',
    ]);
  });
});
