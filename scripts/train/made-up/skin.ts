// One made-up site's habits of markup: how it names its classes, and how it makes things look.
import type { Random } from '../random.js';
import { coined, filled, slugOf } from './words.js';

export type Skin = ReturnType<typeof skinOf>;

/** For each role: its CSS, its utility classes, and the other names that sites give it. */
const ROLES: Record<string, [css: string, utility: string, names: string]> = {
  title: ['font-size:19px;font-weight:700', 'text-lg font-semibold', 'name heading headline'],
  headline: ['font-size:30px;font-weight:700', 'text-3xl font-bold', 'title page-title name'],
  label: ['font-weight:700', 'font-medium text-gray-500', 'key term caption'],
  value: ['', 'text-gray-900', 'data val text'],
  meta: ['font-size:13px;color:#777', 'text-sm text-muted', 'info byline details'],
  item: ['padding:8px', 'rounded border p-4', 'card result entry teaser'],
  row: ['display:flex;gap:16px', 'flex gap-4', 'line columns'],
  cell: ['flex:1', 'flex-1 px-2', 'col column'],
  grid: ['display:grid;grid-template-columns:repeat(3,1fr)', 'grid grid-cols-3', 'tiles cards'],
  badge: ['font-size:12px;margin-right:6px', 'rounded-full px-2 text-xs', 'tag chip pill'],
  sidebar: ['width:260px', 'w-64', 'side rail secondary'],
};

export function skinOf(random: Random) {
  const naming = random.pick(['none', 'plain', 'plain', 'bem', 'utility', 'hashed']);
  const block = random.pick(['listing', 'record', 'view', 'c-panel']);
  const isInline = random.chance(naming === 'none' ? 0.7 : 0.1);
  const classes = new Map<string, string>();
  function classOf(role: string): string {
    const [, utility = random.pick(['mt-2', 'mb-4', 'py-1 px-2', 'w-full']), names] = ROLES[role] ?? [];
    const word = random.pick([role, ...(names?.split(' ') ?? [])]);
    const hash = `s-${filled(random, '^#^^#').toLowerCase()}`;
    const fresh = { plain: word, bem: `${block}__${word}`, utility, hashed: hash }[naming] ?? '';
    if (!classes.has(role)) classes.set(role, fresh);
    return classes.get(role) ?? '';
  }
  const name = filled(random, random.pick(['@', '@ Online', 'The @ Register', '@ Hub', '@ Finder', 'My@']));
  const lang = random.pick(['en-US', 'en-GB', 'en']);
  return {
    random,
    name,
    lang,
    origin: `https://www.${slugOf(coined(random))}.example`,
    currency: random.pick(lang === 'en' ? ['€', '$', 'EUR ', 'CHF '] : [lang === 'en-US' ? '$' : '£']),
    /** A value's class is its field's name. */
    namesFields: ['plain', 'bem'].includes(naming) && random.chance(0.4),
    colon: random.pick([':', ':', '']),
    labelTag: random.pick(['b', 'strong', 'span', 'span', 'span', 'label', 'em', '']),
    listStyle: random.pick(['commas', 'links', 'chips', 'bullets']),
    /** An element with a role. With no tag, only its content. */
    el(tag: string, role: string, inner: string | string[], more = ''): string {
      const [names, css] = [role && classOf(role), isInline && ROLES[role]?.[0]];
      const attributes = `${names ? ` class="${names}"` : ''}${css ? ` style="${css}"` : ''}${more && ` ${more}`}`;
      const content = [inner].flat().join('\n');
      return tag ? `<${tag}${attributes}>${content}</${tag}>` : content;
    },
    /** The rules for the classes that were used so far. */
    sheet: () =>
      [...classes]
        .filter(([role, names]) => names && ROLES[role])
        .map(([role, names]) => `.${names.replaceAll(' ', '.')}{${ROLES[role]?.[0]}}`)
        .join(''),
    /** The markup in this share of calls, and otherwise nothing. */
    maybe: (share: number, html: string) => (random.chance(share) ? html : ''),
  };
}

export const link = (text: string, href = `/${slugOf(text)}`) => `<a href="${href}">${text}</a>`;
export const each = (tag: string, items: string[]) => items.map((item) => `<${tag}>${item}</${tag}>`).join('');
export const chunks = <T>(items: T[], size: number) =>
  items.flatMap((_, at) => (at % size ? [] : [items.slice(at, at + size)]));
