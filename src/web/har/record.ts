import { isUtf8 } from 'node:buffer';
import { renameSync, writeFileSync } from 'node:fs';
import { STATUS_CODES } from 'node:http';
import type { Content, Entry, Har, Header } from 'har-format';
import { messageOf, UsageError } from '../../support/errors.js';
import { manifest } from '../../support/package.js';
import { asBuffer, type Exchange, type Reply, type WebStep } from '../exchange.js';
import { maskFor, type Secrets } from '../secrets.js';
import { PRODUCT } from '../steps/headers.js';
import { Tokens } from './tokens.js';

export interface Recorder {
  step: WebStep;
  close(): void;
}

/** How soon after a reply the file is up to date, should the process be killed. */
const SAVE_DELAY = 200;

/** Writes every request and its reply to a HAR file, with secrets, cookies, credentials and tokens masked. */
export function createRecorder(file: string): Recorder {
  const entries: Entry[] = [];
  const tokens = new Tokens();
  let timer: NodeJS.Timeout | undefined;

  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    // A token may be known for one only when a later request sends it back.
    for (const entry of entries) maskTokens(entry, tokens);
    const har: Har = { log: { version: '1.2', creator: { name: PRODUCT, version: manifest.version }, entries } };
    try {
      writeFileSync(`${file}.tmp`, `${JSON.stringify(har, null, 2)}\n`);
      renameSync(`${file}.tmp`, file);
    } catch (error) {
      throw new UsageError(`The recording "${file}" cannot be written: ${messageOf(error)}`);
    }
  }

  function saveSoon(): void {
    timer ??= setTimeout(() => {
      try {
        save();
      } catch {
        // Closing saves again, and reports it to someone who can act on it.
      }
    }, SAVE_DELAY);
  }

  save();
  return {
    async step(exchange, next) {
      const began = performance.now();
      const reply = await next(exchange);
      tokens.learn(exchange, reply);
      entries.push(entryOf(exchange, reply, Math.round(performance.now() - began)));
      saveSoon();
      return reply;
    },
    close: save,
  };
}

function entryOf({ url, method, headers, body, visit }: Exchange, reply: Reply, time: number): Entry {
  const { secrets } = visit;
  const common = { httpVersion: 'HTTP/1.1', cookies: [], headersSize: -1, bodySize: -1 };
  const setCookies = reply.cookies.map((line): [string, string] => ['set-cookie', line]);
  return {
    startedDateTime: visit.now.toISOString(),
    time,
    request: {
      ...common,
      method,
      url: secrets.mask(url),
      headers: maskedHeaders(Object.entries(headers), secrets),
      queryString: [...new URL(url).searchParams].map(([name, value]) => secrets.maskAll({ name, value })),
      postData: body && { mimeType: headers['content-type'] ?? '', text: asBuffer(secrets.maskBytes(body)).toString() },
    },
    response: {
      ...common,
      status: reply.status,
      statusText: STATUS_CODES[reply.status] ?? '',
      headers: maskedHeaders([...Object.entries(reply.headers), ...setCookies], secrets),
      content: contentOf(secrets.maskBytes(reply.body), reply.headers['content-type']),
      redirectURL: secrets.mask(reply.headers.location ?? ''),
    },
    cache: {},
    timings: { send: 0, wait: time, receive: 0 },
  };
}

function maskTokens({ request, response }: Entry, tokens: Tokens): void {
  request.url = tokens.mask(request.url);
  response.redirectURL = tokens.mask(response.redirectURL);
  for (const pair of [...request.headers, ...request.queryString, ...response.headers])
    pair.value = tokens.mask(pair.value);
  if (request.postData?.text) request.postData.text = tokens.mask(request.postData.text);
  const { content } = response;
  const text = content.text ?? '';
  content.text = content.encoding ? btoa(tokens.mask(atob(text))) : tokens.mask(text);
}

function maskedHeaders(lines: [string, string][], secrets: Secrets): Header[] {
  return lines.map(([name, value]) => ({ name, value: secrets.mask(withoutCredentials(name, value)) }));
}

/** A session's cookie or token opens the account as its password does, and a replay needs neither. */
function withoutCredentials(name: string, value: string): string {
  if (name === 'authorization') return maskFor('CREDENTIALS');
  if (name === 'cookie') return value.replace(/=[^;]+/g, `=${maskFor('COOKIE')}`);
  if (name === 'set-cookie') return value.replace(/^([^=;]*)=[^;]+/, `$1=${maskFor('COOKIE')}`);
  return value;
}

function contentOf(body: Uint8Array, mimeType = ''): Content {
  const size = body.length;
  if (isUtf8(body)) return { size, mimeType, text: asBuffer(body).toString() };
  return { size, mimeType, text: asBuffer(body).toString('base64'), encoding: 'base64' };
}
