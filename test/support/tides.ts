import { loopbackSite } from './loopback-site.js';
import { fakeClock, semoleWith } from './semole.js';

export const TIDE = `
type: Tide
queries:
  tide: { args: { port: Text! }, matches: { port: port } }
freshFor: 1h
fields:
  port: { is: Text, heading: true }
  height: { is: Length, within: 0.1 }
  keeper: Text
`;

export const tidePage = (height: string, { port = 'Dover', keeper = 'Ada Marsh' } = {}) =>
  `<h1>${port}</h1><table><tr><th>Height<td>${height}${keeper && `<tr><th>Keeper<td>${keeper}`}</table>`;

export const TIDE_QUERY = `query ($port: String = "Dover", $timeout: Float, $maxAge: Float, $sites: [String!]) {
  tide(port: $port, timeout: $timeout, maxAge: $maxAge, sites: $sites) {
    height keeper
    _meta {
      sources { site status reason score match freshness asOf stale credit }
      evidence { path site label text reason agreedBy dissent { site value } }
    }
  }
}`;

/** A type that the package does not know, with a server and a two-line template for each of `routes`. */
export async function tides(routes: Record<string, unknown>, { keys = {}, files = {}, ...options } = {}) {
  const sites = {};
  const definitions = { 'schema/tide.yaml': TIDE };
  for (const [name, route] of Object.entries(routes)) {
    sites[name] = await loopbackSite({ '*': route });
    definitions[`site-templates/tide/${name}.yaml`] =
      `type: Tide\nurl: ${sites[name].origin}/{{ port }}\n${keys[name] ?? ''}`;
  }
  const clock = fakeClock();
  const semole = await semoleWith({ ...definitions, ...files }, { clock, ...options });
  const ask = async (variables = {}, settings = {}) => {
    const result = await semole.query(TIDE_QUERY, { timeout: 30, ...variables }, settings);
    const sources = result.data?.tide?._meta.sources ?? result.extensions?.sources ?? [];
    const statuses = Object.fromEntries(sources.map(({ site, status }) => [site, status]));
    return { ...result, tide: result.data?.tide, sources, statuses, code: result.errors?.[0].extensions.code };
  };
  return { semole, sites, clock, ask };
}
