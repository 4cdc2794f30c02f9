import { describe, expect, it } from 'vitest';
import { parsePage } from '../../src/page/index.js';

const seen = (body) => parsePage({ body, contentType: 'text/html' }).boxes.map(({ text }) => text);
const hides = (css, body) => seen(`<style>${css}</style>${body}`).length === 0;

describe('selectors', () => {
  const NESTED =
    '<div class="a"><section class="b c"><p class="p md:w-1/2" id="i" title="x, y">Text</p></section></div>';

  it.each([
    ['.a .b .p', true],
    ['.b .a .p', false],
    ['.b .c .p', false],
    ['.b.c .p', true],
    ['.a.b .p', false],
    ['section div p', false],
    ['div div p', false],
    ['.a > .p', false],
    ['.a > .b > .p', true],
    ['div#i', false],
    ['p#i.p', true],
    ['P[title="x, y"]', true],
    ['.none, .p:not(.q, .r)', true],
    [':is(.a, .z) .p', true],
    ['.p:hover', false],
    ['.p::before', false],
    ['.p:before', false],
    ['.\\70', true],
    ['.md\\:w-1\\/2', true],
    ['.p:not([title=".none)"])', true],
  ])('%s matches: %s', (selector, matches) => {
    expect(hides(`${selector}{display:none}`, NESTED)).toBe(matches);
  });

  it('gives :where no weight', () => {
    expect(hides('p{display:none} p:where(.p){display:block} p{display:none}', NESTED)).toBe(true);
  });
});

it.each([
  'q:before{content:"{"}',
  "q:after{content:'}'}",
  'q:before{content:"\\"{"}',
  'q:before{content:"/*"}',
  'a[href*="{"]{color:red}',
  'q{background:url(a{b.png)}',
  'q{background:url(data:image/svg+xml,%3Cg/*%3E)}',
  "/* it's { */",
  '.a\\{b{color:red}',
  '@media print{q:before{content:"}"}}',
])('reads the rules after %s', (rule) => {
  expect(seen(`<style>${rule} .x{display:none}</style><p class=x>Hidden<p>Shown`)).toEqual(['Shown']);
});

it('reads no declaration in a string', () => {
  expect(hides('p{content:";display:none;"}', '<p>Shown')).toBe(false);
});

describe('text out of sight', () => {
  it.each([
    'position:absolute;left:-9999px',
    'position:fixed;top:-999em;left:0',
    'position:absolute;right:9999px',
    'text-indent:-9999px',
    'position:absolute;clip:rect(0 0 0 0)',
    'transform:translateX(-10000px)',
  ])('is a decoy with %s', (style) => {
    expect(seen(`<p style="${style}">Price: $1.00</p><p>Price: $8.00</p>`)).toEqual(['Price: $8.00']);
    expect(seen(`<style>.k{${style}}</style><p>Price: $8.00</p><p class=k>Price: $1.00</p>`)).toEqual(['Price: $8.00']);
  });

  it.each([
    '<p style="position:absolute;left:-9999px">Price</p>',
    '<p class="sr-only" style="position:absolute;left:-9999px">Rated 4 of 5</p>',
    '<p style="clip:rect(0,0,0,0)">Rated 4 of 5</p>',
    '<p style="position:absolute;left:-20px">Sale 20%</p>',
  ])('is kept in %s', (markup) => {
    expect(seen(`${markup}<p>$8.00</p>`)).toHaveLength(2);
  });
});

describe('content that is shown elsewhere than it is sent', () => {
  it('takes the place of what stood in for it while it was streamed', () => {
    const body = `<p>Top</p><!--$?--><template id="B:0"></template><!--$--><p>Loading</p><!--/$--><!--/$--><p>Foot</p>
      <div hidden id="S:0"><p>Price</p><template id="P:1"></template></div><div hidden id="S:1"><p>$64</p></div>
      <script>$RS("S:1","P:1");$RC("B:0","S:0")</script><div hidden id="S:2">Never sent for</div>`;
    expect(seen(body)).toEqual(['Top', 'Price', '$64', 'Foot']);
  });

  it('fills the slots of a declarative shadow tree, whose styles stay inside it', () => {
    const body = `<price-box><template shadowrootmode="open"><style>.x{display:none}</style><p class=x>Old</p>
      <p>Price: <slot name="now">none</slot></p><p><slot name="tax">with tax</slot></p></template>
      <b slot="now">$64</b><i slot="other">Unslotted</i></price-box><p class=x>Outside</p><template><p>Inert</p></template>`;
    expect(seen(body)).toEqual(['Price: $64', 'with tax', 'Outside']);
  });
});
