import { unescape as percentDecode } from 'node:querystring';
import { queryPairs } from '../../support/encode.js';
import { escapeRegExp } from '../../support/regexp.js';
import { asBuffer, type Exchange, type Reply, type WebStep } from '../exchange.js';
import { NotRecorded } from '../failures.js';
import { MASK } from '../secrets.js';
import { type Recorded, readHar } from './read.js';

export interface Replay {
  /** When the recording began. */
  recordedAt: Date | undefined;
  step: WebStep;
}

/**
 * Answers from a HAR file, and never passes a request on. One that was recorded several times gets its replies in order,
 * and the last from then on: a page that first led to the login is then the page behind it.
 */
export function openReplay(file: string): Replay {
  const recording = readHar(file).map((recorded) => ({
    ...recorded,
    signature: signatureOf(recorded),
    fits: matcherOf(signatureOf(recorded)),
    fitsAnyPort: matcherOf(portless(signatureOf(recorded))),
    played: false,
  }));
  const [began] = recording
    .map(({ at }) => at)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  return {
    recordedAt: began === undefined ? undefined : new Date(began),
    async step(exchange) {
      const { method, url, body } = exchange;
      const signature = signatureOf({ method, url, body: body ? asBuffer(body).toString() : '' });
      const fitting = firstFound(recording, [
        (recorded) => recorded.signature === signature,
        ({ fits }) => fits(signature),
        (recorded) => portless(recorded.signature) === portless(signature),
        ({ fitsAnyPort }) => fitsAnyPort(portless(signature)),
      ]);
      const entry = fitting.find(({ played }) => !played) ?? fitting.at(-1);
      if (entry) entry.played = true;
      if (entry || exchange.forRobots) return replyTo(exchange, entry?.reply ?? NO_FILE);
      throw new NotRecorded(method, url);
    },
  };
}

/** The items that pass the first test that any passes. */
function firstFound<T>(items: T[], tests: ((item: T) => boolean)[]): T[] {
  const test = tests.find((passes) => items.some(passes));
  return test ? items.filter(test) : [];
}

/** A server on loopback, such as the demo's, has another port each time that it starts. */
const portless = (signature: string): string =>
  signature.replace(/^(\w+\nhttps?:\/\/(?:127\.0\.0\.1|localhost)):\d+/, '$1');

const NO_FILE: Recorded['reply'] = { status: 404, headers: {}, cookies: [], body: new Uint8Array() };

function replyTo({ url, visit }: Exchange, recorded: Recorded['reply']): Reply {
  const headers = { ...recorded.headers };
  if (headers.location) headers.location = visit.secrets.restore(headers.location);
  return { ...recorded, url, headers, body: visit.secrets.restoreBytes(recorded.body), fetchedAt: visit.now.getTime() };
}

/** A mask stands for any value, so that a recording replays without the secrets that made it. */
function matcherOf(own: string): (signature: string) => boolean {
  const parts = own.split(MASKED_RUN);
  if (parts.length === 1) return (signature) => signature === own;
  const pattern = new RegExp(`^${parts.map(escapeRegExp).join('[^\\n]*')}$`);
  return (signature) => pattern.test(signature);
}

const MASKED_RUN = new RegExp(MASK.source.replace('(', '(?:'));

/** A request, a line for each part, whatever the order of its parameters and the way that they are escaped. */
function signatureOf({ method, url, body }: Pick<Recorded, 'method' | 'url' | 'body'>): string {
  const [, path = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(url) ?? [];
  return [method, percentDecode(path), ...pairsOf(query), '', ...partsOf(body)].join('\n');
}

function partsOf(body: string): string[] {
  try {
    return [JSON.stringify(JSON.parse(body))];
  } catch {
    return /^\s*[[{]/.test(body) ? [body] : pairsOf(body);
  }
}

function pairsOf(query: string): string[] {
  const pairs = queryPairs(query);
  pairs.sort();
  return [...pairs].map((pair) => JSON.stringify(pair));
}
