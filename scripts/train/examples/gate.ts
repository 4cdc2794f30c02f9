import type { Case } from '../case.js';
import { about, REFUSED, thing } from './helpers.js';

const fields = {
  name: { is: 'Text', heading: true, label: [], required: true },
  phone: 'Phone',
  kind: { is: 'Text', label: ['Optic', 'Type'] },
};
const url = 'https://lights.example/towers/gull-point';
const tower = (id, html, values, loosely = {}) =>
  thing(id, fields, html, values, { keys: { needsAny: [['phone'], ['kind']] }, url, loosely });

const stops = { stops: { list: true, fields: { airport: 'Airport', at: 'Moment' } } };
const route = (id, html, values) => thing(id, stops, html, values, { keys: { needsAny: [['stops.airport']] } });

export const gate: Case[] = about('the page gate', [
  thing(
    'wants every required field',
    { keeper: { is: 'Text', required: true }, height: 'Int' },
    '<p>Height: 41',
    REFUSED,
  ),
  thing('wants all of one set', { height: 'Int', steps: 'Int' }, '<p>Height: 41', REFUSED, {
    keys: { needsAny: [['height', 'steps']] },
  }),
  route('does not count a lone guess in a nested record', '<h1>Cars</h1><ul><li>BMW<li>GMC<li>KIA</ul>', REFUSED),
  route('counts a labelled value in a nested record', '<h1>Route</h1><ul><li>Airport: BOS<li>Airport: JFK</ul>', {
    'stops.*.airport': ['BOS', 'JFK'],
  }),
  tower(
    "does not count the site's footer",
    '<h1>Gull Point</h1><p>A tower.<footer>Lights Ltd. Phone: (617) 555-0100</footer>',
    REFUSED,
  ),
  tower(
    "does not give the site's phone number as the subject's",
    '<h1>Gull Point</h1><p>Optic: Fresnel<footer>Lights Ltd. Phone: (617) 555-0100</footer>',
    { name: 'Gull Point', kind: 'Fresnel', phone: null },
  ),
  tower(
    'counts a footer that names the subject',
    '<h1>Gull Point</h1><p>A tower.<footer>Gull Point. Phone: (617) 555-0100</footer>',
    { name: 'Gull Point' },
    { phone: { holds: ['555'] } },
  ),
  tower('does not count a caption that any page might have', '<h1>Tide Tables</h1><p>Type: Paperback', REFUSED),
  tower("counts a caption that is the type's own", '<h1>Gull Point</h1><p>Optic: Fresnel', {
    name: 'Gull Point',
    kind: 'Fresnel',
  }),
  ...[
    '<title>404 Not Found</title><h1>Lights</h1>',
    '<title>Lights</title><h1>Oops! That page can’t be found.</h1>',
    '<title>Lights</title><h1>Sorry, we couldn’t find that tower</h1>',
    '<title>Error 503 | Lights</title><h1>Lights</h1>',
    '<title>Lights</title><h2>Seite nicht gefunden</h2>',
    '<h1>This listing is no longer available</h1>',
  ].map((notice) =>
    tower(`refuses a page that announces an error: ${notice}`, `${notice}<p>Phone: (617) 555-0100`, REFUSED),
  ),
  ...['Trial and Error', 'Pier 404 Grill', 'Lost and Found', 'Forbidden'].map((name) =>
    tower(
      `lets "${name}" be a name`,
      `<title>${name}</title><h1>${name}</h1><p>Phone: (617) 555-0100`,
      { name },
      { phone: { holds: ['555'] } },
    ),
  ),
]);
