import type { Case } from '../case.js';
import { BANNER, columns, each, probe } from './helpers.js';

const stop = (city, airport, gate, scheduled, other) => ({ city, airport, gate, scheduled, ...other });
const LEGS = [
  {
    status: 'Arrived Late',
    from: stop('Tampa, FL', 'TPA', 'E-7', '6:15 am', { actual: '6:52 am' }),
    to: stop('Dallas, Fort Worth, TX', 'DFW', '31', '8:05 am', { actual: '8:33 am' }),
  },
  {
    status: 'In Flight',
    from: stop('Dallas, Fort Worth, TX', 'DFW', '33', '9:30 am', { actual: '9:30 am' }),
    to: stop('Reno, NV', 'RNO', '04', '11:10 am', { estimated: '10:58 am' }),
  },
  {
    status: 'Scheduled',
    from: stop('Reno, NV', 'RNO', null, '1:20 pm'),
    to: stop('Boise, ID', 'BOI', 'B2', '3:45 pm'),
  },
];
const KEYS = { gate: 'Gate', scheduled: 'Scheduled Time', estimated: 'Estimated Time', actual: 'Actual Time' };

const place = ({ city, airport }) => `${city} (${airport})`;
const keys = (write) => each(Object.entries(KEYS), ([key, label]) => write(key, label));
const facts = (end, write) => keys((key, label) => (end[key] ? write(label, end[key]) : ''));
const ends = ({ from, to }, write) => write('Departs', from) + write('Arrives', to);
const all = (leg, write) => ends(leg, (word, end) => write(word, place(end)) + facts(end, write));
const cell = (label, value) => `<td>${value ? `<b>${label}:</b> ${value}` : ''}`;
const sideBySide = (leg) =>
  `<tr>${ends(leg, (word, end) => cell(word, place(end)))}${keys((key, label) => `<tr>${ends(leg, (_, end) => cell(label, end[key]))}`)}<tr><td colspan=2>Status: ${leg.status}`;

const layouts = {
  'side by side': (legs) => each(legs, (leg) => `<table>${sideBySide(leg)}</table>${BANNER}`),
  'side by side in one table': (legs) => `<table>${each(legs, sideBySide)}</table>`,
  'side by side in four columns': (legs) =>
    each(
      legs,
      (leg) =>
        `<table><tr>${ends(leg, (word, end) => `<td>${word}<td>${place(end)}`)}${keys((key, label) => `<tr>${ends(leg, (_, end) => `<td>${label}<td>${end[key] ?? ''}`)}`)}<tr><td>Status<td colspan=3>${leg.status}</table>`,
    ),
  'side by side in flex rows': (legs) =>
    each(
      legs,
      (leg) =>
        `<section><div style="display:flex">${ends(leg, (word, end) => `<div>${word}: ${place(end)}</div>`)}</div>${keys((key, label) => `<div style="display:flex">${ends(leg, (_, end) => `<div>${end[key] ? `${label}: ${end[key]}` : ''}</div>`)}</div>`)}<p>Status: ${leg.status}</section>`,
    ),
  'side by side in a grid': (legs) =>
    each(
      legs,
      (leg) =>
        `<div style="display:grid;grid-template-columns:1fr 1fr">${ends(leg, (word, end) => `<div>${word}: ${place(end)}</div>`)}${keys((key, label) => ends(leg, (_, end) => `<div>${end[key] ? `${label}: ${end[key]}` : ''}</div>`))}<div>Status: ${leg.status}</div></div>`,
    ),
  'two panels': (legs) =>
    each(
      legs,
      (leg) =>
        `<article><span>${leg.status}</span><div style="display:flex">${ends(leg, (word, end) => `<div><h4>${word}</h4><p>${place(end)}</p>${facts(end, (label, value) => `<p><small>${label}</small><br>${value}</p>`)}</div>`)}</div></article>`,
    ),
  'two panels, the arrival first': (legs) =>
    each(
      legs,
      ({ from, to, status }) =>
        `<div>${each(
          [
            ['Arrives', to],
            ['Departs', from],
          ],
          ([word, end]) =>
            `<ul><li>${word}: ${place(end)}${facts(end, (label, value) => `<li>${label}: ${value}`)}</ul>`,
        )}<p>Status: ${status}</div>`,
    ),
  'one list of terms': (legs) =>
    `<dl>${each(legs, (leg) => `${all(leg, (label, value) => `<dt>${label}<dd>${value}`)}<dt>Status<dd>${leg.status}`)}</dl>`,
  'bare lines': (legs) =>
    each(legs, (leg) => `${all(leg, (label, value) => `${label}: ${value}<br>`)}Status: ${leg.status}<hr>`),
  'bare lines, the status first': (legs) =>
    each(legs, (leg) => `<p>Status: ${leg.status}${all(leg, (label, value) => `<p>${label}: ${value}`)}`),
  'a table for each end': (legs) =>
    each(
      legs,
      (leg) =>
        `${ends(leg, (word, end) => `<table><tr><th>${word}<td>${place(end)}${facts(end, (label, value) => `<tr><th>${label}<td>${value}`)}</table>`)}<p>Status: ${leg.status}</p>${BANNER}`,
    ),
  'a line for each end': (legs) =>
    `<ol>${each(legs, (leg) => `<li>${ends(leg, (word, end) => `<p>${word}: ${place(end)}${facts(end, (label, value) => `, ${label}: ${value}`)}`)}<p>Status: ${leg.status}`)}</ol>`,
  'a line for each leg': (legs) =>
    each(legs, (leg) => `<p>${all(leg, (label, value) => `<b>${label}</b> ${value} `)}<b>Status</b> ${leg.status}</p>`),
  'a matrix with the ends as columns': (legs) =>
    each(
      legs,
      (leg) =>
        `<table><tr><td><th>Departs<th>Arrives<tr><th>Airport${ends(leg, (_, end) => `<td>${place(end)}`)}${keys((key, label) => `<tr><th>${label}${ends(leg, (_, end) => `<td>${end[key] ?? ''}`)}`)}<tr><th>Status<td colspan=2>${leg.status}</table>`,
    ),
  'a matrix with the ends as rows': (legs) =>
    each(
      legs,
      (leg) =>
        `<h4>Status: ${leg.status}</h4><table><tr><td><th>Airport${keys((_, label) => `<th>${label}`)}${ends(leg, (word, end) => `<tr><th>${word}<td>${place(end)}${keys((key) => `<td>${end[key] ?? '-'}`)}`)}</table>`,
    ),
  'two rows for each leg': (legs) =>
    `<table><tr><th>Status<th><th>Airport${keys((_, label) => `<th>${label}`)}${each(legs, (leg) => ends(leg, (word, end) => `<tr>${end === leg.from ? `<td rowspan=2>${leg.status}` : ''}<td>${word}<td>${place(end)}${keys((key) => `<td>${end[key] ?? ''}`)}`))}</table>`,
  'a row for each leg, under two levels of header': (legs) =>
    `<table><tr><th colspan=5>Departure<th colspan=5>Arrival<th rowspan=2>Status<tr>${`<th>Airport${keys((_, label) => `<th>${label}`)}`.repeat(2)}${each(legs, (leg) => `<tr>${ends(leg, (_, end) => `<td>${end.airport}${keys((key) => `<td>${end[key] ?? ''}`)}`)}<td>${leg.status}`)}</table>`,
  'a row for each leg, under one header': (legs) =>
    `<table><tr>${each(['Departs', 'Arrives'], (word) => `<th>${word}${keys((_, label) => `<th>${label}`)}`)}<th>Status${each(legs, (leg) => `<tr>${ends(leg, (_, end) => `<td>${place(end)}${keys((key) => `<td>${end[key] ?? ''}`)}`)}<td>${leg.status}`)}</table>`,
  'a column for each leg': (legs) =>
    `<table>${each(
      [
        ['Departs', 'from'],
        ['Arrives', 'to'],
      ],
      ([word, end]) =>
        `<tr><th>${word}${each(legs, (leg) => `<td>${place(leg[end])}`)}${keys((key, label) => `<tr><th>${label}${each(legs, (leg) => `<td>${leg[end][key] ?? ''}`)}`)}`,
    )}<tr><th>Status${each(legs, (leg) => `<td>${leg.status}`)}</table>`,
  'captions that name the end': (legs) =>
    each(
      legs,
      ({ from, to, status }) =>
        `<dl><dt>From<dd>${place(from)}<dt>To<dd>${place(to)}${keys((key, label) =>
          each(
            [
              ['departure', from],
              ['arrival', to],
            ],
            ([word, end]) => (end[key] ? `<dt>${label.split(' ')[0]} ${word}<dd>${end[key]}` : ''),
          ),
        )}<dt>Status<dd>${status}</dl>`,
    ),
};

const clock = (time) => time && new Date(`2000-01-01 ${time} UTC`).toISOString().slice(11, 16);
const printed = (end) => ({
  airport: end.airport,
  gate: end.gate,
  'scheduled.time': clock(end.scheduled),
  'estimated.time': clock(end.estimated),
  'actual.time': clock(end.actual),
});
const STATUSES = ['ARRIVED', 'IN_FLIGHT', 'SCHEDULED'];
const NOTE = '<p>An <b>Estimated Time</b> may differ from the <b>Scheduled Time</b>.</p>';

export const flightLayouts: Case[] = [1, 2, 3].flatMap((count) => {
  const legs = LEGS.slice(0, count);
  const departures = legs.map(({ from }) => printed(from));
  const arrivals = legs.map(({ to }) => printed(to));
  const values = {
    number: 'ZX41',
    'legs.*.status': STATUSES.slice(0, count),
    ...columns(departures, 'legs.*.departure'),
    ...columns(arrivals, 'legs.*.arrival'),
  };
  const opening = count === 1 ? '1 leg is' : `${count} legs are`;
  return Object.entries(layouts).map(([name, layout]) =>
    probe(
      `${opening} read from ${name}`,
      'Flight',
      `<h2>Flight Status</h2>${NOTE}<h3>Flight ZX 41</h3>${layout(legs)}`,
      values,
    ),
  );
});
