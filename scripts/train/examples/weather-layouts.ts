import type { Case } from '../case.js';
import { BANNER, each, probe } from './helpers.js';

const DAYS = [
  { day: 'Thu', name: 'Thursday', high: 64, low: 41 },
  { day: 'Fri', name: 'Friday', high: 58, low: 44 },
  { day: 'Sat', name: 'Saturday', high: 71, low: 52 },
  { day: 'Sun', name: 'Sunday', high: 58, low: 39 },
];
const FACTS = [
  ['Temp', '61 F, 16 C'],
  ['Rel. Humidity', '47%'],
  ['Wind', 'NW at 9 mph (14 kph)'],
  ['Pressure', '30.12 in. (1020 hPa)'],
  ['Sunrise', '6:20 a.m.'],
  ['Sunset', '5:48 p.m.'],
];
const days = (write) => each(DAYS, write);
const facts = (write) => each(FACTS, ([label, value]) => write(label, value));
const both = (degrees) => `${degrees} F<br>${Math.round((degrees - 32) / 1.8)} C`;

const forecasts = {
  rows: `<table><tr><th>Day<th>High<th>Low${days((d) => `<tr><td>${d.day}<td>${d.high}°F<td>${d.low}°F`)}</table>`,
  'rows with a plain header and the day last': `<table><tr><td>Low<td>High<td>Day${days((d) => `<tr><td>${d.low} F<td>${d.high} F<td>${d.day}.`)}</table>`,
  'rows with the unit in the header': `<table><tr><th><th>High<br>(°F)<th>Low<br>(°F)${days((d) => `<tr><th>${d.name}<td>${d.high}<td>${d.low}`)}</table>`,
  'rows with a banner and the header again': `<table>${days((d, i) => `${i % 2 ? '' : '<tr><th>Day<th>High<th>Low'}<tr><td>${d.day}<td>${d.high} F<td>${d.low} F${i === 0 ? `<tr><td colspan=3>${BANNER}` : ''}`)}</table>`,
  'rows under a header in another table': `<div><table><tr><th>Day<th>Low<th>High</table></div><div><table>${days((d) => `<tr><td>${d.day}<td>${d.low} F<td>${d.high} F`)}</table></div>`,
  'rows of labels and values': `<table>${days((d) => `<tr><td>${d.day}<td>High<td>${d.high} F<td>Low<td>${d.low} F`)}</table>`,
  'two rows for each day': `<table>${days((d) => `<tr><th rowspan=2>${d.day}<td>High<td>${d.high} F<tr><td>Low<td>${d.low} F`)}</table>`,
  'rows of divs': `<div><div class=r><div>Day</div><div>Low</div><div>High</div></div>${days((d) => `<div class=r><div>${d.day}</div><div>${d.low} F</div><div>${d.high} F</div></div>`)}</div>`,
  'columns with row headers': `<table><tr><td>${days((d) => `<th>${d.day}`)}<tr><th>High${days((d) => `<td>${d.high} F`)}<tr><th>Low${days((d) => `<td>${d.low} F`)}</table>`,
  'plain columns with the days last': `<table><tr><td>Low${days((d) => `<td>${d.low} F`)}<tr><td>High${days((d) => `<td>${d.high} F`)}<tr><td>${days((d) => `<td>${d.day}`)}</table>`,
  'columns with a label in each cell': `<table><tr>${days((d) => `<td>${d.day}.`)}<tr>${days((d) => `<td>HIGH<br>${both(d.high)}`)}<tr>${days((d) => `<td>LOW<br>${both(d.low)}`)}</table>`,
  'columns with rows of labels': `<table><tr>${days((d) => `<th>${d.day}`)}<tr>${days(() => '<td>HIGH')}<tr>${days((d) => `<td>${d.high} F`)}<tr>${days(() => '<td>LOW')}<tr>${days((d) => `<td>${d.low} F`)}</table>`,
  'columns of flex rows': `<div style="display:flex"><span>Day</span>${days((d) => `<span>${d.day}</span>`)}</div><div style="display:flex"><span>High</span>${days((d) => `<span>${d.high} F</span>`)}</div><div style="display:flex"><span>Low</span>${days((d) => `<span>${d.low} F</span>`)}</div>`,
  'a grid of rows': `<div style="display:grid;grid-template-columns:1fr 1fr 1fr"><b>Day</b><b>High</b><b>Low</b>${days((d) => `<span>${d.day}</span><span>${d.high} F</span><span>${d.low} F</span>`)}</div>`,
  'a grid of columns': `<div style="display:grid;grid-template-columns:repeat(4,1fr)">${days((d) => `<b>${d.day}</b>`)}${days((d) => `<div>High ${d.high} F</div>`)}${days((d) => `<div>Low ${d.low} F</div>`)}</div>`,
  'a grid of columns with row headers': `<div style="display:grid;grid-template-columns:repeat(5,1fr)"><div></div>${days((d) => `<b>${d.day}</b>`)}<div>High</div>${days((d) => `<div>${d.high} F</div>`)}<div>Low</div>${days((d) => `<div>${d.low} F</div>`)}</div>`,
  cards: `<div style="display:flex">${days((d) => `<div><h4>${d.day}</h4><div>HIGH</div><div>${both(d.high)}</div><div>LOW</div><div>${both(d.low)}</div></div>`)}</div>`,
  'cards with labels under the values': `<div style="display:flex">${days((d) => `<div><div>${d.day}</div><div>${d.high} F</div><div>High</div><div>${d.low} F</div><div>Low</div></div>`)}</div>`,
  'cards in rows, with a banner': `${days((d, i) => `${i % 2 ? '' : '<div class=row>'}<div class=card><b>${d.name}</b><dl><dt>High<dd>${d.high} F<dt>Low<dd>${d.low} F</dl></div>${i % 2 ? `</div>${BANNER}` : ''}`)}`,
  'cards with no labels': `<ul>${days((d) => `<li><div>${d.day}</div><div><span>${d.low}°</span> <span>${d.high}°</span></div></li>`)}</ul>`,
  'cards with one unit for a pair': `<ul>${days((d) => `<li><div>${d.day}</div><div>${d.high} / ${d.low} °F</div></li>`)}</ul>`,
  'one column for both': `<table><tr><th>Day<th>High / Low${days((d) => `<tr><td>${d.day}<td>${d.high} F / ${d.low} F`)}</table>`,
  'a list of lines': `<ul>${days((d) => `<li>${d.day}. HIGH ${d.high} F LOW ${d.low} F</li>`)}</ul>`,
  'a list with labels after the values': `<ol>${days((d) => `<li>${d.name}: ${d.high} F high, ${d.low} F low</li>`)}</ol>`,
  'nested lists': `<ul>${days((d) => `<li>${d.day}<ul><li>Low: ${d.low} F<li>High: ${d.high} F</ul></li>`)}</ul>`,
  'terms and definitions': `<dl>${days((d) => `<dt>${d.day}<dd>High ${d.high} F<dd>Low ${d.low} F`)}</dl>`,
  'headings and paragraphs': days(
    (d, i) => `<h4>${d.name}</h4><p>High: ${d.high} F</p><p>Low: ${d.low} F</p>${i === 1 ? BANNER : ''}`,
  ),
  'bare lines': days((d) => `${d.day}.<br>HIGH<br>${both(d.high)}<br>LOW<br>${both(d.low)}<br>`),
  'one paragraph': `<p>${days((d) => `${d.name}: high ${d.high} F, low ${d.low} F; `)}</p>`,
  'preformatted, a column for each day': `<pre>        ${days((d) => d.day.padEnd(12))}\nHigh    ${days((d) => `${d.high} F`.padEnd(12))}\nLow     ${days((d) => `${d.low} F`.padEnd(12))}</pre>`,
  'preformatted columns': `<pre>Day     High    Low\n${days((d) => `${d.day}     ${d.high} F    ${d.low} F\n`)}</pre>`,
  'days and nights': `<div>${days((d) => `<div><p>${d.name}</p><p>High: ${d.high} °F</p></div><div><p>${d.name} Night</p><p>Low: ${d.low} °F</p></div>`)}</div>`,
  sentences: days(
    (d) => `<p><b>${d.name}:</b> Cloudy, with a high near ${d.high} and a low around ${d.low}. Wind 5 to 10 mph.</p>`,
  ),
};

const currents = {
  lines: facts((label, value) => `<b>${label}:</b> ${value}<br>`),
  'plain paragraphs': facts((label, value) => `<p>${label} ${value}</p>`),
  'a header row': `<table><tr>${facts((label) => `<th>${label}`)}<tr>${facts((_, value) => `<td>${value}`)}</table>`,
  'plain rows': `<table>${facts((label, value) => `<tr><td>${label}<td>${value}`)}</table>`,
  tiles: `<div style="display:flex">${facts((label, value) => `<div><div>${value}</div><small>${label}</small></div>`)}</div>`,
  'one line': `<p>${facts((label, value) => `${label}: ${value} | `)}</p>`,
  'a large figure with no label': `<div><div style="font-size:40px">61°F</div><ul>${each(FACTS.slice(1), ([label, value]) => `<li>${label}: ${value}`)}<li>Dew point: 40°F</ul></div>`,
};

const weather = (id, page) =>
  probe(id, 'Weather', `<h1>Millbrook, NY</h1>${page}`, {
    location: 'Millbrook, NY',
    'sunrise.time': '06:20',
    'sunset.time': '17:48',
    'current.temperature.value': 61,
    'current.humidity': 47,
    'current.windSpeed.value': 9,
    'current.pressure.value': 30.12,
    'forecast.*.day': DAYS.map(({ name }) => name.toUpperCase()),
    'forecast.*.high.value': DAYS.map(({ high }) => high),
    'forecast.*.low.value': DAYS.map(({ low }) => low),
    ...(page.includes('Dew point') && { 'current.dewPoint.value': 40 }),
  });

export const weatherLayouts: Case[] = [
  ...Object.entries(forecasts).flatMap(([name, forecast]) => [
    weather(
      `a forecast is read from ${name}, under a heading`,
      `<h3>Forecast</h3>${forecast}<h3>Current conditions</h3>${currents.lines}`,
    ),
    weather(`a forecast is read from ${name}, with no heading`, `${currents['plain rows']}${forecast}`),
    weather(
      `a forecast is read from ${name}, among banners`,
      `<h3>Forecast</h3>${BANNER}${forecast}<h3>Now</h3><p>2 p.m., Mar. 5<br>hazy</p>${BANNER}${currents.lines}`,
    ),
  ]),
  ...Object.entries(currents).flatMap(([name, current]) => [
    weather(
      `the present is read from ${name}, under a heading`,
      `<h3>Current conditions</h3>${current}<h3>Forecast</h3>${forecasts.rows}`,
    ),
    weather(`the present is read from ${name}, with no heading`, `${forecasts.cards}${BANNER}${current}`),
  ]),
];
