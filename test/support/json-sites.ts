import type { SemoleOptions } from '../../src/index.js';
import { fakeClock, semoleWith } from './semole.js';

/**
 * A template for each site, which gives as JSON what `replyOf` says for the site and the query's `id`, or a 404.
 * `type` is the name of a shipped type, or a definition. `keys` adds to the templates, by site.
 */
export async function jsonSites(
  type: string | { type: string },
  sites: string[],
  replyOf: (site: string, id: string) => unknown,
  { keys = {}, ...options }: SemoleOptions & { keys?: Record<string, object> } = {},
) {
  const name = (typeof type === 'string' ? type : type.type).toLowerCase();
  const files = typeof type === 'string' ? {} : { [`schema/${name}.yaml`]: JSON.stringify(type) };
  for (const site of sites) {
    const template = { url: `https://${site}.example/{{ id }}`, data: 'reply', rate: '10000/s', robots: false };
    files[`site-templates/${name}/${site}.yaml`] = JSON.stringify({ ...template, ...keys[site] });
  }
  const transport = ({ url }: Request) => {
    const { hostname, pathname } = new URL(url);
    const reply = replyOf(hostname.replace('.example', ''), decodeURIComponent(pathname.slice(1)));
    return Response.json(reply ?? {}, { status: reply ? 200 : 404 });
  };
  const clock = fakeClock();
  return { clock, semole: await semoleWith(files, { transport, clock, ...options }) };
}
