import { expect, test } from 'vitest';
import { loopbackSite } from '../support/loopback-site.js';
import { fakeClock, semoleWith } from '../support/semole.js';
import { sitePage } from './chrome.js';

const TYPE = `type: Job
queries:
  jobs: { args: { what: Text! }, list: true, order: -posted }
identity: [[title, 'company?']]
fields:
  title: { is: Text, heading: true, required: true }
  company: { is: Text, label: [Company, Employer] }
  salary: Money
  posted: Date
  link: Url
  closes: { is: Date, label: [Closing date, Apply by], follow: link }`;

const card = (id, title, company, pay, age) => `<article><h2><a href="/job/${id}">${title}</a></h2>
  <div class="companyName">${company}</div><div class="a7">${pay}</div>
  <p>Join a growing team and enjoy a £500 learning budget…</p><span class="k3">${age}</span> <a href="/save">Save</a></article>`;
const FILTERS = `<aside><h3>Filter</h3><h4>Salary</h4><ul><li><a href="?s=1">£20,000+</a> (12)<li><a href="?s=2">£40,000+</a> (9)</ul>
  <h4>Date posted</h4><ul><li><a href="?d=1">Today</a><li><a href="?d=7">Last 7 days</a></ul></aside>`;
const CARDS = `${FILTERS}<main><h1>4 welder jobs</h1>
  ${card(1, 'Pipe Welder', 'Northwind Ltd', '£41,000 a year', 'Yesterday')}
  ${card(2, 'Coded Welder', 'Stone &amp; Sons', '£45,000 a year', '1 week ago')}
  <div><h2><a href="/cv">Get your CV reviewed</a></h2><p>Only £29 today</p></div>
  ${card(3, 'Welding Inspector', 'Blue Fern', 'Competitive', '3 days ago')}
  ${card(4, 'Night Welder', 'Tidal', '£39,000 a year', 'Today').replace('<article', '<article class="featured"')}</main>`;
const NO_CARDS = `${FILTERS}<main><h1>0 jobs</h1><p>Sorry, we couldn’t find any jobs matching your search.</p></main>`;

const row = (id, title, ...cells) =>
  `<tr><td>W${id}<td><a href="/job/${id}">${title}</a><td>${cells.join('<td>')}<td><a href="/apply">Apply</a>`;
const TABLE = `<h2>Search results</h2><table><tr><td><b>Ref</b><td><b>Position</b><td><b>Employer</b><td><b>Salary</b><td><b>Date</b><td>
  ${row(1, 'Pipe Welder', 'NORTHWIND LTD.', '£41,000', '01/03/2026')}
  ${row(5, 'Fabricator', 'Acme', 'DOE', '14/02/2026')}
  <tr><td colspan="6">Advertise here from £99!
  ${row(6, 'Plater', 'Kestrel', '£36,500', '28/02/2026')}</table>`;

const line = (id, title, company, facts, age) =>
  `<li><a href="/job/${id}"><strong>${title}</strong> <span class="company">${company}</span><br><small>${facts}</small> <time>${age}</time></a>`;
const LINES = `<main><h1>Latest roles</h1><ul>
  ${line(7, 'Sheet Metal Worker', 'Orchard', 'Leeds · £30k – £34k', '4d ago')}
  ${line(2, 'Coded Welder', 'Stone &amp; Sons', 'York · £45k – £50k', '7d ago')}
  ${line(8, 'Underwater Welder', 'Deep Six', 'Offshore', '9d ago')}</ul></main>`;

async function boards(lines = LINES, type = TYPE) {
  const detail =
    (label) =>
    ({ path }) =>
      sitePage('Job', `<h1>Job</h1><p><b>${label}:</b> 1${path.at(-1)} April 2026</p>`);
  const cards = ({ url }) => sitePage('Jobs', url.search.includes('welder') ? CARDS : NO_CARDS);
  const sites = {
    cards: await loopbackSite({ '/': cards, '*': detail('Closing date') }),
    table: await loopbackSite({ '/': sitePage('Vacancies', TABLE), '*': detail('Apply by') }),
    lines: await loopbackSite({ '/': sitePage('Roles', lines), '*': detail('Closing date') }),
  };
  const templates = Object.entries(sites).map(([name, { origin }]) => [
    `site-templates/job/${name}.yaml`,
    `url: ${origin}/?q={{ what }}\ntrust: ${name === 'cards' ? 1 : 0.5}`,
  ]);
  return semoleWith({ 'schema/job.yaml': type, ...Object.fromEntries(templates) }, { clock: fakeClock() });
}

test('three boards laid out differently give one list, newest first, with a field from behind each link', async () => {
  // The advert has a title, a price and a date, so only the company tells a job from it.
  const semole = await boards(LINES, `${TYPE}\nneedsAny: [[company]]`);
  const { data } = await semole.query(
    '{ jobs(what: "welder", timeout: 60) { items { title company salary { amount } posted link closes } } }',
  );
  const rows = data.jobs.items.map((job) => [
    job.title,
    job.company,
    job.salary?.amount,
    job.posted,
    new URL(job.link).pathname,
    job.closes,
  ]);
  expect(rows).toEqual([
    ['Night Welder', 'Tidal', 39000, '2026-03-02', '/job/4', '2026-04-14'],
    ['Pipe Welder', 'Northwind Ltd', 41000, '2026-03-01', '/job/1', '2026-04-11'],
    ['Plater', 'Kestrel', 36500, '2026-02-28', '/job/6', '2026-04-16'],
    ['Welding Inspector', 'Blue Fern', undefined, '2026-02-27', '/job/3', '2026-04-13'],
    ['Sheet Metal Worker', 'Orchard', 30000, '2026-02-26', '/job/7', '2026-04-17'],
    ['Coded Welder', 'Stone & Sons', 45000, '2026-02-23', '/job/2', '2026-04-12'],
    ['Underwater Welder', 'Deep Six', undefined, '2026-02-21', '/job/8', '2026-04-18'],
    ['Fabricator', 'Acme', undefined, '2026-02-14', '/job/5', '2026-04-15'],
  ]);
});

test('a search that finds nothing is an empty list, whatever stands beside it', async () => {
  const semole = await boards();
  const result = await semole.query('{ jobs(what: "astronaut", sites: ["cards"], timeout: 60) { items { title } } }');
  expect([result.data, result.errors]).toEqual([{ jobs: { items: [] } }, undefined]);
});

test('in a card that is one link, the title is the bold words and not the line of facts', async () => {
  const semole = await boards(LINES.replaceAll('<span class="company">', '<span>at '));
  const { data } = await semole.query('{ jobs(what: "welder", sites: ["lines"], timeout: 60) { items { title } } }');
  expect(data.jobs.items.map(({ title }) => title)).toEqual([
    'Sheet Metal Worker',
    'Coded Welder',
    'Underwater Welder',
  ]);
});
