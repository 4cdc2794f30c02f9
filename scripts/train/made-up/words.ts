// Made-up names and filler.
import type { Random } from '../random.js';
import { capital } from './kinds.js';

const from = (words: string) => (random: Random) => random.pick(words.split(','));

export const between = (random: Random, low: number, high: number) => low + random.below(high - low + 1);
export const times = <T>(count: number, make: (at: number) => T) => Array.from({ length: count }, (_, at) => make(at));
export const some = <T>(random: Random, items: T[], low: number, high: number) =>
  random.shuffled(items).slice(0, between(random, low, high));
export const slugOf = (text: string) => (text.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-');

const start = from('Al,Bar,Bren,Cal,Cor,Dun,El,Fen,Gar,Hal,Is,Kel,Lor,Mar,Nor,Os,Pel,Quin,Ros,Sal,Tor,Ul,Ven,Wex,Zan');
const middle = from(',,,a,e,i,o,an,er,in,el');
const end = from('ton,by,ford,wick,ley,ra,na,dor,vik,mont,ris,sen,ham,tis,low,den,gate,mere');
const given = from('Ann,Omar,Li,Priya,Tom,Sofia,Kwame,Ingrid,Mateo,Yuki,Ruth,David,Amara,Piotr,Helen,Sam,Noor,Jack');
const suffix = from('Ltd,Group,Inc.,Systems,Partners,Holdings,Labs,Trust,Logistics,plc,Works,Foods');
const adjective = from('Silent,Last,Golden,Broken,Northern,Hidden,Long,Paper,Winter,Little,Distant,Second,Wild,Blue');
const noun = from('Harbour,Garden,Signal,River,Hours,Orchard,Mirror,Crossing,Letter,Island,Engine,Road,Light,Tide');
const topic = from(
  'Data,Finance,Public Health,Marine Biology,Transport,Energy,Housing,Design,Security,Water Quality,Marketing,' +
    'Robotics,Early Learning,Logistics,Soil Science,Heritage,Statistics,Nutrition,Urban Planning,Music,Climate',
);
const opening = from(
  'This is a rare chance to,Our aim is to,Visitors can,The team continues to,It was set up to,Members are invited to,' +
    'You will be able to,Recent changes make it easier to,Local groups have long wanted to,There is still time to',
);
const action = from('learn more about,take part in,build on,compare,get help with,look again at,shape,keep up with');
const closing = from('throughout the year,at every level,across the region,with few delays,in new ways,step by step');

export const coined = (random: Random) => start(random) + middle(random) + end(random);
export const person = (random: Random) => `${given(random)} ${coined(random)}`;
export const firm = (random: Random) => `${coined(random)} ${suffix(random)}`;
export const town = (random: Random) => from(',,,,,Port ,East ,New ')(random) + coined(random);
export const sentence = (random: Random) =>
  `${opening(random)} ${action(random)} ${topic(random).toLowerCase()} in ${coined(random)} ${closing(random)}.`;
export const prose = (random: Random, most = 4) => times(between(random, 1, most), () => sentence(random)).join(' ');

const HOLES: Record<string, (random: Random) => string> = {
  '@': coined,
  '~': topic,
  '%': (random) => `${adjective(random)} ${noun(random)}`,
  '#': (random) => `${between(random, 1, 9)}`,
  '^': (random) => capital(random.pick([...'abcdefghklmnprstvw'])),
};

/** Fills a pattern: `@` a name, `~` a topic, `%` a title, `#` a digit, `^` a letter. */
export const filled = (random: Random, pattern: string) =>
  pattern.replace(/./g, (sign) => HOLES[sign]?.(random) ?? sign);
