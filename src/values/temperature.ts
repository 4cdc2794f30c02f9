import { defineMeasure } from './measure.js';

const DEGREES =
  '(?:[°º˚]|deg(?:rees?)?\\.?|grad(?:os|i|er|en)?|degrés?|graus?|stop(?:ni|nie|ień)|stup(?:ňů|ně|eň)|astetta|fok|grade|derece|derajat|độ|градус\\p{L}{0,2}|βαθμο\\p{L}+|درجة|درجات|درجه|מעלות|डिग्री|องศา|度|도)';
const BELOW_ZERO = `below(?: zero| freezing|$), minus$, unter null, kälte, frost, (?:sous|au-dessous de|en dessous de) zéro, bajo cero,
  negativ[oi]s?, abaixo de zero, sotto ?(?:lo )?zero, onder nul, under n[ou]ll?, kallt, pakkasta, poniżej zera, mrozu, mrazu,
  pod nulou, sub zero, ниже нуля, нижче нуля, мороз[ау], υπό το μηδέν, di bawah nol, dưới 0, تحت الصفر, زیر صفر, מתחת לאפס`;

export const temperature = defineMeasure({
  name: 'Temperature',
  description: 'A temperature.',
  example: '21 °C',
  defaultUnit: 'C',
  sizes: { C: 1, F: 5 / 9 },
  zeros: { F: 32 },
  spellings: [
    {
      unit: 'C',
      printed: `${DEGREES}\\s?[cс]|℃|(?:${DEGREES}\\s?)?(?:celsius|centigrade|cent[ií]grad(?:os|i))|[摄攝]氏度`,
      coded: 'cel|degrees?_c(?:elsius)?',
    },
    { unit: 'F', printed: `${DEGREES}\\s?f|℉|(?:${DEGREES}\\s?)?fahrenheit`, coded: 'fah|degrees?_f(?:ahrenheit)?' },
    { unit: 'C', printed: 'c(?!\\d)', fit: 0.9 },
    { unit: 'F', printed: 'f(?!\\d)', fit: 0.9 },
    { unit: 'C', printed: 'kelvins?|(?<=\\d{3} )k', coded: 'k|kel', convert: (kelvin) => kelvin - 273.15 },
    {
      unit: null,
      printed: `below zero|minusgrad(?:er|e|en)?|kuldegrader|pakkasastetta`,
      convert: (degrees) => 0 - degrees,
    },
    { unit: null, printed: DEGREES, fit: 0.8 },
  ],
  negativeAfter: BELOW_ZERO.split(/,\s+/).join('|'),
});
