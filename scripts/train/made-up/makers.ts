// Makes values: how a page prints each, and what should be read from it.
import { each, link, type Skin } from './skin.js';
import { between, coined, filled, firm, person, prose, slugOf, some, times, town } from './words.js';

export interface Value {
  html: string;
  expected: unknown;
  /** Without its unit, for when the caption has the unit. */
  bare?: string;
  unit?: string;
  /** With a word that says what it is: "3 beds". */
  worded?: string;
}

interface Maker {
  is: string;
  /** The part of the value that is checked. */
  part?: string;
  list?: true;
  /** `form` is the same for all values of one fact on one page. */
  make(skin: Skin, args: string[], form: <T>(forms: T[]) => T): Value;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const pad = (number: number) => `${number}`.padStart(2, '0');
const grouped = (number: number, places = 0) =>
  number.toFixed(places).replace(/\d(?=(\d{3})+(\.|$))/g, (digit) => `${digit},`);
const plain = (text: string): Value => ({ html: text, expected: text });
const inRange = ({ random }: Skin, [low, high]: string[]) =>
  Number(low) + Math.round((random.below(1001) / 1000) ** 2 * (Number(high) - Number(low)));

function text(make: (skin: Skin, args: string[]) => string): Maker {
  return {
    is: 'Text',
    make(skin, args, form) {
      const expected = make(skin, args);
      return { html: form([expected, expected, expected, link(expected)]), expected };
    },
  };
}

function texts(make: (skin: Skin, args: string[]) => string[]): Maker {
  return {
    is: 'Text',
    list: true,
    make(skin, args) {
      const expected = make(skin, args);
      const html = {
        links: expected.map((one) => link(one)).join(', '),
        chips: expected.map((one) => skin.el('a', 'badge', one, `href="/t/${slugOf(one)}"`)).join(' '),
        bullets: skin.el('ul', 'list', each('li', expected)),
      }[skin.listStyle];
      return { html: html ?? expected.join(', '), expected };
    },
  };
}

const int: Maker['make'] = (skin, args, form) => {
  const expected = inRange(skin, args);
  const html = Number(args[0]) > 999 ? `${expected}` : form([grouped(expected), grouped(expected), `${expected}`]);
  return { html, expected, worded: args[2] && `${form([html, `<b>${html}</b>`])} ${args[2]}` };
};

const money: Maker['make'] = (skin, args, form) => {
  const whole = inRange(skin, args);
  const places = Number(args[0]) < 50 ? form([2, 2, 0]) : 0;
  const expected = whole > 9999 ? whole - (whole % 250) : (whole * 100 + (places && skin.random.below(100))) / 100;
  const [bare, sign] = [grouped(expected, places), skin.currency];
  const last = skin.lang === 'en' ? `${bare} ${sign.trim()}` : `<span>${sign}</span>${bare}`;
  return { html: form([sign + bare, sign + bare, `<b>${sign}${bare}</b>`, last]), expected, bare, unit: sign.trim() };
};

const date: Maker['make'] = ({ random, lang }, _, form) => {
  const [year, month, day] = [between(random, 2019, 2026), between(random, 1, 12), between(random, 1, 28)];
  const [expected, name = ''] = [`${year}-${pad(month)}-${pad(day)}`, MONTHS[month - 1]];
  const [short, weekday] = [name.slice(0, 3), new Date(expected).toUTCString().slice(0, 3)];
  const local = { 'en-US': `${month}/${day}/${year}`, 'en-GB': `${pad(day)}/${pad(month)}/${year}` }[lang] ?? expected;
  const worded = [`${day} ${name} ${year}`, `${short} ${day}, ${year}`, `${name} ${day}, ${year}`];
  const rare = [`${weekday} ${day} ${short} ${year}`, `${pad(day)}-${short}-${year}`];
  const html = form([expected, local, local, ...worded, ...rare]);
  return { html: form([html, html, `<time datetime="${expected}">${html}</time>`]), expected };
};

const time: Maker['make'] = ({ random }, _, form) => {
  const [hour, minute] = [between(random, 8, 22), pad(random.below(4) * 15)];
  const [expected, twelve, half] = [`${pad(hour)}:${minute}`, `${hour % 12 || 12}:${minute}`, hour < 12 ? 'am' : 'pm'];
  return { html: form([expected, twelve + half, `${twelve} ${half.toUpperCase()}`]), expected };
};

const duration: Maker['make'] = (skin, args, form) => {
  const total = inRange(skin, args);
  const [hours, rest] = [Math.floor(total / 60), total % 60];
  const sums = [`${hours}h ${rest}m`, `${hours} hr ${rest} min`].map((sum) => (hours ? sum : `${rest} min`));
  return { html: form([`${total} min`, `${total} minutes`, ...sums]), expected: total, bare: `${total}`, unit: 'min' };
};

function measured(expected: number, unit: string, gap: string, places = 0): Value {
  const bare = grouped(expected, places);
  return { html: bare + gap + unit, expected, bare, unit };
}

const rating: Maker['make'] = ({ random }, _, form) => {
  const score = between(random, 20, 50) / 10;
  const [shown, whole] = [score.toFixed(1), Math.round(score)];
  const stars = { html: '★'.repeat(whole).padEnd(5, '☆'), expected: whole };
  const forms = [`${shown}/5`, `${shown} out of 5`, `<b>${shown}</b> / 5`].map((html) => ({ html, expected: score }));
  return form([stars, ...forms]);
};

const phone: Maker['make'] = ({ random, lang }, _, form) => {
  const [last, area] = [pad(random.below(100)), random.pick(['617', '212', '415', '312'])];
  const us = form([`(${area}) 555-01${last}`, `${area}-555-01${last}`, `+1 ${area} 555 01${last}`]);
  const uk = `${lang === 'en' ? '+44 ' : '0'}20 7946 0${area[0]}${last}`;
  const [html, expected] = lang === 'en-US' ? [us, `+1${area}55501${last}`] : [uk, `+442079460${area[0]}${last}`];
  return { html: form([html, html, link(html, `tel:${expected}`)]), expected };
};

const email: Maker['make'] = ({ random }, _, form) => {
  const expected = `${person(random).replace(' ', '.')}@${coined(random)}.example`.toLowerCase();
  return { html: form([expected, link(expected, `mailto:${expected}`)]), expected };
};

const address: Maker['make'] = ({ random, lang }, _, form) => {
  const expected = `${between(random, 1, 240)} ${coined(random)} ${random.pick(['Street', 'Road', 'Avenue', 'Lane'])}`;
  const rest = filled(random, lang === 'en-US' ? '@, MA 02###' : '@, LS# #AB');
  return { html: expected + form([', ', ', ', '<br>']) + rest, expected };
};

const url: Maker['make'] = ({ random }, _, form) => {
  const host = `www.${slugOf(coined(random))}.example`;
  const expected = `https://${host}/`;
  return { html: form([link(host, expected), link(expected, expected), link('Visit site', expected)]), expected };
};

const flag: Maker['make'] = ({ random }, _, form) => {
  const expected = random.chance(0.6);
  return { html: form(['Yes No', 'Yes No', 'yes no', '✓ ✗']).split(' ')[expected ? 0 : 1] ?? '', expected };
};

export const memberOf = (words: string) => slugOf(words).replaceAll('-', '_').toUpperCase();

const member: Maker['make'] = ({ random, el }, args, form) => {
  const words = random.pick(args);
  return { html: form([words, words, el('span', 'badge', words)]), expected: memberOf(words) };
};

/** The address of a thing's own page, which a layout puts on its title, its picture or a "Read more". */
const ownPage: Maker['make'] = ({ random, origin }, _, form) => {
  const path = form(['/view/', '/details?id=', '/p/']) + between(random, 1000, 999999);
  return { html: form([path, path, origin + path]), expected: origin + path };
};

const image: Maker['make'] = ({ random, origin }, _, form) => {
  const path = `${form(['/media/', '/uploads/2024/', '/i/'])}${between(random, 1000, 999999)}.jpg`;
  return {
    html: `<img src="${path}" alt="${form(['', '{name}', '{name}', 'Photo of {name}', 'Image'])}"${form(['', ' width="240" height="160"'])}>`,
    expected: origin + path,
  };
};

export const MAKERS: Record<string, Maker> = {
  text: text(({ random }, args) => filled(random, random.pick(args))),
  person: text(({ random }) => person(random)),
  firm: text(({ random }) => firm(random)),
  town: text(({ random }) => town(random)),
  slug: text(({ random }) => slugOf(filled(random, random.pick(['@', '@-~', '@-cli'])))),
  prose: { is: 'Text', make: ({ random }) => plain(prose(random, 2)) },
  tags: texts(({ random }, args) => some(random, args, 1, 4)),
  people: texts(({ random }) => times(between(random, 1, 4), () => person(random))),
  int: { is: 'Int', make: int },
  number: {
    is: 'Number',
    make: (skin, args) => measured((inRange(skin, args) * 10 + skin.random.below(10)) / 10, '', '', 1),
  },
  percent: { is: 'Percent', make: ({ random }) => measured(between(random, 5, 600) / 10, '%', '', 1) },
  length: {
    is: 'Length',
    part: 'value',
    make: (skin, args, form) => measured(inRange(skin, args), args[2] ?? 'm', form([' ', ' ', ''])),
  },
  money: { is: 'Money', part: 'amount', make: money },
  date: { is: 'Date', make: date },
  time: { is: 'Moment', part: 'time', make: time },
  duration: { is: 'Duration', part: 'value', make: duration },
  rating: { is: 'Rating', part: 'value', make: rating },
  phone: { is: 'Phone', make: phone },
  email: { is: 'Email', make: email },
  address: { is: 'Address', part: 'street', make: address },
  url: { is: 'Url', make: url },
  flag: { is: 'Boolean', make: flag },
  enum: { is: 'Text', make: member },
  link: { is: 'Url', make: ownPage },
  image: { is: 'Image', part: 'url', make: image },
};
