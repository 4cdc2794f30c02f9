const WORDS = 'steel glass copper oak linen wool stone clay round tall small wide garden kitchen winter harbour'.split(
  ' ',
);

const times = (count: number, each: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => each(index)).join('\n');
const words = (seed: number, count: number) =>
  Array.from({ length: count }, (_, index) => WORDS[(seed * 7 + index * (seed + 3)) % WORDS.length]).join(' ');

/** A shop's page about one product, with styles, scripts, menus, reviews and other products, all in proportion to `size`. */
export function shopPage(seed: number, size: number) {
  const name = `Kettle ${words(seed, 2)} ${seed}`;
  const amount = 20 + (seed % 70);
  const rule = (n: number) =>
    `.part-${seed}-${n} .title { margin: 0 ${n % 9}px; color: #333; font-size: ${12 + (n % 6)}px }`;
  const link = (n: number) => `<li class="nav-item"><a class="nav-link" href="/c/${n}">${words(seed + n, 2)}</a></li>`;
  const review = (n: number) =>
    `<div class="review part-${seed}-${n}"><h3 class="title">${words(n, 3)}</h3><p>${words(seed + n, 40)}.</p></div>`;
  const card = (
    n: number,
  ) => `<div class="col-md-3 card"><a href="/p/${n}"><img src="/i/${n}.jpg" alt="${words(n, 2)}"></a>
    <h4>${words(n + 1, 3)}</h4><span class="price">£${5 + (n % 90)}.50</span></div>`;
  const html = `<!doctype html><html lang="en-GB"><head><meta charset="utf-8"><title>${name} – Quay Stores</title>
    <style>${times(size * 20, rule)}</style>
    <script>${times(size * 40, (n) => `function step${n}(a, b) { return a < b ? "${words(n, 4)}" : step${n + 1}(b, a - 1); }`)}</script></head>
    <body><nav><ul>${times(size * 12, link)}</ul></nav>
    <main><h1>${name}</h1><p><del>£${amount + 10}.00</del> <b>£${amount}.00</b></p><p>In stock</p><button>Add to basket</button>
    <table><tr><th>Brand<td>Quay<tr><th>SKU<td>KT-${1000 + seed}</table>
    <h2>Reviews</h2>${times(size * 2, review)}
    <section class="related"><h2>You may also like</h2><div class="row">${times(size * 2, card)}</div></section></main>
    <footer><ul>${times(size * 3, link)}</ul></footer></body></html>`;
  return { body: Buffer.from(html), amount };
}
