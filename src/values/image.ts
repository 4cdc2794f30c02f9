import { isRecord } from '../definition/record.js';
import { defineValueType, single } from './define.js';
import { url } from './url.js';

export type Image = { url: string; data: string | null };

const PICTURE = /\.(?:png|jpe?g|gif|webp|avif|svg|bmp)(?:[?#]|$)/i;

export const image = defineValueType<Image>({
  name: 'Image',
  description: 'A picture.',
  example: 'https://example.org/photo.jpg',
  output: {
    kind: 'object',
    parts: {
      url: { scalar: 'Url', description: 'Where the picture is.' },
      data: { scalar: 'String', description: "Its content, fetched in the page's session when selected." },
    },
  },
  distinctness: 0.3,
  find: (text, context) =>
    url
      .find(text, context)
      .filter(({ value }) => PICTURE.test(value))
      .map((found) => ({ ...found, value: { url: found.value, data: null } })),
  from(data, context) {
    const item = single(data);
    const written = isRecord(item) ? (item.contentUrl ?? item.url ?? item.src ?? item) : item;
    const address =
      typeof written === 'string' && written.startsWith('data:image/') ? written : url.from(written, context);
    return address ? { url: address, data: null } : null;
  },
  print: (value) => value.url,
});
