import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Parts } from '../parts.js';
import { isLoopback } from '../server/guards.js';
import { type Rejection, refuse, sendJson } from '../server/respond.js';
import type { Route } from '../server/server.js';
import { messageOf, SemoleError, UsageError } from '../support/errors.js';
import { PACKAGE_ROOT } from '../support/package.js';
import type { Answerer } from './calls.js';

/** Enough for the largest page that can be read, in base64. */
const BODY_LIMIT = 32 * 1024 * 1024;

/** The frame that shows a foreign page inherits this, and adds a stricter one. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** Serves the studio's page, and the calls that it makes. */
export function studioRoute(parts: Parts): Route {
  let answerer: Promise<Answerer> | undefined;
  return async (request, response) => {
    const refusal = refusalOf(request);
    if (refusal) return refuse(response, refusal);
    const name = request.url?.split('?')[0]?.replace(/^\/studio\/?/, '') ?? '';
    if (request.method !== 'POST') return sendAsset(name, response);
    try {
      if (name.startsWith('health/'))
        return sendJson(response, 200, await answerHealth(name, await bodyOf(request), parts));
      answerer ??= import('./calls.js').then(({ createAnswerer }) => createAnswerer(parts));
      sendJson(response, 200, await (await answerer)(name.replace(/^api\//, ''), await bodyOf(request)));
    } catch (error) {
      if (!(error instanceof SemoleError)) throw error;
      refuse(response, { status: 400, code: error.code, message: error.message });
    }
  };
}

/** The studio fetches any address and writes files, so it answers only its own page, in a browser on this machine. */
function refusalOf({ method, headers }: IncomingMessage): Rejection | undefined {
  const own = URL.parse(`http://${headers.host}`);
  if (!own || !isLoopback(own.hostname) || headers['x-forwarded-for'] || headers.forwarded) {
    return { status: 403, code: 'FORBIDDEN', message: 'The studio is served on loopback only, and through no proxy.' };
  }
  if (method === 'GET' || method === 'HEAD') return undefined;
  if (method === 'POST' && headers.origin === own.origin && headers['content-type'] === 'application/json')
    return undefined;
  return { status: 403, code: 'FORBIDDEN', message: 'The studio takes calls only from its own page.' };
}

async function sendAsset(name: string, response: ServerResponse): Promise<void> {
  const [file, type] = assetOf(name) ?? [];
  const content = file && (await readFile(resolve(PACKAGE_ROOT, file)).catch(() => undefined));
  if (!content) return refuse(response, { status: 404, code: 'NOT_FOUND', message: 'The studio has no such file.' });
  response.writeHead(200, {
    'content-type': `${type}; charset=utf-8`,
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-cache',
  });
  response.end(content);
}

function assetOf(name: string): [file: string, type: string] | undefined {
  if (name === '') return ['src/studio/assets/index.html', 'text/html'];
  if (name.startsWith('health/')) return healthAssetOf(name);
  // The page's own preact.js only names the package.
  if (name === 'preact.js') return [fileURLToPath(import.meta.resolve('preact')), 'text/javascript'];
  if (name === 'studio.css') return ['src/studio/assets/studio.css', 'text/css'];
  return /^[a-z-]+\.js$/.test(name) ? [`dist/studio/client/${name}`, 'text/javascript'] : undefined;
}

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  if (!(Number(request.headers['content-length']) <= BODY_LIMIT)) {
    throw new UsageError(`The studio takes at most ${BODY_LIMIT / 2 ** 20} MB at once.`, 'TOO_LARGE');
  }
  try {
    return JSON.parse(Buffer.concat(await request.toArray()).toString());
  } catch (error) {
    throw new UsageError(`The call is not JSON: ${messageOf(error)}`);
  }
}

/** Answers a POST to /studio/health/<call>. */
async function answerHealth(name: string, input: unknown, parts: Parts): Promise<object> {
  return (await import('./health/calls.js')).answer(name.replace('health/', ''), input, parts);
}

const FROM_PACKAGES = new Map([
  ['health/uplot.js', 'uplot/dist/uPlot.esm.js'],
  ['health/uplot.css', 'uplot/dist/uPlot.min.css'],
]);

/** The file behind a GET of /studio/health/<file>. */
function healthAssetOf(name: string): [file: string, type: string] | undefined {
  const type = name.endsWith('.css') ? 'text/css' : 'text/javascript';
  const packaged = FROM_PACKAGES.get(name);
  if (packaged) return [createRequire(import.meta.url).resolve(packaged), type];
  if (name === 'health/health.css') return ['src/studio/assets/health.css', type];
  return /^health\/[a-z-]+\.js$/.test(name) ? [`dist/studio/client/${name}`, type] : undefined;
}
