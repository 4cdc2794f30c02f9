import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { Example } from '../../definition/model.js';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.json': 'application/json',
  '.geojson': 'application/json',
  '.xml': 'application/xml',
  '.csv': 'text/csv',
  '.txt': 'text/plain',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
};

export const contentTypeOfReply = (file: string): string | undefined => CONTENT_TYPES[extname(file).toLowerCase()];

/** A transport that answers from an example's `replies`. Any other address gets a 404, and is noted. */
export function savedReplies(replies: Example['replies']) {
  const unanswered = new Set<string>();
  const saved = Object.entries(replies)
    .map(([address, reply]) => ({ ...reply, url: new URL(address) }))
    .sort((a, b) => b.url.searchParams.size - a.url.searchParams.size);

  async function transport(request: Request): Promise<Response> {
    const asked = new URL(request.url);
    const reply = saved.find(({ url }) => stands(url, asked));
    if (!reply) {
      if (asked.pathname !== '/robots.txt') unanswered.add(request.url);
      return new Response(null, { status: 404 });
    }
    const { file, status, contentType = contentTypeOfReply(file) } = reply;
    const body = [204, 205, 304].includes(status) ? null : await readFile(file);
    return new Response(body, { status, headers: contentType ? { 'content-type': contentType } : {} });
  }

  return { transport, unanswered };
}

/** A saved address may leave out parameters, and need not be escaped as the request is. */
function stands(saved: URL, asked: URL): boolean {
  return (
    saved.origin === asked.origin &&
    percentDecode(saved.pathname) === percentDecode(asked.pathname) &&
    [...saved.searchParams].every(([name, value]) => asked.searchParams.has(name, value))
  );
}
