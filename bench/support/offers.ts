// Made-up products, titled as two shops would: with other words, another order, and model numbers spelled otherwise.

const KINDS = ['Kettle', 'Desk Lamp', 'Router', 'Drill', 'Monitor', 'Backpack', 'Blender', 'Headphones', 'Heater'];
const EXTRAS = [
  'Compact',
  'Cordless',
  'Deluxe',
  'Portable',
  'Digital',
  'Stainless Steel',
  'with Stand',
  'Home Edition',
];
const COLOURS = ['Black', 'White', 'Silver', 'Red', 'Blue'];
const SYLLABLES = 'ka lo mi ter van sol dra pex nor qui bel tas ru gen fi zo'.split(' ');

/** Each shop lists four of `count` products in five. A family's members differ only in their model number and size. */
export function offers(count: number, seed = 1) {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const maybe = (text: string, chance = 0.5) => (random() < chance ? text : '');
  const word = () => pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES);
  const brands = Array.from({ length: 40 }, word);
  const shops = [[], []];
  let family: Record<string, string>;
  for (let id = 0; id < count; id++) {
    if (id % 4 === 0) family = { brand: pick(brands), line: word(), kind: pick(KINDS), series: word().slice(0, 3) };
    const { brand, line, kind, series } = family;
    const [model, pack, price] = [100 + Math.floor(random() * 9000), 1 + (id % 4), 10 + random() * 200];
    const [colour, code] = [pick(COLOURS), String(10_000 + id * 7)];
    const titles = [
      [brand, line, maybe(pick(EXTRAS)), kind, `${series}-${model}`, maybe(colour), `(${pack} pack)`],
      [
        maybe(brand, 0.8),
        maybe(code, 0.3),
        kind,
        line,
        maybe(pick(EXTRAS)),
        `${pack}-pack`,
        maybe(series + model, 0.7),
      ],
    ];
    for (const [shop, title] of titles.entries()) {
      const amount = Math.round(price * (0.9 + random() / 5));
      const offer = { name: title.filter(Boolean).join(' '), price: { amount, currency: 'EUR' } };
      if (random() < 0.8) shops[shop].push({ id, offer });
    }
  }
  return shops as { id: number; offer: { name: string; price: { amount: number; currency: string } } }[][];
}
