import type { Page } from '../page/page.js';

/** Country domains that are sold for their letters, and say nothing of a country. */
const STATELESS = new Set([
  'AI',
  'AM',
  'CC',
  'CO',
  'EU',
  'FM',
  'GG',
  'IO',
  'LA',
  'LY',
  'ME',
  'NU',
  'SH',
  'TO',
  'TV',
  'WS',
]);

/** Forms that can be read in one way only. */
const SIGNS = {
  decimalComma:
    /\d\.\d{3},\d|(?<![\d,])\d+,\d\d(?![\d,])\s?(?:\p{Sc}|kr|zł|Kč|EUR|%|k?g\b|c?m\b)|\p{Sc}\s?\d+,\d\d(?![\d,])/gu,
  decimalPoint:
    /\d,\d{3}\.\d|(?<![\d.])\d+\.\d\d(?![\d.])\s?(?:\p{Sc}|kr|EUR|%|k?g\b|c?m\b)|\p{Sc}\s?\d+\.\d\d(?![\d.])/gu,
  dayFirst: /(?<![\d/.-])(?:1[3-9]|2\d|3[01])([/.-])(?:0?[1-9]|1[0-2])\1(?:\d\d){1,2}(?![\d/-])/g,
  monthFirst: /(?<![\d/.-])(?:0?[1-9]|1[0-2])([/.-])(?:1[3-9]|2\d|3[01])\1(?:\d\d){1,2}(?![\d/-])/g,
};

/**
 * How the page's readers read numbers and dates: by the template's locale, else the page's language, the values that
 * can be read in one way only, the country domain, then `en-US`. The country is given only where one of these names it.
 */
export function localeOf(page: Page, given?: string): { locale: string; country?: string } {
  const [template, own] = [parseTag(given), parseTag(page.lang)];
  const domain = countryDomain(page.url);
  const country = template?.region ?? domain ?? own?.region;
  const stated = template ?? own;
  // English alone leaves the order of a date open.
  if (stated && (stated.region || stated.language !== 'en')) return { locale: stated.baseName, country };
  if (template) return { locale: template.baseName, country };
  return { locale: inferred(page, own?.language, domain), country };
}

function inferred(page: Page, language: string | undefined, domain: string | undefined): string {
  const text = page.boxes.reduce((all, box) => (/\d[,./-]\d/.test(box.text) ? `${all}\n${box.text}` : all), '');
  const count = (sign: RegExp) => text.match(sign)?.length ?? 0;
  const comma = language ? 0 : count(SIGNS.decimalComma) - count(SIGNS.decimalPoint);
  const dayFirst = count(SIGNS.dayFirst) - count(SIGNS.monthFirst);
  const local = domain && `${language ?? new Intl.Locale(`und-${domain}`).maximize().language}-${domain}`;
  const localComma = local !== undefined && (1.5).toLocaleString(local).includes(',');
  if (comma > 0) return local && localComma ? local : 'de';
  if (dayFirst < 0) return 'en-US';
  if (local && domain !== 'US' && !(localComma && (comma < 0 || language))) return local;
  return dayFirst > 0 || (local && domain !== 'US') ? 'en-GB' : 'en-US';
}

function parseTag(tag: string | undefined): Intl.Locale | undefined {
  const [, language, region] = /^\s*([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}))?(?![a-z])/i.exec(tag ?? '') ?? [];
  if (!language || language.toLowerCase() === 'und') return undefined;
  return new Intl.Locale(language, { region: region?.toUpperCase().replace('UK', 'GB') });
}

function countryDomain(url: string | undefined): string | undefined {
  const ending =
    url && URL.canParse(url) ? /\.([a-z]{2})\.?$/.exec(new URL(url).hostname)?.[1]?.toUpperCase() : undefined;
  return ending === 'UK' ? 'GB' : ending && !STATELESS.has(ending) ? ending : undefined;
}
