import { conventionsOf } from './conventions.js';
import { once } from './memo.js';
import type { ValueContext } from './value-type.js';

/** Signs and words that mean one currency. */
const PLAIN: Record<string, string> = {
  EUR: '€ euro euros eur',
  GBP: '£ ￡ gbp',
  USD: 'US$ U$S U$ $US usd',
  AUD: 'A$ AU$ $AU',
  CAD: 'C$ CA$ CAN$ CDN$ $CA',
  NZD: 'NZ$',
  HKD: 'HK$',
  SGD: 'S$ SG$',
  TWD: 'NT$',
  MXN: 'MX$ Mex$',
  BRL: 'R$ reais',
  INR: '₹',
  JPY: '円 yen JP¥',
  CNY: '元 RMB yuan CN¥',
  KRW: '₩ 원',
  RUB: '₽ руб рубль рубля рублей',
  UAH: '₴ грн',
  TRY: '₺ TL',
  ILS: '₪ NIS',
  VND: '₫ đ VNĐ',
  THB: '฿ บาท baht',
  PHP: '₱',
  NGN: '₦',
  KZT: '₸ тг',
  GEL: '₾',
  BDT: '৳ Tk',
  PLN: 'zł zl',
  CZK: 'Kč',
  RON: 'lei',
  BGN: 'лв',
  BYN: 'б.р',
  IDR: 'Rp',
  MYR: 'RM',
  KES: 'KSh',
  CHF: 'SFr',
  AED: 'د.إ Dhs',
  SAR: 'ر.س',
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
const codes = once(() => new Set(Intl.supportedValuesOf('currency')));

/** Every sign and word but the ISO codes. */
export const CURRENCY_SIGNS = [...plain.keys(), ...Object.keys(SHARED), ...Object.keys(LOCAL)];

/** The ISO code that a sign means; null when it is money but the page does not say whose; undefined when it is not money. */
export function currencyOf(sign: string, context: ValueContext): string | null | undefined {
  if (codes().has(sign)) return sign;
  const lower = sign.toLowerCase();
  const known = plain.get(lower);
  if (known) return known;
  if (Object.hasOwn(LOCAL, lower)) return localOne(LOCAL[lower] ?? '', context);
  return Object.hasOwn(SHARED, lower) ? (localOne(SHARED[lower] ?? '', context) ?? null) : undefined;
}

export function isAlsoWord(code: string): boolean {
  return WORDS.has(code);
}

function localOne(choices: string, { unit, country, locale }: ValueContext): string | undefined {
  const all = choices.split(' ');
  if (unit && all.includes(unit)) return unit;
  for (const region of [country, conventionsOf(locale).region]) {
    const local = region && all.find((code) => code.startsWith(region) || code === BORROWED[region]);
    if (local) return local;
  }
  return undefined;
}
