import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Excerpter } from '../../src/page/dom/excerpt.js';
import { barePage, parseExcerpt, parseMarkup } from '../../src/page/markup-renderer.js';

/** What each match of a selector prints. */
function matches(parsed, selector: string): string[] {
  const { markup, document } = barePage(parsed);
  return markup.select(selector, document).map((element) =>
    markup
      .boxesOf(element)
      .map(({ text }) => text)
      .join('|'),
  );
}

const DECOY = '<div class="a"><b>decoy</b></div>';
const leaf = fc.oneof(
  fc.constantFrom(
    'one',
    'a',
    'café',
    '1 < 2',
    '<br>',
    '<img alt="a > b" class="a">',
    '<b>two</b>',
    '<b title="</div>">3</b>',
  ),
  fc.constantFrom(`<!-- ${DECOY} -->`, `<script>"${DECOY}</div>"</script>`, `<noscript>${DECOY}</noscript>`),
  fc.constantFrom('<style>.a { color: red }</style>', `<textarea>${DECOY}</textarea>`),
);
const { markup } = fc.letrec((again) => ({
  markup: fc.array(fc.oneof({ maxDepth: 4 }, leaf, again('element')), { maxLength: 4 }).map((parts) => parts.join(' ')),
  element: fc
    .tuple(
      fc.constantFrom('div', 'DIV', 'section', 'td'),
      fc.constantFrom(
        '',
        ' class="a"',
        " class='x a'",
        ' class=a',
        ' class="a-b"',
        ' id="k"',
        ' title="a"',
        '\nclass = "a"',
      ),
      again('markup'),
    )
    .map(([tag, names, inside]) => {
      const element = `<${tag}${names}>${inside}</${tag}>`;
      return tag === 'td' ? `<table><tr>${element}</tr></table>` : element;
    }),
}));

it('keeps every match of a selector, and adds none', () => {
  const selector = fc.constantFrom('div.a', '.a > b', '#k b', 'td.a', 'section', 'div[title="a"] div');
  fc.assert(
    fc.property(markup, selector, (body, css) => {
      const input = { body: `<!doctype html><title>a</title><body>${body}` };
      expect(matches(parseExcerpt(input, Excerpter.of([css], false)), css)).toEqual(matches(parseMarkup(input), css));
    }),
    { seed: 12, numRuns: 500 },
  );
});

it('drops the rest of a page, but for its title and its language', () => {
  const source = '<html lang=de><title>T</title><meta name=a content=b><p>x</p><ul id=k><li>1<li>2</ul><p>y</p>';
  expect(Excerpter.of(['ul#k > li'], false).cut(source)).toBe(
    '<html lang=de><title>T</title><p>0</p><ul id=k><li>1<li>2</ul>',
  );
});

it.each(['h2 + p', 'li:nth-of-type(2) b', 'body > p', 'a, b', '*', 'tbody td'])('cannot cut a page for %s', (css) => {
  expect(Excerpter.of([css], false)).toBeUndefined();
});
