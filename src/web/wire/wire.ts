import { messageOf } from '../../support/errors.js';
import { SourceFailure } from '../../support/status.js';
import { orAbort } from '../../support/waiting.js';
import { type Exchange, hostOf, type Observe, replyHeaders, type Send } from '../exchange.js';
import { BrokenConnection } from '../failures.js';
import { MAX_REQUEST_TIME } from '../limits.js';
import { decompress } from './body.js';
import { unpackedHeaders } from './gzip.js';

/** A reply as it arrived. */
export interface RawReply {
  status: number;
  lines: [name: string, value: string][];
  body: Uint8Array;
}

/** What carries requests: the network, or a `transport` in its place. */
export interface Wire {
  carry(exchange: Exchange, signal: AbortSignal): Promise<RawReply>;
  close(): Promise<void>;
}

/** The bottom of the table: one request, within the limits on time and size. */
export const sendOver =
  (wire: Wire, observe: Observe): Send =>
  async (exchange) => {
    const { url, visit } = exchange;
    visit.deadline.signal.throwIfAborted();
    const stop = new AbortController();
    const tooSlow = `${hostOf(exchange)} did not finish its reply within ${MAX_REQUEST_TIME / 1000} s.`;
    const timer = setTimeout(() => stop.abort(new SourceFailure('TIMEOUT', tooSlow)), MAX_REQUEST_TIME);
    observe('request', visit.site);
    try {
      const carried = orAbort(wire.carry(exchange, stop.signal), stop.signal);
      const { status, lines, body } = await orAbort(carried, visit.deadline.signal);
      const codings = lines.filter(([name]) => name === 'content-encoding').flatMap(([, value]) => value.split(','));
      const { headers, cookies } = replyHeaders(lines);
      return {
        url,
        status,
        headers: unpackedHeaders(headers, url),
        cookies,
        body: await decompress(body, codings),
        fetchedAt: visit.now.getTime(),
      };
    } catch (error) {
      stop.abort(error);
      throw explained(error, hostOf(exchange));
    } finally {
      clearTimeout(timer);
    }
  };

const LASTING_FAULTS: Record<string, string> = {
  ENOTFOUND: 'its name was not found',
  EAI_AGAIN: 'its name could not be looked up',
  ECONNREFUSED: 'it refused the connection',
  ENETUNREACH: 'there is no route to it',
  EHOSTUNREACH: 'there is no route to it',
  UND_ERR_CONNECT_TIMEOUT: 'it did not accept the connection in time',
};

const BREAKS =
  /^(ECONNRESET|EPIPE|ETIMEDOUT|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|Z_BUF_ERROR|HPE_INVALID_EOF_STATE)$/;

function explained(error: unknown, host: string): SourceFailure {
  if (error instanceof SourceFailure) return error;
  const code = codeOf(error);
  if (BREAKS.test(code)) return new BrokenConnection(`The connection to ${host} broke before the reply was complete.`);
  const cause = LASTING_FAULTS[code] ?? messageOf(error).trim().replace(/\.$/, '');
  return new SourceFailure('UNREACHABLE', `${host} could not be reached: ${cause}.`);
}

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return '';
  return 'code' in error ? String(error.code) : codeOf(error.cause);
}
