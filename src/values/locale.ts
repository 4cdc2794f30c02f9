import { memo } from '../support/memo.js';
import { conventionsOf, parseLocale } from './conventions.js';
import { allMatches } from './patterns.js';

/** What may tell a page's locale, in order of authority. */
export interface LocaleClues {
  /** The template's `locale`. */
  locale?: string;
  /** The `lang` attribute, else `Content-Language`. */
  lang?: string;
  /** The page's texts. They are read only when the clues above leave the matter open. */
  texts?: Iterable<string>;
  url?: string;
}

/** Country domains that are sold to the whole world. */
const VANITY_DOMAINS = new Set('ac ai am cc co eu fm gg io la ly me nu sh so su to tv ws'.split(' '));
/** Locales that stand for a way of writing, where the language is not known. */
const DAY_FIRST = 'en-001';
const DECIMAL_COMMA = 'en-DE';
const TELLING_VALUE =
  /(?<![\d.,/-])(?:(\d\d?)[/.-](\d\d?)[/.-](?:19|20)\d\d|\d{1,3}(?:[.,]\d{3}){0,4}([.,])\d\d|[1-9]\d{0,2}([.,])\d{3}\4\d{3})(?![.,/-]?\d)/g;
/** Once one way of writing leads by this many values, the rest of the page is not read. */
const CLEAR_LEAD = 8;

/**
 * The locale that decides `4.125` and `09/04/2023`, and the country where something really tells it.
 * Bare `en` settles the decimal point but not the order of a date, which the page's own dates or its domain then do.
 */
export function localeOf({ locale, lang, texts = [], url }: LocaleClues): { locale: string; country?: string } {
  const [ordered, declared] = [tagOf(locale ?? ''), tagOf(lang ?? '')];
  const domain = countryOfDomain(url);
  const country = ordered?.country ?? domain ?? declared?.country;
  const stated = ordered ?? declared;
  if (stated && (ordered || stated.tag !== 'en')) return { locale: stated.tag, country };
  return { locale: inferLocale(texts, domain, stated !== undefined), country };
}

const tagOf = memo((written) => {
  const locale = parseLocale(written);
  if (!locale?.language || locale.language === 'und' || locale.language === 'zxx') return undefined;
  return { tag: locale.baseName, country: /^[A-Z]{2}$/.test(locale.region ?? '') ? locale.region : undefined };
});

function countryOfDomain(url: string | undefined): string | undefined {
  const [, second, top] =
    /^\w+:\/\/[^/?#]*?([^./?#]*)\.([a-z]{2})\.?(?::\d+)?(?:[/?#]|$)/.exec(url?.toLowerCase() ?? '') ?? [];
  if (!top || (VANITY_DOMAINS.has(top) && second !== 'com')) return undefined;
  return top === 'uk' ? 'GB' : top.toUpperCase();
}

function inferLocale(texts: Iterable<string>, domain: string | undefined, english: boolean): string {
  const { comma, dayFirst, isAllDotted } = tally(texts);
  let local = domain ? localeOfCountry(domain) : 'en-US';
  if (english && conventionsOf(local).language !== 'en') local = DAY_FIRST;
  const usual = conventionsOf(local);
  const decimalComma = english ? isAllDotted : comma === 0 ? usual.decimalComma : comma > 0;
  const datesAgree = dayFirst === 0 || dayFirst > 0 === (usual.dateOrder === 'dmy');
  if (decimalComma === usual.decimalComma && datesAgree) return local;
  if (decimalComma) return DECIMAL_COMMA;
  return dayFirst > 0 || (dayFirst === 0 && usual.dateOrder === 'dmy') ? DAY_FIRST : 'en-US';
}

const localeOfCountry = memo((country) => `${new Intl.Locale(`und-${country}`).maximize().language}-${country}`);

/**
 * Values that can be read in one way only: each counts for a decimal comma or a leading day, or against. With
 * `isAllDotted`, some are like `1.240.500` and none has a decimal point, which outweighs even English.
 */
function tally(texts: Iterable<string>): { comma: number; dayFirst: number; isAllDotted: boolean } {
  let [commas, points, dotted, dayFirst] = [0, 0, 0, 0];
  for (const text of texts) {
    if (!/\d[.,/-]\d/.test(text)) continue;
    for (const [, first, second, mark, groupMark] of allMatches(TELLING_VALUE, text)) {
      if (mark === ',' || groupMark === '.') commas++;
      else if (mark || groupMark) points++;
      else dayFirst += Number(Number(first) > 12) - Number(Number(second) > 12);
      if (groupMark === '.') dotted++;
    }
    if (Math.abs(dayFirst) >= CLEAR_LEAD && Math.abs(commas - points) >= CLEAR_LEAD) break;
  }
  return { comma: commas - points, dayFirst, isAllDotted: dotted > 0 && points === 0 };
}
