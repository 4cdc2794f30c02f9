import { STATUS_CODES } from 'node:http';
import { SourceFailure } from '../support/status.js';
import { asBuffer, hostOf, type Reply } from './exchange.js';
import { LONGEST_PAUSE } from './limits.js';

/** The site itself turned us away, which a failed login is not. */
export class Refusal extends SourceFailure {
  constructor(message: string, retryAfter?: number, httpStatus?: number) {
    super('BLOCKED', message, retryAfter, httpStatus);
  }
}

/** A connection that broke, and may well hold when it is tried again. */
export class BrokenConnection extends SourceFailure {
  constructor(message: string) {
    super('UNREACHABLE', message);
  }
}

/** A request that the recording which is replayed lacks. */
export class NotRecorded extends SourceFailure {
  constructor(method: string, url: string) {
    super('UNREACHABLE', `The recording has no reply for ${method} ${url}.`);
  }
}

/** What a reply means when it is not the thing asked for. */
export function failureOf(reply: Reply): SourceFailure | undefined {
  const { status } = reply;
  const challenged = isChallenge(reply);
  if (status >= 200 && status < 300 && !challenged) return undefined;
  if (challenged) return new Refusal(`${hostOf(reply)} answered with a challenge page.`, retryAfterOf(reply), status);
  const message = `${hostOf(reply)} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim().concat('.');
  if (status === 403 || status === 429) return new Refusal(message, retryAfterOf(reply), status);
  if (status === 404 || status === 410) return new SourceFailure('NOT_FOUND', message, undefined, status);
  return new SourceFailure('HTTP_ERROR', message, retryAfterOf(reply), status);
}

/** Gives the reply back, or throws what it means. */
export function accepted<T extends Reply>(reply: T): T {
  const failure = failureOf(reply);
  if (failure) throw failure;
  return reply;
}

/** In milliseconds. A date is counted from the site's own clock, where it tells the time. */
export function retryAfterOf({ headers, fetchedAt }: Reply): number | undefined {
  const value = headers['retry-after']?.trim();
  if (!value) return undefined;
  const wait = /^\d+(\.\d+)?$/.test(value)
    ? Number(value) * 1000
    : Date.parse(value) - (Date.parse(headers.date ?? '') || fetchedAt);
  return wait > 0 ? Math.min(wait, LONGEST_PAUSE) : undefined;
}

/** Whether a page asks for proof of a person or a browser, in place of what was asked for. */
export function isChallenge({ headers, body, status }: Reply): boolean {
  if (headers['cf-mitigated'] === 'challenge' || /^(challenge|captcha)$/.test(headers['x-amzn-waf-action'] ?? '')) {
    return true;
  }
  if (body.length > LONGEST_CHALLENGE || !/html|^$/i.test(headers['content-type'] ?? '')) return false;
  const html = asBuffer(body).toString('latin1');
  if (!html.includes('<') || !(CHALLENGE_HINT.test(html) || CHALLENGE_WORDS.test(html))) return false;
  const text = visibleText(html);
  if (text.length > LONGEST_CHALLENGE_TEXT) return false;
  if (CHALLENGE_TITLE.test(/<title[^<>]*>([^<]*)/i.exec(html)?.[1]?.trim() ?? '')) return true;
  // An ordinary page may carry a captcha on a form for comments, so a reply that succeeded must lead with the demand.
  if (status < 400) return CHALLENGE_WORDS.test(text.slice(0, OPENING_TEXT)) && !/<textarea/i.test(html);
  return CHALLENGE_WORDS.test(text) || /captcha/i.test(html);
}

/** A challenge has little to read, though its scripts may be long. */
const LONGEST_CHALLENGE = 300_000;
const LONGEST_CHALLENGE_TEXT = 1500;
const OPENING_TEXT = 200;

const TITLES =
  'just a moment|one moment,? please|attention required|access (to this page has been )?denied|security check(point)?|robot (check|or human)|(human|bot) verification|captcha|pardon our interruption|verifying your (browser|connection)';
const CHALLENGE_TITLE = new RegExp(`^(${TITLES})([^a-z0-9]*$|[^a-z0-9]*\\|)`, 'i');
const CHALLENGE_HINT = new RegExp(TITLES, 'i');
const CHALLENGE_WORDS =
  /(verify(ing)?|confirm|prove|make sure) (that )?you( are|.{1,6}re) (a human|human|not a (ro)?bot)|are you a (robot|human)\?|checking (if the site connection is secure|your browser)|enable javascript and cookies to continue|unusual traffic from your|complete the (security check|captcha)/i;

/** Rough, and linear in the page's length whatever it holds. */
const visibleText = (html: string): string =>
  html
    .replace(/<(script|style|svg)\b[\s\S]*?(<\/\1|$)|<[^<>]*>/gi, ' ')
    .replace(/\s+/g, ' ')
    .trim();
