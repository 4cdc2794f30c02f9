import type { IncomingMessage, ServerResponse } from 'node:http';
import { callsOf, runCall } from '../calls/calls.js';
import { CallFailure } from '../calls/outcome.js';
import { readAddress } from '../calls/read.js';
import type { DataRecord } from '../definition/record.js';
import type { Parts } from '../parts.js';
import { sendJson } from '../server/respond.js';
import { SemoleError } from '../support/errors.js';
import { isFailure } from '../support/status.js';
import { didYouMean } from '../support/suggest.js';
import { openApiOf } from './openapi.js';

/** By an error's code. Any other deliberate error is the caller's. */
const STATUS_OF_CODE: Record<string, number> = {
  READ_DISABLED: 403,
  NOT_FOUND: 404,
  METHOD_NOT_ALLOWED: 405,
  TOO_MANY_REQUESTS: 422,
  INTERNAL_SERVER_ERROR: 500,
  INT_TOO_LARGE: 500,
  SOURCES_FAILED: 502,
  PEER_UNAVAILABLE: 502,
  OVERLOADED: 503,
  STORE_UNAVAILABLE: 503,
};

/** Answers `/api/<query>` and `/openapi.json`. */
export async function answerRest(parts: Parts, hasKey: boolean, request: IncomingMessage, response: ServerResponse) {
  const [, path = '', search] = /^([^?]*)(.*)/s.exec(request.url ?? '') ?? [];
  const name = path.replace(/^\/api\/?|\/$/g, '');
  const gone = new AbortController();
  response.on('close', () => response.writableFinished || gone.abort());
  try {
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.setHeader('allow', 'GET, HEAD');
      throw new SemoleError('METHOD_NOT_ALLOWED', `${path} takes GET, with its arguments in the address.`);
    }
    if (path === '/openapi.json') return sendJson(response, 200, openApiOf(parts, hasKey));
    sendJson(response, 200, await answer(parts, name, argumentsIn(new URLSearchParams(search)), gone.signal));
  } catch (error) {
    if (!(error instanceof SemoleError)) throw error;
    const { sources = [], retryAfter = undefined } = error instanceof CallFailure ? error : {};
    const listed = sources.map(({ path: _, ...source }) => source);
    const extensions = { code: error.code, retryAfter, ...(listed.length > 0 && { sources: listed }) };
    const failures = sources.map(({ status }) => status).filter(isFailure);
    const headers = retryAfter ? { 'retry-after': String(retryAfter) } : {};
    const body = { errors: [{ message: error.message, extensions }] };
    sendJson(response, statusOf(error.code, failures, name === 'read'), body, headers);
  }
}

function answer(parts: Parts, name: string, args: DataRecord, signal: AbortSignal): Promise<DataRecord> {
  if (name === 'read') return readAddress(parts, args, signal);
  const calls = callsOf(parts);
  const call = calls.get(name);
  if (call) return runCall(parts, call, args, signal);
  const hint = didYouMean(name, calls.keys()) || ` The queries are: ${[...calls.keys()].join(', ')}.`;
  throw new SemoleError('NOT_FOUND', `There is no query "${name}".${hint} /openapi.json describes them.`);
}

/** An argument that is given several times is a list. */
function argumentsIn(search: URLSearchParams): DataRecord {
  const groups = new Map<string, string[]>();
  for (const [name, value] of search) groups.set(name, [...(groups.get(name) ?? []), value]);
  return Object.fromEntries(
    [...groups].map(([name, values]) => [name, values.length > 1 ? values : (values[0] ?? '')]),
  );
}

function statusOf(code: string, failures: string[], isOwnAddress: boolean): number {
  const allAre = (status: string) =>
    code === 'SOURCES_FAILED' && failures.length > 0 && failures.every((other) => other === status);
  if (allAre('TIMEOUT')) return 504;
  if (isOwnAddress && allAre('DISALLOWED')) return 403;
  if (isOwnAddress && allAre('NO_MATCH')) return 422;
  return STATUS_OF_CODE[code] ?? 400;
}
