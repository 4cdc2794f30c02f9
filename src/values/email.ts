import { defineValueType, foundAt, withoutOverlaps } from './define.js';
import { allMatches } from './patterns.js';

const PLAIN =
  /(?<![\p{L}\d._%+-])([\p{L}\d][\p{L}\d._%+'-]{0,63})@((?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24})(?![\p{L}\d])/gu;
const DISGUISED =
  /(?<![\w.+-])([\w.+-]{1,64}) ?[[(]at[\])] ?((?:[\w-]{1,63}(?:\.| ?[[(]dot[\])] ?)){1,8}[a-z]{2,24})\b/gi;
const PICTURE = /\.(?:png|jpe?g|gif|webp|svg)$/i;

export const email = defineValueType<string>({
  name: 'Email',
  description: 'An e-mail address.',
  example: 'ada@example.org',
  distinctness: 1,
  find(text) {
    if (!/@|[[(]at[\])]/i.test(text)) return [];
    const found = [...allMatches(PLAIN, text), ...allMatches(DISGUISED, text)]
      .filter((match) => !PICTURE.test(match[0]))
      .map((match) => foundAt(match, `${match[1]}@${match[2]?.toLowerCase().replace(/ ?[[(]dot[\])] ?/g, '.')}`, 1));
    return withoutOverlaps(found);
  },
  key: (value) => value.toLowerCase(),
});
