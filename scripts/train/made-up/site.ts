// The frame of a made-up site. Markup is written with roles, as in div('temp|temperature +huge', …): names that an
// author might choose, then looks. `page` turns these into the class names and styles of one site.
import type { Random } from '../random.js';

export type Part = string | false | null | undefined | Part[];

const joined = (part: Part): string => (Array.isArray(part) ? part.map(joined).join('') : part || '');
export function tag(name: string, role: string, ...parts: Part[]): string {
  const inner = joined(parts);
  return inner || /^t[dh]/.test(name) ? `<${name} {${role}}>${inner}</${name.split(' ')[0]}>\n` : '';
}
export const div = (role: string, ...parts: Part[]) => tag('div', role, parts);
export const span = (role: string, ...parts: Part[]) => tag('span', role, parts);
export const link = (...parts: Part[]) => tag(`a href="/p/${joined(parts).length}"`, '', parts);
export const list = (role: string, items: Part[]) => tag('ul', role, ...items.map((item) => tag('li', 'item', item)));
export const cells = (name: string, row: Part[]) => tag('tr', '', ...row.map((cell) => tag(name, '', cell)));
export const table = (role: string, head: Part[] | false, rows: Part[][]) =>
  tag('table', role, head && tag('thead', '', cells('th', head)), ...rows.map((row) => cells('td', row)));
export const icon = (name: string, attribute = '') => `<i class="icon icon-${name}" ${attribute}></i>`;
export const times = <T>(count: number, make: (at: number) => T) => Array.from({ length: count }, (_, at) => make(at));
export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
const pad = (number: number) => String(Math.floor(number)).padStart(2, '0');
export const hhmm = (minutes: number) => `${pad(((minutes + 1440) / 60) % 24)}:${pad((minutes + 1440) % 60)}`;

export const LANGUAGES = 'en de fr es it nl pt pl sv ru ja zh'.split(' ');

/** An entry gives each of `LANGUAGES` in turn, parted by `;`, with its choices parted by `|`. A page keeps to one. */
export function glossary<Key extends string>(entries: Record<Key, string>, lang: string, random: Random) {
  const all = (key: Key) => (entries[key].split(';')[LANGUAGES.indexOf(lang)] ?? '').trim().split(/\s*\|\s*/);
  const chosen = (Object.keys(entries) as Key[]).map((key) => [key, random.pick(all(key))]);
  return { all, say: Object.fromEntries(chosen) as Record<Key, string> };
}

const formats = new Map<string, Intl.DateTimeFormat>();
function formatOf(locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = locale + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
  formats.set(key, format);
  return format;
}

/** A page's today, and how it prints days (counted from today) and times (in minutes from midnight). */
export function calendar(random: Random, locale: string, minute: number) {
  const today = Date.UTC(2024, 0, 1 + random.below(900));
  const dateOf = (day: number) => new Date(today + day * 86_400_000);
  const twelve = /^en-(US|CA|AU)/.test(locale) && random.chance(0.8) && random.pick([' AM', ' am', 'am', 'AM']);
  const mark = locale.startsWith('fr') && random.chance(0.5) ? 'h' : ':';
  const date = (day: number, form: Intl.DateTimeFormatOptions) => capital(formatOf(locale, form).format(dateOf(day)));
  function clock(minutes: number): string {
    const [hour = 0, rest = 0] = hhmm(minutes).split(':').map(Number);
    if (!twelve) return hhmm(minutes).replace(':', mark);
    return `${hour % 12 || 12}:${pad(rest)}${hour < 12 ? twelve : twelve.replace('A', 'P').replace('a', 'p')}`;
  }
  return { date, clock, dateOf, minute, now: `${dateOf(0).toISOString().slice(0, 11)}${hhmm(minute)}:00Z` };
}

const LOOKS: Record<string, [css: string, utility: string]> = {
  row: ['display:flex;gap:12px', 'flex gap-3'],
  grid: ['display:grid;grid-template-columns:1fr 1fr 1fr', 'grid grid-cols-3'],
  half: ['width:48%', 'w-1/2'],
  main: ['width:70%', 'w-2/3'],
  huge: ['font-size:SIZEpx', 'text-6xl'],
  large: ['font-size:24px', 'text-2xl'],
  bold: ['font-weight:700', 'font-bold'],
  small: ['font-size:13px;color:#777', 'text-sm text-gray-500'],
};

function dressed(random: Random, html: string): { body: string; css: string } {
  const naming = random.pick('plain plain plain block module hashed hashed test utility utility none'.split(' '));
  const styling = naming === 'none' ? 'inline' : random.pick(['sheet', 'sheet', 'inline', 'unseen', 'unseen']);
  const [prefix, size] = [random.pick(['c-', 'ui-', 'widget__', 'card__']), String(36 + random.below(60))];
  const [known, rules] = [new Map<string, string>(), [] as string[]];
  function attributes(role: string): string {
    const [names = '', ...looks] = role.split(/ ?\+/);
    const [name, hash] = [random.pick(names.split('|')), (50_000 + random.below(2 ** 30)).toString(36)];
    const css = looks.map((look) => LOOKS[look]?.[0].replace('SIZE', size)).join(';');
    if (naming === 'utility') return ` class="${looks.map((look) => LOOKS[look]?.[1]).join(' ') || 'relative'}"`;
    const forms: Record<string, string> = { plain: name, block: prefix + name, module: `${name}_${hash}` };
    const own = (name && forms[naming]) || `s${hash}`;
    if (css && styling === 'sheet') rules.push(`.${own}{${css}}`);
    const style = css && styling === 'inline' ? ` style="${css}"` : '';
    const test = naming === 'test' && name ? ` data-testid="${name}"` : '';
    return naming === 'none' || !role ? style : ` class="${own}"${test}${style}`;
  }
  const body = html.replace(/ \{(.*?)\}/g, (_, role: string) => {
    if (!known.has(role)) known.set(role, attributes(role));
    return known.get(role) ?? '';
  });
  return { body: random.chance(0.3) ? body.replace(/>\n/g, '>') : body, css: rules.join('') };
}

const FRAME = {
  legal: `About us|Contact|Privacy policy|Terms of use|Careers|Help; Impressum|Datenschutz|Kontakt; Mentions légales|Aide;
    Aviso legal|Contacto; Chi siamo|Contatti; Over ons|Privacy; Sobre nós|Ajuda; O nas|Regulamin; Om oss|Kontakt;
    О проекте|Реклама; 会社概要|利用規約; 关于我们|联系我们`,
  advert: `Advertisement|Go ad-free for $1.99 a month|Get the app; Anzeige; Publicité; Publicidad; Pubblicità; Advertentie;
    Publicidade; Reklama; Annons; Реклама; 広告; 广告`,
};

/** `top` goes in the header. `side` goes beside or after `main`. */
type Content = { locale: string; title: string; menu: string[]; top?: Part; main: Part[]; side: Part[] };

export function page(random: Random, { locale, title, menu, top, main, side }: Content): { html: string; url: string } {
  const { all, say } = glossary(FRAME, locale.slice(0, 2), random);
  const brand = random.pick(['Alto', 'Nimbo', 'Zefi', 'Orbi', 'Velo']) + random.pick(['via', 'scope', 'lux', 'nary']);
  const landmarks = random.chance(0.6);
  const area = (name: string, role: string, ...parts: Part[]) => tag(landmarks ? name : 'div', role, parts);
  const links = (role: string, texts: string[]) => list(role, [...texts.map((text) => link(text))]);
  const regions = new Intl.DisplayNames(locale, { type: 'region' });
  const codes = random.shuffled('US GB DE FR ES IT NL PT PL SE JP CN BR CA AU IN MX TR GR CH AT NO EG TH'.split(' '));
  const countries = codes.slice(random.below(6)).map((code) => regions.of(code) ?? code);
  const months = times(12, (at) => formatOf(locale, { month: 'long' }).format(Date.UTC(2024, at)));
  const advert = () => random.chance(0.2) && div('ad|advert|promo +small', say.advert);
  const nav = area('nav', 'nav|menu|navbar', links('nav-list|links +row', random.shuffled(menu)));
  const header = area('header', 'header|site-header|top', div('logo|brand +large', link(brand)), nav, top);
  const columns = [area('main', 'main|content|page-body +main', ...main.map((part) => [part, advert()]))];
  columns[random.chance(0.15) ? 'unshift' : 'push'](area('aside', 'sidebar|rail|secondary', advert(), side));
  const small = [
    links('regions|sitemap +grid', [...countries, ...months]),
    links('legal +row', all('legal')),
    `© 2009-2026 ${brand}`,
  ];
  const middle = div(random.chance(0.6) ? 'layout|wrapper +row' : 'container', columns);
  const { body, css } = dressed(random, header + middle + area('footer', 'footer|bottom +small', small));
  const lang = random.chance(0.9) ? ` lang="${random.pick([locale, locale.slice(0, 2)])}"` : '';
  const named = title + random.pick(['', ` | ${brand}`, ` - ${brand}`]);
  const head = `<meta charset="utf-8"><title>${named}</title><link rel="stylesheet" href="/a.css"><style>${css}</style>`;
  const url = `https://www.${brand.toLowerCase()}.example/${random.below(999_999)}`;
  return { html: `<!doctype html><html${lang}><head>${head}</head><body>${body}</body></html>`, url };
}
