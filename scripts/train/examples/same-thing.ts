import type { Case } from '../case.js';
import { columns, each, probe } from './helpers.js';

const halves = (periods) =>
  `<div>${each(periods, ([name, label, degrees]) => `<div><p>${name}</p><p>${label}: ${degrees} °F</p></div>`)}</div>`;
const forecast = (id, page, days, more = {}) => {
  const items = days.map(([day, high, low]) => ({ day, 'high.value': high, 'low.value': low }));
  return probe(id, 'Weather', `<h1>Millbrook</h1>${page}`, {
    location: 'Millbrook',
    ...columns(items, 'forecast.*'),
    ...more,
  });
};

const leg = each(
  [
    ['Departs', 'TPA', 7],
    ['Arrives', 'DFW', 31],
  ],
  ([word, airport, gate]) => `<div><h3>${word}</h3><p>Airport: ${airport}<p>Terminal: A<p>Gate: ${gate}</div>`,
);
const earlier = each(['6:20', '6:41', '6:33'], (actual) => `<tr><td>TPA<td>DFW<td>6:15 am<td>${actual} am`);

export const sameThing: Case[] = [
  forecast(
    'a list that opens with a night does not give it to the next day',
    halves([
      ['Overnight', 'Low', 30],
      ['Friday', 'High', 50],
      ['Friday Night', 'Low', 31],
      ['Saturday', 'High', 52],
    ]),
    [
      [null, null, 30],
      ['FRIDAY', 50, 31],
      ['SATURDAY', 52, null],
    ],
  ),
  forecast(
    'a half with no name is joined as the other halves are',
    halves([
      ['Sunday', 'High', 50],
      ['Sunday Night', 'Low', 31],
      ['Harvest Holiday', 'High', 52],
      ['Monday Night', 'Low', 33],
    ]),
    [
      ['SUNDAY', 50, 31],
      ['MONDAY', 52, 33],
    ],
  ),
  {
    mayLack: true,
    ...forecast(
      'an item fills a gap from a second listing, which adds no item',
      '<table><tr><th>Day<th>High<th>Low<tr><td>Fri<td>50 F<td><tr><td>Sat<td>52 F<td>33 F<tr><td>Sun<td>54 F<td>35 F</table>' +
        '<ul><li><b>Friday</b> Low: 31 F<li><b>Saturday</b> Low: 99 F</ul>',
      [
        ['FRIDAY', 50, 31],
        ['SATURDAY', 52, 33],
        ['SUNDAY', 54, 35],
      ],
    ),
  },
  probe(
    'a table of the same leg on other days lends only what its rows agree on',
    'Flight',
    `<h1>ZX 41</h1><section>${leg}</section><h2>Earlier</h2><table><tr><th>From<th>To<th>STD<th>ATD${earlier}</table>`,
    {
      number: 'ZX41',
      'legs.*.departure.airport': ['TPA'],
      'legs.*.departure.terminal': ['A'],
      'legs.*.departure.gate': ['7'],
      'legs.*.departure.scheduled.time': ['06:15'],
      'legs.*.departure.actual': [null],
      'legs.*.arrival.airport': ['DFW'],
      'legs.*.arrival.terminal': ['A'],
      'legs.*.arrival.gate': ['31'],
    },
  ),
  forecast(
    'a range under the header of a single value is the ends of the list, and not that value',
    '<table><tr><th>Day<th>Temperature<tr><td>Fri<td>12 / 5 °C<tr><td>Sat<td>9 / 2 °C</table>',
    [
      ['FRIDAY', 12, 5],
      ['SATURDAY', 9, 2],
    ],
    { 'forecast.*.high.unit': ['C', 'C'], current: null, 'current.temperature': null },
  ),
];
