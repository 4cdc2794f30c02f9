import { test as always, expect } from 'vitest';

/**
 * What every renderer must make of the same markup. `render` takes a page's HTML and gives the page, and
 * `applies` has the names of the tests to run.
 */
export function rendererContract(render, applies = /./) {
  const test = (name, run) => applies.test(name) && always(name, run);
  test.each = (cases) => (name, run) => {
    for (const given of cases) test(name.replace('%s', given[0]), () => run(...given));
  };
  const see = async (html) => {
    const page = await render(`<!doctype html>${html}`);
    const box = (text) => page.boxes.find((each) => each.text === text) ?? expect.fail(`No box says "${text}".`);
    return { page, box, texts: page.boxes.map(({ text }) => text) };
  };
  const isBeside = ({ rect: a }, { rect: b }) =>
    a.x + a.width <= b.x + 1 && a.y < b.y + b.height && b.y < a.y + a.height;
  const isAbove = ({ rect: a }, { rect: b }) => a.y + a.height <= b.y + 1 && Math.abs(a.x - b.x) < 1;

  test.each([
    ['blocks and line breaks end a box', '<div>a<p>b</p>c<br>d</div>', ['a', 'b', 'c', 'd']],
    ['inline tags add nothing', '<p><a href=/x>Har</a>bo<b>ur</b>!', ['Harbour!']],
    ['white space is collapsed', '<p> a \n <b> b </b>&nbsp;c&shy;d&#8203;', ['a b cd']],
    [
      'scripts, styles and comments are no text',
      '<p>a<script>1</script><style>b{}</style><!-- c --><template>d</template>',
      ['a'],
    ],
    [
      'inline blocks keep their words apart',
      '<p><i style="display:inline-block">high</i><i style="display:inline-block">tide</i>',
      ['high tide'],
    ],
    ['a margin keeps words apart', '<style>b{margin-right:4px}</style><p><b>high</b>tide', ['high tide']],
    ['a gap does not split an amount', '<p style="display:flex"><i>$</i><i>18</i><i>.49</i>', ['$18.49']],
    [
      'hidden text is left out',
      '<p>a<i hidden>b</i><i style="display:none">c</i><i style="visibility:hidden">d</i>',
      ['a'],
    ],
    [
      'a visible child of an invisible parent shows',
      '<p style="visibility:hidden">a<i style="visibility:visible">b</i>',
      ['b'],
    ],
    [
      'a sheet hides by any selector',
      '<style>.a,#b,div>.c,i[data-d]{display:none}</style><div><i class=a>a</i><i id=b>b</i><i class=c>c</i><i data-d>d</i></div><i class=c>e</i>',
      ['e'],
    ],
    [
      'the cascade decides between rules',
      '<style>#a{display:block}p.x{display:none}.y{display:none!important}</style><p id=a class=x>a<p class=x>b<p class=y style="display:block">c',
      ['a'],
    ],
    [
      'rules for phones, print and hovering do not apply',
      '<style>@media (max-width:600px){p{display:none}}@media print{p{display:none}}p:hover,p::after{display:none}@media screen and (min-width:40em){i{display:none}}</style><p>a<i>b</i>',
      ['a'],
    ],
    [
      'controls show their values',
      '<input value=2><input type=hidden value=x><input type=password value=y><select><option>S<option selected>M</select><button>Buy</button>',
      ['2', 'M', 'Buy'],
    ],
    [
      'an image does not cut a sentence',
      '<p>Add <img alt=pot> salt<p>Rated: <img alt="4 stars"> by us',
      ['Add salt', 'pot', 'Rated:', '4 stars', 'by us'],
    ],
    [
      'preformatted text keeps its lines and columns',
      '<pre>Day   High\nMon   <b>20</b> C</pre>',
      ['Day', 'High', 'Mon', '20 C'],
    ],
  ])('%s', async (_, html, texts) => {
    expect((await see(html)).texts).toEqual(texts);
  });

  test('runs tell size, weight, striking out, raising and links', async () => {
    const { page } = await see(`<style>.was{text-decoration:line-through}.now{font-size:2em;font-weight:bold}</style>
      <p><span class=was><i>$20</i></span> <a class=now href="/buy">$18<sup>49</sup></a>`);
    expect(page.boxes[0].runs).toMatchObject([
      { start: 0, end: 4, size: 16, weight: 400, struck: true, hints: 'was' },
      { start: 4, end: 7, size: 32, weight: 700, struck: false, raised: false, link: '/buy' },
      { start: 7, end: 9, raised: true, link: '/buy' },
    ]);
  });

  test('boxes have roles', async () => {
    const { page } = await see(
      '<h2><a>a</a></h2><ul><li>b</ul><table><td>c</table><button>d</button><img alt=e src="data:,"><p>f',
    );
    expect(page.boxes.map(({ role }) => role)).toEqual(['heading', 'item', 'cell', 'control', 'image', 'text']);
    expect(page.boxes[0].level).toBe(2);
    expect(page.boxes[4].runs[0].image).toBe('data:,');
  });

  test('table cells know their place, and empty ones are kept', async () => {
    const { box, page } = await see(
      '<table><tr><th rowspan=2>a<th colspan=2>b<tr><td><td>c<tr><td>d<td>e<td>f</table>',
    );
    expect(box('a').group.cell).toMatchObject({ row: 0, column: 0, rowSpan: 2, header: true });
    expect(box('c').group.cell).toMatchObject({ row: 1, column: 2, header: false });
    expect(page.groups.filter(({ cell }) => cell)).toHaveLength(7);
    expect(isAbove(box('c'), box('f')) && isBeside(box('d'), box('e'))).toBe(true);
    expect(box('e').group.parent).toMatchObject({ kind: 'row', horizontal: true });
  });

  test.each([
    ['flex rows', '<style>p{display:flex}i{flex:1}</style><p><i>a</i><i>b</i><p><i>c</i><i>d</i>'],
    ['a grid', '<p style="display:grid;grid-template-columns:1fr 2fr"><i>a</i><i>b</i><i>c</i><i>d</i>'],
    [
      'reordered rows',
      '<style>p{display:flex}i{flex:1}</style><p style="flex-direction:row-reverse"><i>b</i><i>a</i><p><i style="order:1">d</i><i>c</i>',
    ],
    ['floats', '<style>p{float:left;width:50%}</style><div><p>a<p>b<p>c<p>d</div>'],
    [
      'floated terms',
      '<style>dt{float:left;clear:left;width:90px}dd{margin-left:90px}</style><dl><dt>a<dd>b<dt>c<dd>d</dl>',
    ],
    [
      'a table made with CSS',
      '<style>div{display:table}p{display:table-row}i{display:table-cell}</style><div><p><i>a</i><i>b</i><p><i>c</i><i>d</i></div>',
    ],
  ])('%s stand in rows and columns', async (_, html) => {
    const [a, b, c, d] = [...'abcd'].map((await see(html)).box);
    expect([isBeside(a, b), isBeside(c, d), isAbove(a, c), isAbove(b, d)]).toEqual([true, true, true, true]);
    expect(a.group.parent.horizontal).toBe(true);
  });

  test('pinned text stands where it is pinned', async () => {
    const pin = (text, left, top) => `<span style="position:absolute;left:${left}px;top:${top}px">${text}</span>`;
    const { box } = await see(pin('a', 10, 10) + pin('c', 10, 50) + pin('d', 200, 50) + pin('b', 200, 10));
    expect([isBeside(box('a'), box('b')), isAbove(box('b'), box('d'))]).toEqual([true, true]);
  });

  test('a rule for descendants reaches only those', async () => {
    const { texts } = await see(
      '<style>.x i,#y p b,.x .x{display:none}</style><p class=x>a<i>b</i><p><i>c</i><div id=y><b>d</b><p>e<b>f</b></div>',
    );
    expect(texts).toEqual(['a', 'c', 'd', 'e']);
  });

  test('a flex column stands one above another', async () => {
    const { box } = await see('<p style="display:flex;flex-direction:column"><i>a</i><i>b</i>');
    expect([isAbove(box('a'), box('b')), box('a').group.parent.horizontal]).toEqual([true, false]);
  });

  test('an empty definition shows its gap', async () => {
    const { page } = await see('<dl><dt>Phone<dd><dt>Fax<dd>1</dl><div></div>');
    expect(page.groups.slice(1).map(({ kind }) => kind)).toEqual(['list', 'term', 'definition', 'term', 'definition']);
  });

  test('what the reader can open is folded, not hidden', async () => {
    const { page, box } = await see(`<details><summary>a</summary>b</details><div role=tabpanel hidden><p>c<p>d</div>
      <button aria-controls=x>e</button><div id=x style="display:none">f</div><div hidden>g</div>`);
    expect(page.boxes.map(({ text, folded }) => (folded ? `(${text})` : text)).join('')).toBe('a(b)(c)(d)e(f)');
    expect(isAbove(box('c'), box('d'))).toBe(true);
  });

  test('landmarks give regions', async () => {
    const { page } = await see(`<header>a<nav>b</nav></header><main><article><header><h1>c</h1></header>
      <footer>d</footer></article></main><aside>e</aside><footer>f</footer>`);
    expect(page.boxes.map(({ region }) => region)).toEqual(['header', 'navigation', 'main', 'main', 'aside', 'footer']);
  });

  test('groups that are styled alike look alike, and carry what the author called them', async () => {
    const { box } = await see('<p class="dayCard odd day-1" id=first_day>a<p class="day-2 dayCard">b<p class=note>c');
    expect(box('a').group.look).toBe(box('b').group.look);
    expect(box('a').group.look).not.toBe(box('c').group.look);
    expect(box('a').group.hints).toBe('day card odd day 1 first day');
  });

  test('the title, language, base and embedded data are read', async () => {
    const { page } = await see(`<html lang=de_CH><title> A\n title </title><base href="https://cafe.example/a/">
      <script type="application/ld+json">{"@type":"Book"}</script><p>a`);
    expect(page).toMatchObject({ title: 'A title', lang: 'de-CH', baseUrl: 'https://cafe.example/a/' });
    expect(page.embedded.things).toEqual([{ syntax: 'json-ld', data: { '@type': 'Book' } }]);
  });
}
