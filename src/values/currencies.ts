import { lazy, memo } from '../support/memo.js';
import { conventionsOf } from './conventions.js';
import { languagesOf } from './languages.js';
import { Phrases } from './patterns.js';
import { namesAfterFigure } from './units.js';
import type { ValueContext } from './value-type.js';

/** Signs and words that mean one currency. */
const PLAIN: Record<string, string> = {
  EUR: '€ euro euros eur евро',
  GBP: '£ ￡ gbp',
  USD: 'US$ U$S U$ $US usd 美元 美金 米ドル',
  AUD: 'A$ AU$ $AU',
  CAD: 'C$ CA$ CAN$ CDN$ $CA',
  NZD: 'NZ$',
  HKD: 'HK$ 港元 港币 港幣 元港幣 元港币',
  SGD: 'S$ SG$',
  TWD: 'NT$ NTD 新台幣 新臺幣 台幣 元新台幣 元台幣',
  MXN: 'MX$ Mex$',
  BRL: 'R$ reais',
  INR: '₹',
  JPY: '円 yen JP¥ 日元 日圓 엔',
  CNY: 'RMB yuan CN¥ 人民币 人民幣 元人民币 元人民幣',
  KRW: '₩ 원',
  RUB: '₽ руб рубль рубля рублей',
  UAH: '₴ грн',
  TRY: '₺ TL',
  ILS: '₪ NIS',
  VND: '₫ đ VNĐ đồng',
  THB: '฿ บาท baht',
  PHP: '₱',
  NGN: '₦',
  KZT: '₸ тг',
  GEL: '₾',
  BDT: '৳ Tk',
  PLN: 'zł zl złotych złote',
  CZK: 'Kč',
  RON: 'lei',
  BGN: 'лв',
  BYN: 'б.р',
  IDR: 'Rp rupiah',
  MYR: 'RM',
  KES: 'KSh',
  CHF: 'SFr',
  AED: 'د.إ Dhs',
  SAR: 'ر.س',
  AMD: '֏',
  AZN: '₼',
  PYG: '₲ Gs',
  CRC: '₡',
  PEN: 'S/',
};

const DOLLARS = 'USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL DOP JMD';
const CROWNS = 'SEK NOK DKK ISK';
/** Signs and words that several currencies share. */
const SHARED: Record<string, string> = {
  $: DOLLARS,
  '＄': DOLLARS,
  dollar: DOLLARS,
  dollars: DOLLARS,
  dólares: DOLLARS,
  долларов: DOLLARS,
  ドル: DOLLARS,
  달러: DOLLARS,
  元: 'CNY TWD HKD MOP SGD',
  rupees: 'INR PKR LKR NPR',
  pesos: 'MXN ARS CLP COP UYU PHP DOP',
  kr: CROWNS,
  kronor: 'SEK',
  kroner: CROWNS,
  '¥': 'JPY CNY',
  '￥': 'JPY CNY',
  rs: 'INR PKR LKR NPR',
  '₨': 'INR PKR LKR NPR',
};
/** Letters that are a currency only in its own country. */
const LOCAL: Record<string, string> = { r: 'ZAR', ft: 'HUF', fr: 'CHF', kn: 'HRK', р: 'RUB' };
/** Countries whose currency's code does not begin with their own. */
const BORROWED: Record<string, string> = {
  EC: 'USD',
  SV: 'USD',
  PR: 'USD',
  PA: 'USD',
  LI: 'CHF',
  GL: 'DKK',
  FO: 'DKK',
};
/** Codes that are more often words. */
const WORDS = new Set('ALL TOP CUP MAD PEN GEL BOB SOS MOP RUB TRY BAM'.split(' '));

const plain = new Map(
  Object.entries(PLAIN).flatMap(([code, signs]) => signs.split(' ').map((sign) => [sign.toLowerCase(), code] as const)),
);
const codes = lazy(() => new Set(Intl.supportedValuesOf('currency')));

/** Every sign and word but the ISO codes. */
export const CURRENCY_SIGNS = [...plain.keys(), ...Object.keys(SHARED), ...Object.keys(LOCAL)];

/** The ISO code that a sign means; null when it is money but the page does not say whose; undefined when it is not money. */
export function currencyOf(sign: string, context: ValueContext): string | null | undefined {
  if (codes().has(sign)) return sign;
  const lower = sign.toLowerCase();
  const known = plain.get(lower);
  if (known) return known;
  if (Object.hasOwn(LOCAL, lower)) return localOne(LOCAL[lower] ?? '', context);
  if (!Object.hasOwn(SHARED, lower)) return undefined;
  return localOne(SHARED[lower] ?? '', context) ?? (lower === '元' ? 'CNY' : null);
}

/** The currency that is named at this place in the page's language: "Schweizer Franken", "ユーロ". */
export function currencyNamedAt(text: string, index: number, { locale, country }: ValueContext) {
  for (const language of languagesOf(text.slice(index, index + 3), locale)) {
    const found = namesIn(`${language} ${country ?? conventionsOf(locale).region}`).at(text, index);
    if (found) return { currency: found.meaning, end: found.end };
  }
  return undefined;
}

/** By language and country: the names of the world's main currencies, and of the country's own, which also goes by one word. */
const namesIn = memo((key) => {
  const [language = 'en', region = '--'] = key.split(' ');
  const own = [...codes()].filter((code) => code.startsWith(region)).slice(-3);
  return new Phrases(
    [...own, 'USD', 'EUR', 'GBP'].flatMap((currency) =>
      namesAfterFigure(language, { style: 'currency', currency, currencyDisplay: 'name', minimumFractionDigits: 0 })
        .flatMap((name) =>
          own.length === 1 && currency === own[0]
            ? [name, ...name.split(' ').filter(({ length }) => length > 3)]
            : [name],
        )
        .map((name) => [name, currency] as const),
    ),
  );
});

/** The locale of the country whose currency it is. The dollar's and the euro's words are known anyway. */
export const localeOfCurrency = memo((code) =>
  /^(?:USD|EUR|GBP|X..)$/.test(code) ? undefined : new Intl.Locale(`und-${code.slice(0, 2)}`).maximize().baseName,
);

/** How many decimals its prices have. Some have cents in law that no shop prints. */
export const decimalsOf = memo((currency) =>
  /^(?:IDR|COP|HUF|TWD|ARS|CRC|KZT|UZS)$/.test(currency)
    ? 0
    : new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits,
);

export function isAlsoWord(code: string): boolean {
  return WORDS.has(code);
}

function localOne(choices: string, { unit, currency, country, locale }: ValueContext): string | undefined {
  const all = choices.split(' ');
  if (unit && all.includes(unit)) return unit;
  const stated = currency?.();
  if (stated && all.includes(stated)) return stated;
  for (const region of [country, conventionsOf(locale).region]) {
    const local = region && all.find((code) => code.startsWith(region) || code === BORROWED[region]);
    if (local) return local;
  }
  return undefined;
}
