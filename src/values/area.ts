import { defineMeasure } from './measure.js';

const SQUARED = '(?:²|\\^?2(?![\\d.,]?\\d))';
/** Intl has no names for squares. */
const SQUARE_METRES = `m${SQUARED}|㎡|sq\\.? ?m(?:trs?|et(?:er|re)s?)?|square met(?:er|re)s?|qm|quadratmetern?|mq|metri quadr(?:at)?i|
  m[eè]tres? carrés?|metros? [cq]uadrados?|mts?${SQUARED}|vierkante meters?|kvm|kvadratmeter|neliö(?:ä|metriä)|m ?kw|
  metr(?:y|ów) kwadratow(?:e|ych)|metrekare|mp|négyzetméter|meter persegi|mét vuông|м${SQUARED}|кв\\.? ?м(?:етр\\p{L}*)?|м\\.? ?кв|
  квадратн\\p{L}+ метр\\p{L}*|τ\\.?μ|מ["״]ר|م${SQUARED}|متر مربع|वर्ग मीटर|ตร\\.? ?ม|ตารางเมตร|平方米|平米|平方メートル|平方公尺|제곱미터`;

export const area = defineMeasure({
  name: 'Area',
  description: 'An area.',
  example: '85 m²',
  defaultUnit: 'SQM',
  sizes: { SQM: 1, SQFT: 0.09290304 },
  spellings: [
    { unit: 'SQM', printed: SQUARE_METRES.replace(/\n */g, ''), coded: 'mtk' },
    {
      unit: 'SQFT',
      printed: `ft${SQUARED}|sq\\.? ?f(?:t|eet|oot)|square[ -]f(?:ee|oo)t|sft?|pi${SQUARED}|pieds? carrés?|pies cuadrados|平方英尺|平方呎|呎`,
      coded: 'ftk',
    },
    {
      unit: 'SQM',
      printed: `km${SQUARED}|км${SQUARED}|кв\\.? ?км|sq\\.? ?km|square kilomet(?:er|re)s?|平方公里|㎢`,
      coded: 'kmk',
      convert: (kilometres) => kilometres * 1e6,
    },
    { unit: 'SQM', printed: `cm${SQUARED}|см${SQUARED}|sq\\.? ?cm`, coded: 'cmk', convert: (small) => small / 1e4 },
    { unit: 'SQM', printed: 'ha|hectares?', coded: 'har', intl: 'hectare', convert: (hectares) => hectares * 1e4 },
    { unit: 'SQM', printed: 'ares?(?! \\p{L})|сот(?:ок|ки|ка)', convert: (ares) => ares * 100, fit: 0.8 },
    { unit: 'SQM', printed: '坪|평', convert: (tsubo) => (tsubo * 400) / 121 },
    { unit: 'SQFT', printed: 'acres?|ac', coded: 'acr', intl: 'acre', convert: (acres) => acres * 43_560 },
    {
      unit: 'SQFT',
      printed: `yd${SQUARED}|sq\\.? ?y(?:ar)?ds?|square yards?`,
      coded: 'ydk',
      convert: (yards) => yards * 9,
    },
    {
      unit: 'SQFT',
      printed: `mi${SQUARED}|sq\\.? ?mi(?:les?)?|square miles?`,
      coded: 'mik',
      convert: (miles) => miles * 5280 ** 2,
    },
    {
      unit: 'SQFT',
      printed: `in${SQUARED}|sq\\.? ?in(?:ch(?:es)?)?|square inch(?:es)?`,
      coded: 'ink',
      convert: (inches) => inches / 144,
    },
  ],
  scaled: true,
  possible: ({ value }) => value >= 0,
});
