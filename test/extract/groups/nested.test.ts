import { describe, expect, test } from 'vitest';
import { each, extractFrom, read, readAll } from './read.js';

describe('twin records', () => {
  const party = { name: { is: 'Text', heading: true }, phone: 'Phone' };
  const deal = { seller: { fields: party }, buyer: { fields: party } };
  const [ONE, TWO] = ['(617) 555-0111', '(617) 555-0122'];
  const expected = {
    seller: { name: 'Ash Ltd', phone: '+16175550111' },
    buyer: { name: 'Elm Inc', phone: '+16175550122' },
  };

  test.each([
    ['under headings', `<h2>Buyer</h2><p>Name: Elm Inc<p>Phone: ${TWO}<h2>Seller</h2><p>Name: Ash Ltd<p>Phone: ${ONE}`],
    ['beside their own labels', `<p>Seller: Ash Ltd<br>${ONE}<p>Buyer: Elm Inc<br>${TWO}`],
    ['in captions', `<p>Seller name: Ash Ltd<p>Buyer name: Elm Inc<p>Buyer phone: ${TWO}<p>Seller phone: ${ONE}`],
    [
      'in columns',
      `<table><tr><td><th>Buyer<th>Seller<tr><th>Name<td>Elm Inc<td>Ash Ltd<tr><th>Phone<td>${TWO}<td>${ONE}</table>`,
    ],
    [
      'in rows',
      `<table><tr><td><th>Name<th>Phone<tr><th>Buyer<td>Elm Inc<td>${TWO}<tr><th>Seller<td>Ash Ltd<td>${ONE}</table>`,
    ],
    [
      'in their order, with no label',
      `<div><p>Name: Ash Ltd<p>Phone: ${ONE}</div><div><p>Name: Elm Inc<p>Phone: ${TWO}</div>`,
    ],
    [
      'when only the second has a label',
      `<p>Name: Ash Ltd<p>Phone: ${ONE}<h2>Buyer</h2><p>Name: Elm Inc<p>Phone: ${TWO}`,
    ],
  ])('are told apart %s', (_, page) => {
    expect(read(deal, page)).toEqual(expected);
  });

  test("do not borrow each other's values", () => {
    const page = `<h2>Seller</h2><p>Name: Ash Ltd<h2>Buyer</h2><p>Name: Elm Inc<p>Phone: ${TWO}`;
    expect(read(deal, page)).toEqual({ ...expected, seller: { name: 'Ash Ltd', phone: null } });
  });

  test('leave out a value that could be of either', () => {
    expect(read(deal, `<p>Phone: ${ONE}`)).toBeNull();
  });
});

describe('a single nested record', () => {
  const tank = { inlet: { fields: { level: 'Percent', flow: 'Int' } } };

  test('gathers around its label', () => {
    const page = each(
      [
        ['Outlet', 10],
        ['Inlet', 20],
        ['Drain', 30],
      ],
      ([name, n]) => `<h3>${name}</h3><p>Level: ${n}%<p>Flow: ${n + 1}`,
    );
    expect(read(tank, page).inlet).toEqual({ level: 20, flow: 21 });
  });

  test('takes its own column', () => {
    const page = '<table><tr><td><th>Outlet<th>Inlet<tr><th>Level<td>10%<td>20%<tr><th>Flow<td>11<td>21</table>';
    expect(read(tank, page).inlet).toEqual({ level: 20, flow: 21 });
  });

  test('takes its own row', () => {
    const page = '<table><tr><td><th>Level<th>Flow<tr><th>Outlet<td>10%<td>11<tr><th>Inlet<td>20%<td>21</table>';
    expect(read(tank, page).inlet).toEqual({ level: 20, flow: 21 });
  });

  test('does not need its label', () => {
    expect(read(tank, '<p>Level: 20%<p>Flow: 21').inlet).toEqual({ level: 20, flow: 21 });
  });

  test('is the first row of a log', () => {
    const page =
      '<table><tr><th>Time<th>Level<th>Flow<tr><td>9:00<td>20%<td>21<tr><td>8:00<td>30%<td>31<tr><td>7:00<td>30%<td>31</table>';
    expect(read(tank, page).inlet).toEqual({ level: 20, flow: 21 });
  });

  test('takes nothing out of the list beside it', () => {
    const days = each(
      [
        ['Thu', 60],
        ['Fri', 70],
        ['Sat', 80],
      ],
      ([day, n]) => `<li><b>${day}</b><p>High: ${n} F<p>Humidity: ${n}%<p>Sky: Clear ${n}`,
    );
    const { current, forecast } = read('Weather', `<h1>Millbrook</h1><p>Temperature: 55 F</p><ul>${days}</ul>`);
    expect(current).toMatchObject({ temperature: { value: 55 }, humidity: null, condition: null });
    expect(forecast).toHaveLength(3);
    expect(read('Weather', `<h1>Millbrook</h1><ul>${days}</ul>`).current).toBeNull();
  });

  test('lends nothing to a list that the page lacks', () => {
    const page =
      '<h1>Millbrook</h1><p>Wednesday, March 5, 2031</p><p>Temperature: 55 F<p>Conditions: Fog<p>Humidity: 90%';
    expect(read('Weather', page)).toMatchObject({ current: { condition: 'Fog' }, forecast: null });
  });

  test('says why each of its fields is null', () => {
    const { evidence } = extractFrom(tank, '<p>Level: 20%<p>Flow: brisk').readings[0];
    expect(evidence[1]).toMatchObject({ path: 'inlet.flow', reason: 'UNREADABLE', text: 'brisk' });
  });
});

test('a list may hold lists', () => {
  const order = { order: 'Text', total: 'Money', lines: { list: true, fields: { item: 'Text', quantity: 'Int' } } };
  const orders = [
    [
      'K-1',
      [
        ['Nails', 3],
        ['Glue', 1],
        ['Tape', 2],
      ],
    ],
    ['K-2', [['Rope', 8]]],
  ];
  const page = each(
    orders,
    ([id, lines]) =>
      `<section><p>Order: ${id}</p><table><tr><th>Item<th>Quantity${each(lines, ([item, n]) => `<tr><td>${item}<td>${n}`)}</table><p>Total: $9.00</p></section>`,
  );
  expect(readAll(order, page).map(({ order, lines }) => [order, lines.map(Object.values)])).toEqual(orders);
});

test("a page's own field is not one of its list's", () => {
  const bill = { amount: 'Money', lines: { list: true, fields: { item: 'Text', amount: 'Money' } } };
  const lines = '<table><tr><th>Item<th>Amount<tr><td>Nails<td>$2.00<tr><td>Glue<td>$3.00</table>';
  expect(read(bill, `${lines}<p>Amount: $5.00</p>`)).toMatchObject({
    amount: { amount: 5 },
    lines: [{ item: 'Nails' }, { item: 'Glue' }],
  });
  expect(read(bill, lines).amount).toBeNull();
});

describe('a field that is near another', () => {
  const shift = { day: { is: 'Weekday', heading: true }, staff: { is: 'Int', near: 'day', label: [] } };
  const expected = [
    { day: 'MONDAY', staff: 4 },
    { day: 'TUESDAY', staff: 7 },
    { day: 'FRIDAY', staff: 2 },
  ];
  const NAMES = { MONDAY: 'Monday', TUESDAY: 'Tuesday', FRIDAY: 'Friday' };
  const shifts = (write) => each(expected, ({ day, staff }) => write(NAMES[day], staff));

  test.each([
    ['on its line', `<ul>${shifts((day, staff) => `<li>${day}: ${staff}, room 12`)}</ul>`],
    ['below it', `<table><tr>${shifts((day) => `<th>${day}`)}<tr>${shifts((_, staff) => `<td>${staff}`)}</table>`],
    ['with no wrapper', shifts((day, staff) => `<h4>${day}</h4><p>${staff}</p>`)],
  ])('takes the nearest value %s', (_, page) => {
    expect(readAll(shift, page)).toEqual(expected);
  });

  test('keeps to its side', () => {
    const before = { ...shift, staff: { ...shift.staff, side: 'before' } };
    expect(readAll(before, `<ul>${shifts((day, staff) => `<li>${staff} ${day} 99`)}</ul>`)).toEqual(expected);
  });

  test('is read outside a list too', () => {
    const type = { name: { is: 'Text', heading: true }, year: { is: 'Int', near: 'name', label: [] } };
    expect(read(type, '<p>Issue 12</p><p>Archive</p><h1>The Long Tide</h1><p>1987</p><p>Page 4</p>').year).toBe(1987);
  });
});

describe('an item headed by a date', () => {
  const forecast = (heading) =>
    read('Weather', `<h1>Millbrook</h1><p>${heading}: high 60 F, low 40 F<p>2031-03-09: high 61 F, low 41 F`)
      .forecast[0];

  test('has its weekday too', () => {
    expect(forecast('2031-03-07')).toMatchObject({ day: 'FRIDAY', date: '2031-03-07' });
  });

  test('loses a date that its printed weekday contradicts', () => {
    expect(forecast('Monday, March 7')).toMatchObject({ day: 'MONDAY', date: null });
  });
});
