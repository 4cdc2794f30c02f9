import { describe, expect, it } from 'vitest';
import { semoleWith } from '../support/semole.js';
import { selfTeach, teach } from './teach.js';

const NAMES = ['Harbour Otter', 'Grey Heron', 'Little Curlew', 'Marsh Teal', 'Crested Grebe', 'Sea Wren', 'Red Knot'];
const BUILDERS = ['Quay Works', 'Ann Lee', 'Reed & Sons', 'North Slip', 'Bo Chen', 'Tide Yard', 'Mill Dock'];
const BOAT = {
  name: { is: 'Text', heading: true },
  price: 'Money',
  builder: 'Text',
  berths: 'Int',
  tags: { is: 'Text', list: true },
};

const site = (title: string, main: string, lang = 'en') =>
  `<!doctype html><html lang="${lang}"><head><title>${title} | Yard</title></head><body>
   <header><nav><a href="/">Yard</a> <a href="/boats">Boats</a></nav></header><main>${main}</main>
   <footer>Phone: 020 7946 0000</footer></body></html>`;
const rowsOf = (rows: object) =>
  Object.entries(rows).flatMap(([label, value]) => (value ? `<tr><th>${label}</th><td>${value}</td></tr>` : []));

function boat(at: number, { rows = {}, price = `£${900 + at * 25}`, more = '', heading = NAMES[at] } = {}) {
  const table = rowsOf({ Builder: BUILDERS[at], Berths: at + 2, Hull: `Type ${at}`, ...rows }).join('');
  return site(
    `${heading}`,
    `<div class="boat"><h1>${heading}</h1><p class="price">${price}</p><table class="facts">${table}</table>${more}</div>`,
  );
}
const boats = (options: (at: number) => object = () => ({})) => [0, 1, 2, 3, 4].map((at) => boat(at, options(at)));
const tagged = (label: string, ...tags: string[]) =>
  `<p class="meta">${label}: ${tags.map((tag) => `<a href="/t/${tag}">${tag}</a>`).join(', ')}</p>`;

describe('a site that teaches itself', () => {
  const plain = selfTeach(BOAT, boats());

  it('reads another page from a few of its elements', () => {
    expect(plain.read(boat(5))).toEqual({
      name: 'Sea Wren',
      price: { amount: 1025, currency: 'GBP' },
      builder: 'Tide Yard',
      berths: 7,
      tags: null,
    });
    expect(plain.needed(boat(5))).toBe('excerpt');
    for (const value of [...NAMES, ...BUILDERS]) expect(JSON.stringify(plain.template)).not.toContain(value);
  });

  it('gives null for a missing or empty row, and not its neighbour', () => {
    expect(plain.read(boat(5, { rows: { Builder: '' } }))).toMatchObject({ builder: null, berths: 7 });
    expect(plain.needed(boat(5, { rows: { Builder: '' } }))).toBe('excerpt');
    expect(plain.read(boat(5, { rows: { Builder: ' ' } }))).toMatchObject({ builder: null, berths: 7 });
  });

  it('finds a field that none of its pages had', () => {
    expect(plain.read(boat(5, { more: tagged('Tags', 'wood', 'sail') })).tags).toEqual(['wood', 'sail']);
  });

  it('takes the price that stands, and not one that is struck out, hidden or commented out', () => {
    const amountOf = (options: object) => plain.read(boat(5, options)).price?.amount;
    expect(amountOf({ price: '<del>£1,200</del> <ins>£999</ins>' })).toBe(999);
    expect(amountOf({ price: '<span hidden>£1</span>£999' })).toBe(999);
    expect(
      plain.read(boat(5).replace('<main>', '<main><!-- <div class="boat"><p class="price">£1</p></div> -->')),
    ).toEqual(plain.read(boat(5)));
    expect(plain.needed(boat(5, { price: 'Save £50' }))).toBe('layout');
  });

  it('survives a redesign', () => {
    const redesigned = site(
      'Sea Wren',
      '<article><h1>Sea Wren</h1><dl><dt>Price</dt><dd>£1,025</dd><dt>Builder</dt><dd>Tide Yard</dd><dt>Berths</dt><dd>7</dd></dl></article>',
    );
    expect(plain.read(redesigned)).toEqual(plain.read(boat(5)));
    expect(plain.needed(redesigned)).toBe('layout');
  });

  it('reads no record from an error page in the same frame', () => {
    expect(plain.read(site('Page not found', '<div class="boat"><h1>Page not found</h1></div>'))).toBeNull();
  });

  it('does not take furniture for a value, even after a redesign', () => {
    const claim = '<p class="builder"><a href="/claim">I am the builder</a></p><img src="/badge.png" alt="Photo">';
    const options = { rows: { Builder: '' }, more: claim };
    const fields = { ...BOAT, phone: 'Phone', photo: 'Image' };
    const { read } = selfTeach(
      fields,
      boats(() => options),
    );
    expect(read(boat(5, options))).toMatchObject({ name: 'Sea Wren', builder: null, phone: null, photo: null });
    const redesigned = site('Sea Wren', `<h1>Sea Wren</h1><p>Berths: 7</p>${claim}`);
    expect(read(redesigned)).toMatchObject({ berths: 7, builder: null, phone: null, photo: null });
  });

  it('keeps a labelled value that never changes, and says so', () => {
    const options = { rows: { Availability: 'In stock' } };
    const { read, warnings } = selfTeach(
      { ...BOAT, availability: 'Text' },
      boats(() => options),
    );
    expect(read(boat(5, { rows: { Availability: 'Sold' } })).availability).toBe('Sold');
    expect(warnings).toEqual(['"availability" is "In stock" on every page.']);
  });

  it('keeps a value that nearly every page has, where one has another', () => {
    const sold = (at: number, broker: string) =>
      boat(at % 7, { heading: `Boat ${at}`, more: `<p><a class="broker" href="/b">${broker}</a></p>` });
    const pages = Array.from({ length: 10 }, (_, at) => sold(at, at === 4 ? 'Reed Marine' : 'Quay Sales'));
    expect(selfTeach({ ...BOAT, broker: 'Text' }, pages).read(sold(11, 'Quay Sales')).broker).toBe('Quay Sales');
  });

  it('leaves out the words that the site adds to every name', () => {
    const { read } = selfTeach(
      BOAT,
      boats((at) => ({ heading: `Vessel: ${NAMES[at]}` })),
    );
    expect(read(boat(5, { heading: 'Vessel: Sea Wren' })).name).toBe('Sea Wren');
  });

  it('learns a list that few pages have, from single items', () => {
    const { read, needed } = selfTeach(
      BOAT,
      boats((at) => ({ more: at < 2 ? tagged('Tag', ['wood', 'steel'][at]) : '' })),
    );
    const page = boat(5, { more: tagged('Tags', 'open', 'two masts') });
    expect(read(page).tags).toEqual(['open', 'two masts']);
    expect([needed(page), needed(boat(6)), read(boat(6)).tags]).toEqual(['excerpt', 'excerpt', null]);
  });

  it('leaves out pages of another kind', () => {
    const cards = NAMES.map(
      (name, at) => `<li><a href="/${at}">${name}</a><span class="cost">£${at + 1}00</span></li>`,
    );
    const others = ['For sale', 'Sold'].map((title) => site(title, `<h1>${title}</h1><ul>${cards.join('')}</ul>`));
    const { template, warnings } = selfTeach(BOAT, [others[0], ...boats(), others[1]]);
    expect(template).toEqual(plain.template);
    expect(warnings).toEqual(['2 of the 7 pages are not like the others, and were left out.']);
  });

  it('reads a nested record at its slots, and leaves a list of records to the reader', () => {
    const trips = (at: number) =>
      `<h2>Trips</h2><table><tr><th>Port</th><th>Fare</th></tr>${['Rye', 'Deal', 'Hythe'].map((port, row) => `<tr><td>${port}</td><td>£${at + row + 5}</td></tr>`).join('')}</table>`;
    const fields = {
      name: BOAT.name,
      facts: { fields: { builder: 'Text', berths: 'Int' } },
      trips: { list: true, fields: { port: 'Text', fare: 'Money' } },
    };
    const { read, template } = selfTeach(
      fields,
      boats((at) => ({ more: trips(at) })),
    );
    expect(Object.keys(template.fields)).toEqual(['name', 'facts.builder', 'facts.berths']);
    expect(read(boat(5, { more: trips(5) }))).toMatchObject({
      facts: { builder: 'Tide Yard', berths: 7 },
      trips: [{ port: 'Rye', fare: { amount: 10 } }, { port: 'Deal' }, { port: 'Hythe' }],
    });
  });

  it('reads what a page states only for programs', () => {
    const stating = (at: number) =>
      boat(at, { price: '' }).replace(
        '</head>',
        `<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name: NAMES[at], offers: { price: `${at}1.50`, priceCurrency: 'EUR' } })}</script></head>`,
      );
    const { read, needed } = selfTeach(
      { ...BOAT, price: { is: 'Money', schemaOrg: 'offers' } },
      [1, 2, 3].map(stating),
    );
    expect([read(stating(5)).price, needed(stating(5))]).toEqual([{ amount: 51.5, currency: 'EUR' }, 'excerpt']);
  });

  it('reads a date in the order that the rest of its page shows', () => {
    const dated = (at: number, date: string) =>
      boat(at, { rows: { Launched: date } }).replace('<footer>', '<footer><p>Updated 25/12/2023</p>');
    const pages = [0, 1, 2].map((at) => dated(at, `2${at}/03/2020`));
    expect(selfTeach({ ...BOAT, launched: 'Date' }, pages).read(dated(5, '04/03/2021')).launched).toBe('2021-03-04');
  });

  it('teaches the fields that no example gives, from pages without values', () => {
    const [first, ...others] = boats();
    const { read, needed, template } = teach(BOAT, [first, { builder: BUILDERS[0] }], ...others.map((page) => [page]));
    expect(template.fields.builder).toHaveProperty('clues');
    expect([read(boat(5)), needed(boat(5))]).toEqual([plain.read(boat(5)), 'excerpt']);
  });

  it('learns pages that list many records', () => {
    const list = (from: number) =>
      site(
        'Boats',
        `<h1>Boats</h1><ul>${NAMES.slice(from, from + 5)
          .map((name, at) => `<li class="card"><h2>${name}</h2><p class="price">£${from + at + 1}00</p></li>`)
          .join('')}</ul>`,
      );
    const { read, needed } = selfTeach({ name: BOAT.name, price: 'Money' }, [list(0)], { list: true });
    expect(read(list(2)).map(({ name, price }) => [name, price.amount])).toEqual(
      NAMES.slice(2).map((name, at) => [name, (at + 3) * 100]),
    );
    expect(needed(list(2))).toBe('excerpt');
  });

  it.each([
    [[boat(0)], /One page cannot teach itself/],
    [[boat(0), boat(0)], /These pages are all the same/],
    [['<p>a</p>', '', '<p>b</p>'], /None of the 3 pages gives a record.*does not fit the type Thing/],
  ])('says why pages teach nothing (%#)', (pages, message) => {
    expect(() => selfTeach(BOAT, pages)).toThrow(message);
  });
});

describe('a template that was taught by values', () => {
  const { read, needed } = teach(BOAT, [
    boat(0, { more: tagged('Tags', 'wood', 'sail') }),
    { name: NAMES[0], price: '£900', builder: BUILDERS[0], berths: '2', tags: ['wood', 'sail'] },
  ]);

  it('is read from the markup while its clues agree', () => {
    const page = boat(5, { more: tagged('Tags', 'steel', 'motor', 'open') });
    expect(read(page)).toMatchObject({ name: 'Sea Wren', builder: 'Tide Yard', tags: ['steel', 'motor', 'open'] });
    expect(needed(page)).toBe('excerpt');
  });

  it('is read in full when a row is missing', () => {
    const page = boat(5, { rows: { Builder: '' }, more: tagged('Tags', 'steel') });
    expect([read(page).builder, needed(page)]).toEqual([null, 'layout']);
  });
});

describe('through the library', () => {
  const type = { type: 'Boat', fields: BOAT };

  it('learns the same a second time, though each job brings its own copy of the type', async () => {
    const semole = await semoleWith({});
    const pages = boats((at) => ({ rows: { Builder: '' }, more: `<p class="builder">${BUILDERS[at]}</p>` }));
    const learn = () =>
      semole.learn(
        type,
        pages.map((page) => ({ page })),
      );
    const first = await learn();
    expect(first.fields.builder).toHaveProperty('slot.css');
    expect(await learn()).toEqual(first);
  });

  it('gives a template that is plain data, and that a selector beside a slot overrules', async () => {
    const semole = await semoleWith({});
    const learned = await semole.learn(
      type,
      boats().map((page) => ({ page })),
    );
    const { data, evidence } = await semole.extract(type, boat(5), { site: JSON.parse(JSON.stringify(learned)) });
    expect(data.builder).toBe('Tide Yard');
    expect(evidence).toContainEqual(expect.objectContaining({ path: 'builder', label: 'Builder', text: 'Tide Yard' }));
    learned.fields.builder.css = 'tr:last-child td';
    expect((await semole.extract(type, boat(5), { site: learned })).data.builder).toBe('Type 5');
    for (const [slot, message] of [
      [{ css: 'p[' }, /builder\.slot\.css/],
      [{ css: 'p', part: '(' }, /builder\.slot\.part/],
      [{ label: 'Builder' }, /A slot needs "css"/],
    ])
      await expect(semole.extract(type, boat(5), { site: { fields: { builder: { slot } } } })).rejects.toThrow(message);
  });
});
