export const PAGE = `<html lang="en-GB"><title>Low Water | Quay Books</title><main><h1>Low Water</h1><p>By Ann Reed</p>
<p class="price">£12.50</p><p>In stock</p><img src="https://quay.example/cover.jpg" alt="Low Water">
<dl><dt>Publisher</dt><dd>Tide Press</dd><dt>Publication date</dt><dd>3 March 2021</dd><dt>Pages</dt><dd>312</dd>
<dt>Weight</dt><dd>450 g</dd><dt>Format</dt><dd>Mass-market paperback</dd><dt>Rating</dt><dd>4.5 out of 5</dd>
<dt>Reading time</dt><dd>2 hr 30 min</dd></dl></main>`;

export const TABLE = `<h1>Boats</h1><table><tr><th>Name</th><th>Price</th><th>Berths</th></tr>
<tr><td>Heron</td><td>£4,500</td><td>2</td></tr><tr><td>Petrel</td><td>£12,000</td><td></td></tr>
<tr><td>Skua</td><td>£800</td><td>9</td></tr><tr><td>Tern</td><td>£6,250</td><td>4</td></tr></table>`;

export const string = { type: 'string' };
export const number = { type: 'number' };
export const integer = { type: 'integer' };
export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const array = (items, more = {}) => ({ type: 'array', items, ...more });
