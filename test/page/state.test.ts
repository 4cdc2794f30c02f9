import { uneval } from 'devalue';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePage } from '../../src/page/index.js';
import { flight, nextData, nuxt3, shell } from '../support/state-pages.js';

const stateOf = (scripts: string, holding?) => parsePage({ body: shell(scripts) }).embedded.state(holding);
const SEEDED = { seed: 14, numRuns: 60 };
const anyData = fc
  .jsonValue({ maxDepth: 4 })
  .map((value) => JSON.parse(JSON.stringify({ value, pad: 'x'.repeat(20) })))
  .filter((data) => !JSON.stringify(data).includes('__proto__'));

test('each script is named by its id or its variable, and a name that is taken is numbered', () => {
  const data = '{"kettle":"a long enough value"}';
  const scripts = `<script id=one type=application/json>${data}</script><script type=application/json>${data}</script>
    <script type=application/json>${data}</script><script>window["two"] = ${data}; const three=${data}</script>`;
  expect(Object.keys(stateOf(scripts))).toEqual(['one', 'json', 'json_2', 'two', 'three']);
  expect(stateOf(scripts, 'absent')).toEqual({});
});

test('flight rows are joined over pushes, a text row counts bytes, and references are resolved', () => {
  const text = '$5 für ein Café ☕\n7:{"not":"a row"}';
  const stream = `:HL["/a.css","style"]\n1:I[9,[],""]\na:T${Buffer.byteLength(text).toString(16)},${text}b:{"name":"Ebb"}
0:["$","div",null,{"className":"x","children":["$","$L1",null,{"item":{"text":"$a","brand":"$b","cost":"$$9","at":"$D2024-05-01T00:00:00.000Z","none":"$undefined"},"again":"$0:props:children:props:item:brand:name","late":"$@c"}]}]
c:[1,"$c"]\n`;
  const item = { text, brand: { name: 'Ebb' }, cost: '$9', at: '2024-05-01T00:00:00.000Z', none: null };
  for (const size of [1, 7, 1000])
    expect(stateOf(flight(stream, size)).__next_f).toEqual([{ item, again: 'Ebb', late: [1, null] }]);
});

test("Nuxt 3's list gives back what devalue was given", () => {
  fc.assert(
    fc.property(anyData, (data) => void expect(stateOf(nuxt3(data)).__NUXT_DATA__).toEqual(data)),
    SEEDED,
  );
  const rich = { at: new Date(0), tags: new Set(['a']), byId: new Map([['k', 1]]), big: 12n, self: {} };
  rich.self = rich;
  expect(stateOf(nuxt3(rich)).__NUXT_DATA__).toEqual({
    at: '1970-01-01T00:00:00.000Z',
    tags: ['a'],
    byId: { k: 1 },
    big: '12',
    self: null,
  });
  const wrapped = '[["ShallowReactive",1],{"a":2,"b":4,"c":5},["Ref",3],"x",["EmptyRef",3],["Own",5]]';
  expect(stateOf(`<script id=__NUXT_DATA__>${wrapped}</script>`).__NUXT_DATA__).toEqual({ a: 'x', b: null, c: null });
});

test("Nuxt 2's function is filled in without being run", () => {
  const script =
    'window.__NUXT__=(function(a,b,c,d){c.name=a;d[0]=c;return {data:[{all:d,top:c,ok:!0,n:-b,x:void 0,y:globalThis.ran=1}]}}("Ebb",2,{},Array(1)));';
  const brand = { name: 'Ebb' };
  expect(stateOf(`<script>${script}</script>`)).toEqual({
    __NUXT__: { data: [{ all: [brand], top: brand, ok: true, n: -2, x: null, y: null }] },
  });
  expect(globalThis.ran).toBeUndefined();
  fc.assert(
    fc.property(
      anyData,
      (data) => void expect(stateOf(`<script>window.__NUXT__=${uneval({ data })}</script>`).__NUXT__).toEqual({ data }),
    ),
    SEEDED,
  );
});

test("an Apollo cache's references are replaced by what they name, and a cycle ends", () => {
  const apolloState = {
    'Item:1': { name: 'Kettle', maker: { __ref: 'Maker:1' } },
    'Maker:1': { name: 'Ebb', items: [{ __ref: 'Item:1' }] },
    ROOT_QUERY: { items: [{ __ref: 'Item:1' }, { __ref: 'Item:2' }] },
  };
  expect(stateOf(nextData({ apolloState })).__NEXT_DATA__.props.pageProps.apolloState.ROOT_QUERY).toEqual({
    items: [{ name: 'Kettle', maker: { name: 'Ebb', items: [null] } }, null],
  });
});

test('references that double at every step, a huge index and __proto__ do no harm', () => {
  const doubling = Array.from({ length: 60 }, (_, at) => [at + 1, at + 1]);
  const rows = doubling
    .map((_, at) => `${at.toString(16)}:["$${(at + 1).toString(16)}","$${(at + 1).toString(16)}"]\n`)
    .join('');
  const state = stateOf(`<script id=__NUXT_DATA__>${JSON.stringify(doubling)}</script>${flight(rows)}
    <script>window.__NUXT__=(function(a){a[4000000000]=1;a.length=4e9;a.__proto__.bad=1;return {a:a,__proto__:{bad:1}}}([]))</script>`);
  expect(JSON.stringify(state).length).toBeLessThan(5_000_000);
  expect([state.__NUXT__, [].bad, state.__NUXT__.bad]).toEqual([{ a: [] }, undefined, undefined]);
});
