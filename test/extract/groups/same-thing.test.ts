import { expect, test } from 'vitest';
import { each, read } from './read.js';

const halves = (periods) =>
  `<div>${each(periods, ([name, label, degrees]) => `<div><p>${name}</p><p>${label}: ${degrees} °F</p></div>`)}</div>`;
const forecast = (page) =>
  read('Weather', `<h1>Millbrook</h1>${page}`).forecast.map(({ day, high, low }) => [day, high?.value, low?.value]);

test('a list that opens with a night does not give it to the next day', () => {
  const periods = [
    ['Overnight', 'Low', 30],
    ['Friday', 'High', 50],
    ['Friday Night', 'Low', 31],
    ['Saturday', 'High', 52],
  ];
  expect(forecast(halves(periods))).toEqual([
    [null, undefined, 30],
    ['FRIDAY', 50, 31],
    ['SATURDAY', 52, undefined],
  ]);
});

test('a half with no name is joined as the other halves are', () => {
  const periods = [
    ['Sunday', 'High', 50],
    ['Sunday Night', 'Low', 31],
    ['Harvest Holiday', 'High', 52],
    ['Monday Night', 'Low', 33],
  ];
  expect(forecast(halves(periods))).toEqual([
    ['SUNDAY', 50, 31],
    ['MONDAY', 52, 33],
  ]);
});

test('an item fills a gap from a second listing, which adds no item', () => {
  const table =
    '<table><tr><th>Day<th>High<th>Low<tr><td>Fri<td>50 F<td><tr><td>Sat<td>52 F<td>33 F<tr><td>Sun<td>54 F<td>35 F</table>';
  const brief = '<ul><li><b>Friday</b> Low: 31 F<li><b>Saturday</b> Low: 99 F</ul>';
  expect(forecast(table + brief)).toEqual([
    ['FRIDAY', 50, 31],
    ['SATURDAY', 52, 33],
    ['SUNDAY', 54, 35],
  ]);
});

test('a table of the same leg on other days lends only what its rows agree on', () => {
  const leg = each(
    [
      ['Departs', 'TPA', 7],
      ['Arrives', 'DFW', 31],
    ],
    ([word, airport, gate]) => `<div><h3>${word}</h3><p>Airport: ${airport}<p>Terminal: A<p>Gate: ${gate}</div>`,
  );
  const rows = each(['6:20', '6:41', '6:33'], (actual) => `<tr><td>TPA<td>DFW<td>6:15 am<td>${actual} am`);
  const { legs } = read(
    'Flight',
    `<h1>ZX 41</h1><section>${leg}</section><h2>Earlier</h2><table><tr><th>From<th>To<th>STD<th>ATD${rows}</table>`,
  );
  expect(legs).toMatchObject([{ departure: { gate: '7', scheduled: { time: '06:15' }, actual: null } }]);
});

test('a range under the header of a single value is the ends of the list, and not that value', () => {
  const rows = each(
    [
      ['Fri', 12, 5],
      ['Sat', 9, 2],
    ],
    ([day, high, low]) => `<tr><td>${day}<td>${high} / ${low} °C`,
  );
  const weather = read('Weather', `<h1>Millbrook</h1><table><tr><th>Day<th>Temperature${rows}</table>`);
  expect(weather).toMatchObject({
    current: null,
    forecast: [{ high: { value: 12, unit: 'C' }, low: { value: 5 } }, { high: { value: 9 } }],
  });
});
