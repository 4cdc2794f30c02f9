import type { Case } from '../case.js';
import { BANNER, columns, each, probeList, site } from './helpers.js';

const job = {
  title: { is: 'Text', heading: true, required: true },
  company: { is: 'Text', label: ['Company', 'Employer'] },
  salary: 'Money',
  posted: 'Date',
  url: 'Url',
};
const JOBS = [
  { title: 'Bridge Inspector', company: 'Span Works', salary: 61000, posted: '2031-03-01' },
  { title: 'Pastry Cook', company: 'Crumb & Co', salary: null, posted: '2031-02-27' },
  { title: 'Night Librarian', company: null, salary: 44500, posted: '2031-02-20' },
  { title: 'Pastry Cook', company: 'Hotel Aster', salary: 39000, posted: '2031-02-11' },
].map((one, index) => ({ ...one, url: `https://site.example/job/${index}` }));
const link = ({ title, url }) => `<a href="${url}">${title}</a>`;
const pay = ({ salary }) => (salary ? `$${salary.toLocaleString('en')}` : '');
const some = (value, write) => (value ? write(value) : '');
const facts = (j, write) =>
  each(
    [
      ['Company', j.company],
      ['Salary', pay(j)],
      ['Posted', j.posted],
    ],
    ([label, value]) => some(value, () => write(label, value)),
  );
const card = (j, look = 'result') =>
  `<div class="${look}"><h3>${link(j)}</h3>${some(j.company, (name) => `<div class="company">${name}</div>`)}<div>${pay(j)}</div><div>${j.posted}</div><a href="/apply">Apply now</a></div>`;

const layouts = {
  'a table': (jobs) =>
    `<table><tr><th>Posted<th>Title<th>Employer<th>Salary${each(jobs, (j) => `<tr><td>${j.posted}<td>${link(j)}<td>${j.company ?? ''}<td>${pay(j)}`)}</table>`,
  'a table whose first header is unknown': (jobs) =>
    `<table><tr><th>Role<th>Company<th>Pay<th>Posted${each(jobs, (j) => `<tr><td>${link(j)}<td>${j.company ?? '–'}<td>${pay(j)}<td>${j.posted}`)}</table>`,
  'labelled cards': (jobs) =>
    each(
      jobs,
      (j) => `<article><h2>${link(j)}</h2>${facts(j, (label, value) => `<p><b>${label}:</b> ${value}`)}</article>`,
    ),
  'cards with no labels': (jobs) => `<div>${each(jobs, (j) => card(j))}</div>`,
  'cards with a banner and one that is featured': (jobs) =>
    `<div>${each(jobs, (j, i) => card(j, i === 2 ? 'result promoted' : 'result') + (i === 0 ? BANNER : ''))}</div>`,
  'cards under several headings': (jobs) =>
    each(
      jobs,
      (j, i) =>
        `${i === 0 || i === 3 ? `<section><h2>Team ${i}</h2>` : ''}${card(j)}${i >= 2 || jobs.length === 1 ? '</section>' : ''}`,
    ),
  'runs with no wrapper': (jobs) =>
    `<div>${each(jobs, (j, i) => `<h3>${link(j)}</h3>${facts(j, (label, value) => `<p>${label}: ${value}</p>`)}${i === 1 ? BANNER : ''}`)}</div>`,
  'two rows for each': (jobs) =>
    `<table>${each(jobs, (j, i) => `<tr class="top"><td>${i + 1}.<td>${link(j)}<tr><td><td>${facts(j, (label, value) => `${label}: ${value} | `)}`)}</table>`,
  'terms and definitions': (jobs) =>
    `<dl>${each(jobs, (j) => `<dt>${link(j)}${facts(j, (label, value) => `<dd>${label}: ${value}`)}`)}</dl>`,
  'a line for each': (jobs) =>
    `<ul>${each(jobs, (j) => `<li>${link(j)} ${some(j.company, (name) => `<span class="employer">${name}</span>`)} · ${pay(j)} · ${j.posted}`)}</ul>`,
};

export const jobLayouts: Case[] = Object.entries(layouts).flatMap(([name, layout]) =>
  [4, 2, 1].map((count) => {
    const jobs = JOBS.slice(0, count);
    const values = columns(jobs.map(({ salary, ...rest }) => ({ ...rest, 'salary.amount': salary })));
    return probeList(`a job board of ${count} is read from ${name}`, job, site(layout(jobs)), values);
  }),
);
