// Halves and quarters in words, which Intl does not print.
import type { Numeral } from './numerals.js';
import { Phrases } from './patterns.js';

const AND_A_HALF = `and a half,y media,y medio,e meia,e meio,e mezza,e mezzo,et demi,et demie,i mitja,und eine halbe,einhalb,
  en een half,och en halv,og en halv,ja puoli,és fél,i pół,a půl,a pol,i pol,și jumătate,και μισή,και μισό,с половиной,
  з половиною,и половина,buçuk,setengah,rưỡi,ونصف,و نصف,و نیم,וחצי,ครึ่ง,个半,個半,半,반`;
const AND_A_QUARTER = 'and a quarter,y cuarto,e un quarto,e um quarto,et quart,с четвертью,وربع,و ربع,ורבע';
const listed = (phrases: string) => phrases.split(/,\s*/);
const FRACTIONS = new Phrases([
  ...listed(AND_A_HALF).map((phrase) => [phrase, 0.5] as const),
  ...listed(AND_A_QUARTER).map((phrase) => [phrase, 0.25] as const),
]);

/** Takes in a following "and a half". It may stand before the unit or after it. */
export function withHalf(text: string, numeral: Numeral): Numeral {
  const found = Number.isInteger(numeral.value) ? FRACTIONS.at(text, numeral.end) : undefined;
  if (!found) return numeral;
  const part = found.meaning * (numeral.value < 0 ? -1 : 1);
  return { value: numeral.value + part, start: numeral.start, end: found.end };
}

const COUNTS: [value: number, words: string][] = [
  [
    1.5,
    'anderthalb,eineinhalb,anderhal(?:f|ve),halvannen,halvanden,puolitoista,másfél,półtorej,półtora,полтора,півтори,डेढ़',
  ],
  [2.5, 'zweieinhalb,twee[eë]nhalf,ढाई'],
  [3.5, 'dreieinhalb,drie[eë]nhalf'],
  [
    0.5,
    "(?:eine? )?halbes?,(?:une )?demi,media,meia,mezz[a’'],(?:een )?half,(?:en )?halv,puoli,fél,pół,půl,пол,пів,yarım,setengah,nửa,نصف,نیم,חצי,ครึ่ง,半[个個]?,반",
  ],
  [1, "eine?,une,una,uma,un[’'],een,één,en,bir,satu,một,один,一[个個]?(?!半),한"],
  [1.5, '一[个個]半'],
  [2, 'zwei,deux,dos,duas,due,twee,två,dwie,два,iki,dua,hai,[两兩][个個]?,두'],
  [3, 'drei,trois,tres,três,tre,drie,trzy,три,üç,tiga,三[个個]?'],
];
const COUNT = new RegExp(`^(?:${COUNTS.map(([, words]) => `(${listed(words).join('|')})`).join('|')})`, 'iu');

/** The small count in words that a text opens with, such as "anderthalb". It is one only if a unit follows. */
export function openingCount(text: string): Numeral | undefined {
  const match = COUNT.exec(text);
  const [value] = (match && COUNTS[match.slice(1).findIndex(Boolean)]) ?? [];
  return match && value ? { value, start: 0, end: match[0].length } : undefined;
}
