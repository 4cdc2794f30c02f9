import { unescape as percentDecode } from 'node:querystring';

/** The content of a `data:` address, in base64. */
export function inlineData(url: string): string {
  const comma = url.indexOf(',');
  const content = percentDecode(url.slice(comma + 1));
  return url.slice(0, comma).endsWith(';base64') ? content : Buffer.from(content).toString('base64');
}
