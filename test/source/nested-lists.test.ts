import { expect, it } from 'vitest';
import { loopbackSite } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const STOPS = { list: true, fields: { stop: { is: 'Text', heading: true }, time: 'Moment' } };
const ROUTES = ['Harbour Loop', 'Hill Line', 'Night Ferry'];
const timetable = (route: number) =>
  `<table><tr><th>Stop<th>Time${[1, 2, 3].map((stop) => `<tr><td>Quay ${route}${stop}<td>1${route}:${stop}0`).join('')}</table>`;
const card = (name: string, route: number, inside = '') =>
  `<div class="route"><h3><a href="/${route}">${name}</a></h3><p>Fare: £${route + 2}</p>${inside}</div>`;
const expected = ROUTES.map((name, route) => ({
  name,
  stops: [1, 2, 3].map((stop) => ({ stop: `Quay ${route}${stop}`, time: { time: `1${route}:${stop}0` } })),
}));

async function routesOn(pages: object, stops: object) {
  const site = await loopbackSite(pages);
  const fields = { name: { is: 'Text', heading: true }, fare: 'Money', link: 'Url', stops };
  const semole = await semoleWith({
    'schema/route.yaml': JSON.stringify({ type: 'Route', queries: { routes: { list: true } }, fields }),
    'site-templates/route/town.yaml': `type: Route\nquery: routes\nurl: ${site.origin}/`,
  });
  const { data, errors } = await semole.query(
    '{ routes(timeout: 60) { items { name stops { stop time { time } } } } }',
  );
  expect(errors).toBeUndefined();
  return data.routes.items;
}

it('reads a list inside each item', async () => {
  const page = `<h1>Routes</h1>${ROUTES.map((name, route) => card(name, route, timetable(route))).join('')}`;
  expect(await routesOn({ '/': page }, STOPS)).toEqual(expected);
});

it("reads a list behind each item's link", async () => {
  const pages = Object.fromEntries(ROUTES.map((name, route) => [`/${route}`, `<h1>${name}</h1>${timetable(route)}`]));
  const page = `<h1>Routes</h1>${ROUTES.map((name, route) => card(name, route)).join('')}`;
  expect(await routesOn({ ...pages, '/': page }, { ...STOPS, follow: 'link' })).toEqual(expected);
});
