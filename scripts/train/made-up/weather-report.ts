// The weather that one page tells of, and that page's units and ways of printing it.
import type { Case } from '../case.js';
import type { Random } from '../random.js';
import { calendar, glossary, icon, LANGUAGES, times } from './site.js';
import { WORDS } from './weather-words.js';

export type Report = ReturnType<typeof weatherReport>;
type Unit = [printed: string, unit: string, factor: number, digits: number];

export function weatherReport(random: Random) {
  const lang = random.chance(0.4) ? 'en' : random.pick([...LANGUAGES.slice(1), 'de', 'fr', 'es']);
  const locale = lang === 'en' ? random.pick(['en-US', 'en-US', 'en-US', 'en-GB', 'en-GB', 'en-AU', 'en-CA']) : lang;
  const { say, all } = glossary(WORDS, lang, random);
  const [us, ru] = [locale === 'en-US', lang === 'ru'];
  const [unit, gap, minus] = [us ? 'F' : 'C', random.pick([' ', ' ', ' ', '']), random.pick(['-', '-', '−'])];
  const suffix = random.pick(['°', '°', '°', '°', `°${unit}`, `°${unit}`, ` °${unit}`, /ja|zh/.test(lang) ? '℃' : 'º']);
  const figure = (value: number) => `${value}`.replace('.', /en|ja|zh/.test(lang) ? '.' : ',').replace('-', minus);
  const signed = (value: number) => (ru && value > 0 ? '+' : '') + figure(value);
  const degrees = (celsius: number, digits = 0) => Number((us ? celsius * 1.8 + 32 : celsius).toFixed(digits)) + 0;
  let speed: Unit = [lang === 'nl' ? 'km/u' : 'km/h', 'KMH', 1, 0];
  if (/US|GB/.test(locale)) speed = ['mph', 'MPH', 0.62, 0];
  else if (/sv|ru|ja/.test(lang) || random.chance(0.15)) speed = [ru ? 'м/с' : 'm/s', 'MPS', 0.28, random.below(2)];
  let pressure: Unit = [random.pick(['hPa', 'hPa', 'mb', 'mbar']), 'HPA', 1, random.pick([0, 0, 1])];
  if (us && random.chance(0.8)) pressure = [random.pick(['in', 'inHg']), 'INHG', 0.02953, 2];
  else if (ru) pressure = [random.pick(['мм рт. ст.', 'мм']), 'MMHG', 0.75, 0];
  const amount = ([printed, unit, factor, digits]: Unit, base: number) => {
    const value = Number((base * factor).toFixed(digits));
    return { text: figure(value) + gap + printed, check: { measure: { value, unit } } };
  };
  const celsius = random.below(360) / 10 - 5;
  const sky = () => random.pick(all('skies'));
  const days = times(15, (at) => {
    const high = celsius + (at ? random.below(9) - 3 : random.below(5));
    return { at, high: degrees(high), low: degrees(high - 5 - random.below(7)), sky: sky(), nightSky: sky() };
  });
  const [highWord = '', lowWord = ''] = say.range.split('/');
  return {
    ...calendar(random, locale, 420 + random.below(840)),
    ...{ random, lang, locale, say, all, unit, suffix, celsius, days, highWord, lowWord, sky, signed, degrees },
    /** Filled in as the parts of the page are written. */
    expect: {} as Case['expect'],
    heat: (value: number) => signed(value) + suffix,
    someHeat: (spread: number) => signed(degrees(celsius + random.below(2 * spread) - spread)) + suffix,
    speed: (kmh = 3 + random.below(35)) => amount(speed, kmh),
    pressure: () => amount(pressure, 992 + random.below(400) / 10),
    percent: () => `${random.below(20) * 5}%`,
    picture: (alt: string) => (alt ? `<img src="/i/${random.below(40)}.svg" alt="${alt}">` : icon('w')),
  };
}
