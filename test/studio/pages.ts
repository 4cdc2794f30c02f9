const STYLE = `body { margin: 0; color: #2b2b2b; font: 16px/1.6 Georgia, serif } header { padding: 12px 32px; background: #27463b; color: #fff }
header a { margin-right: 18px; color: #cfe5da } main { padding: 8px 32px } th { padding-right: 40px; text-align: left; font-weight: 400; color: #666 }
td, th { height: 34px } li { height: 30px }`;

/** A page of a nursery that nobody wrote a template for. */
export function plantPage({ name, price, height, stock, uses }, extra = '') {
  return `<!doctype html><html lang="en-GB"><title>${name} | Fernhill Nursery</title><style>${STYLE}</style>
<header><b>Fernhill Nursery</b> &nbsp; <a href="/trees">Trees</a><a href="/shrubs">Shrubs</a><a href="/basket">Basket</a></header>
<main><h1>${name}</h1><p>Grown outdoors on our own hillside, and lifted on the day that it is sent.</p>
<table><tr><th>Price<td>${price}<tr><th>Full height<td>${height}<tr><th>Delivery<td>£6.00</table>
<p>In stock: ${stock}</p><h2>Good for</h2><ul>${uses.map((use) => `<li>${use}`).join('')}</ul>${extra}</main></html>`;
}

export const ROWAN = {
  name: 'Mountain rowan',
  price: '£34.50',
  height: '12 m',
  stock: 18,
  uses: ['Small gardens', 'Feeding birds', 'Windy sites'],
};
export const HAZEL = {
  name: 'Corkscrew hazel',
  price: '£27.00',
  height: '4 m',
  stock: 5,
  uses: ['Winter interest', 'Hedges'],
};

/** Plant number `at` of a stock list. */
export const stocked = (at) => ({
  name: `${['Alder', 'Birch', 'Cedar', 'Damson'][at % 4]} ${'ABCDEFGHIJ'[at % 10]}${at}`,
  price: `£${10 + at}.50`,
});

/** A short table of new plants, a long one of the rest, and one that lists no plants. */
export function stockPage(count = 40, first = 4) {
  const rows = Array.from(
    { length: count },
    (_, at) => `<tr><td>${stocked(at).name}<td>${stocked(at).price}<td>${at + 2} m`,
  );
  const table = (some) => `<table><tr><th>Plant<th>Price<th>Height${some.join('')}</table>`;
  return `<!doctype html><html lang="en-GB"><title>All that we have in stock | Fernhill Nursery</title><style>${STYLE}</style><main>
<h1>In stock</h1><h2>New this week</h2>${table(rows.slice(0, first))}<h2>All year</h2>${table(rows.slice(first))}
<h2>Opening hours</h2><table><tr><th>Day<th>From<th>To<tr><td>Monday<td>9<td>17<tr><td>Friday<td>9<td>13</table></main></html>`;
}

/** It has two heights, of which neither is plainly the plant's. */
export const DOUBTFUL = plantPage(ROWAN).replace('Full height', 'Spreads to<td>5 m<tr><th>Grows to');

export const PLANT =
  'type: Plant\n# Kept.\nfields:\n  name: { is: Text, heading: true }\n  price: Money\n  height: Length\n  uses: { is: Text, list: true }\n';
