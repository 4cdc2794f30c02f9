import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { runWatchesOnce } from '../../src/watch/index.js';
import { folderWith } from '../support/folder.js';
import { fakeClock, semoleWith } from '../support/semole.js';

const TYPES = {
  'schema/gadget.yaml': `
type: Gadget
queries:
  gadget: { args: { id: Text! } }
  gadgets: { args: { kind: Text }, list: true }
identity: [[name]]
fields:
  name: { is: Text, heading: true, required: true }
  price: Money
  weight: { is: Mass, within: 1 }
  grade: Text
  tags: { is: Text, list: true }
  offers: { list: true, identity: [[seller]], fields: { seller: Text, stock: Int } }
  notes: { list: true, fields: { author: Text, stars: Int, words: Text } }
  maker: { ask: maker, with: { name: '{{ name }}' } }`,
  'schema/maker.yaml': 'type: Maker\nqueries: { maker: { args: { name: Text! } } }\nfields: { town: Text }',
};

/** A server on loopback that notes its requests. A reply is a status, HTML, `{ csv }`, or anything else as JSON. */
export async function serveReplies(replyTo: (path: string) => unknown) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const at = performance.now();
    requests.push({ at, path: request.url, headers: request.headers, body: await text(request) });
    const reply = request.url === '/robots.txt' ? 404 : ((await replyTo(request.url)) ?? 404);
    if (typeof reply === 'number') return response.writeHead(reply).end();
    if (reply.csv) return response.writeHead(200, { 'content-type': 'text/csv' }).end(reply.csv);
    const html = typeof reply === 'string';
    response.writeHead(200, {
      'content-type': html ? 'text/html' : 'application/json',
      'cache-control': 'max-age=9999',
    });
    response.end(html ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${(server.address() as { port: number }).port}`, requests };
}

/**
 * A user's folder with the watch `w`, and the sites behind it: `replies.a` is what the site `a` answers,
 * and `replies.hook` what the receiver at `HOOK` in the watch's text does.
 */
export async function watchedFolder(watch: string, { sites = ['a'], html = false, files = {}, template = '' } = {}) {
  const replies: Record<string, unknown> = { hook: 204 };
  const { origin, requests } = await serveReplies((path) => {
    const reply = replies[path.split('/')[1]];
    return typeof reply === 'function' ? reply(path.split('/')[2]) : reply;
  });
  const templates = sites.map((site, index) => [
    `site-templates/gadget/${site}.yaml`,
    `type: Gadget\nurl: '${origin}/${site}/{{ id ? id : "all" }}'\ntrust: ${1 / 4 ** index}\n${html ? '' : 'data: reply'}\n${template}`,
  ]);
  const dir = folderWith({
    ...TYPES,
    ...Object.fromEntries(templates),
    'site-templates/maker/makers.yaml': `type: Maker\nurl: ${origin}/makers\ndata: reply`,
    'watches/w.yaml': watch.replaceAll('HOOK_URL', `${origin}/hook`),
    ...files,
  });
  const hooks = () => requests.filter(({ path }) => path.startsWith('/hook'));
  return { dir, origin, replies, requests, hooks, events: () => hooks().map(({ body }) => JSON.parse(body)) };
}

/** The same, with the library open on it. */
export async function watching(watch: string, options: Parameters<typeof watchedFolder>[1] & { store?: string } = {}) {
  const folder = await watchedFolder(watch, options);
  const clock = fakeClock();
  const semole = await semoleWith({}, { dir: folder.dir, clock, store: options.store });
  const warnings: string[] = [];
  return {
    ...folder,
    semole,
    clock,
    warnings,
    /** Runs the watch with these replies, and gives its changes as `[path, old, new]`. */
    async run(replies = {}, parts = semole.parts) {
      Object.assign(folder.replies, replies);
      // Longer than any suspension, so that each run asks every site.
      clock.advance(7 * 3_600_000);
      const changes = [];
      await runWatchesOnce(parts, {
        warn: (warning) => warnings.push(warning),
        event: (event) =>
          event.type === 'change' && changes.push(...event.changes.map((it) => [it.path, it.old, it.new])),
      });
      return changes;
    },
    history: async () =>
      (await semole.parts.store.history.page({ watch: 'w', first: 100, oldestFirst: true })).items.map(
        ({ data }) => data,
      ),
  };
}

export const query = (selection: string, more = '') => `query: '{ gadget(id: "1") { ${selection} } }'\n${more}`;
export const kettle = (fields = {}) => ({ name: 'Kettle', price: '$5', ...fields });
