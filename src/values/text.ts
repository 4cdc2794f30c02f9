import { isRecord } from '../definition/record.js';
import { defineValueType, scalarOf, single } from './define.js';
import { fold, tidy } from './fold.js';

/** What pages print where they have no value. */
const PLACEHOLDER = /^(?:[-–—_.:,;|·•*?\s]*|[nN]\/[aA]|null|NULL|undefined)$/;

export const text = defineValueType<string>({
  name: 'Text',
  description: 'Text, as printed.',
  distinctness: 0,
  find(printed) {
    const value = printed.trim();
    if (PLACEHOLDER.test(value)) return [];
    const start = printed.indexOf(value);
    return [{ value, start, end: start + value.length, fit: 1 }];
  },
  from(data) {
    const item = single(data);
    const scalar = scalarOf(
      isRecord(item) ? (item['@value'] ?? item._text ?? item.name ?? item.text ?? item.value) : item,
    );
    return tidy(String(scalar ?? '')) || null;
  },
  // Spaces go too, so that `Wi-Fi` is `WiFi`, but `1.5` is not `15`. A text of signs alone, such as `$$`, is its own key.
  key: (value) => fold(value).replace(/(?<!\d) | (?!\d)/g, '') || tidy(value),
});
