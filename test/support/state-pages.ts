import { stringify } from 'devalue';

const json = (data) => JSON.stringify(data).replaceAll('<', '\\u003c');

/** A page that prints only `body`. */
export const shell = (scripts: string, body = '', title = 'Harbour Stores') =>
  `<!doctype html><html lang="en"><title>${title}</title><body><div id="app">${body}</div>${scripts}`;

export const nextData = (pageProps) =>
  `<script id="__NEXT_DATA__" type="application/json">${json({ props: { pageProps }, page: '/', buildId: 'b1' })}</script>`;

/** Flight rows, pushed in pieces of so many characters. */
export const flight = (stream: string, size = 97) =>
  `<script>(self.__next_f=self.__next_f||[]).push([0])</script>${(
    stream.match(new RegExp(`[^]{1,${size}}`, 'gu')) ?? []
  )
    .map((piece) => `<script>self.__next_f.push([1,${json(piece)}])</script>`)
    .join('')}`;

export const nuxt3 = (data) =>
  `<script type="application/json" id="__NUXT_DATA__">${stringify(data).replaceAll('<', '\\u003c')}</script>`;

/** Each framework's way to hand the same props to a page. */
export const FRAMEWORKS = {
  'Next.js': nextData,
  'flight data': (props) =>
    flight(
      `1:I[5,[],""]\n0:["$","main",null,{"children":["$L2",["$","p",null,{}]]}]\n2:["$","$L1",null,${json(props).replaceAll('"$', () => '"$$')}]\n`,
    ),
  'Nuxt 3': (props) => nuxt3({ data: { 'page-4711': props } }),
  'Nuxt 2': (props) =>
    `<script>window.__NUXT__=(function(a,b){return {layout:b,data:[${json(props)}],error:a}}(null,"default"));</script>`,
  'a variable': (props) => `<script>window.__INITIAL_STATE__ = ${json(props)};</script>`,
  'a parsed string': (props) => `<script>window.__DATA__ = JSON.parse(${json(json(props))});</script>`,
};

/** What every page of a site carries, and none is about. */
export const FURNITURE = {
  menu: Array.from({ length: 40 }, (_, at) => ({ title: `Aisle ${at}`, url: `/aisle/${at}` })),
  i18n: { product: { name: 'Name', price: 'Price', brand: 'Brand' } },
  config: { name: 'Harbour Stores', price: 4.5, phone: '+44 20 7946 0000' },
  store: { name: 'Harbour Stores', address: '1 Quay Street, Hull HU1 1AA', phone: '+44 20 7946 0000' },
  recommendedProducts: Array.from({ length: 50 }, (_, at) => ({
    name: `Other ${at}`,
    price: 1.5,
    url: `/p/other-${at}`,
  })),
};

export const kettle = (at: number) => ({
  id: at,
  product_name: `Kettle ${at}`,
  price: { amount: 10.5 + at, currencyCode: 'EUR' },
  brand: { id: 7, name: 'Ebb' },
  inStock: at % 2 === 0,
  href: `/p/kettle-${at}`,
});

export const kettles = (count: number) => Array.from({ length: count }, (_, at) => kettle(at));
