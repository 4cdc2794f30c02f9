import { createHmac } from 'node:crypto';
import { evaluate } from '../../definition/expression.js';
import type { Notification, Watch } from '../../definition/model.js';
import { fillText } from '../../definition/text-template.js';
import type { WatchEvent } from '../../store/watch-store.js';
import { Deadline } from '../../support/deadline.js';
import { SourceFailure } from '../../support/status.js';
import { Secrets } from '../../web/secrets.js';
import type { WatchContext } from '../parts.js';

/** How long a receiver has to answer, in milliseconds. */
export const ANSWER_TIME = 10_000;
/** A receiver is the operator's own, so it is not held to the pace that is polite to a stranger's site. */
const RATE = { count: 50, per: 1000, burst: 50 };

/** Its message shows no secret. */
export class UnusableWebhook extends Error {}

export interface Webhook {
  url: URL;
  key: string;
  /** For masking, should the request be recorded. */
  secrets: Secrets;
}

/** Fills in a watch's webhook from the environment. Throws an `UnusableWebhook`. */
export async function resolveWebhook(
  watch: Watch,
  { webhook, secret }: Notification,
  { parts }: WatchContext,
): Promise<Webhook> {
  const secrets = Object.fromEntries(
    watch.secrets.map((name) => [name, process.env[name]?.trim() ?? '']).filter(([, value]) => value),
  );
  const environment = { now: parts.clock(), tables: parts.catalog.tables };
  const fill = async (text: string): Promise<string> => {
    // An expression's error may quote a value.
    const filled = await fillText(text, (source) => evaluate(source, { secrets }, environment)).catch(() => undefined);
    if (filled !== undefined) return String(filled);
    const unset = watch.secrets.filter((name) => !secrets[name]);
    throw new UnusableWebhook(
      unset.length > 0 ? `set ${unset.join(' and ')} in the environment` : 'an expression in it gives no value',
    );
  };
  const url = URL.parse(await fill(webhook));
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
    throw new UnusableWebhook('it is not an http or https address');
  const key = secret ? await fill(secret) : await defaultSigningKey(parts.store);
  return { url, key, secrets: new Secrets(secrets) };
}

export const defaultSigningKey = async (store: WatchContext['parts']['store']): Promise<string> =>
  process.env.SEMOLE_WEBHOOK_SECRET || store.outbox.signingKey();

/** Sends an event, and says why it was not accepted if it was not. The reason never holds the address. */
export async function deliver(
  event: WatchEvent,
  hook: Webhook,
  { parts, signal }: WatchContext,
): Promise<string | undefined> {
  const body = JSON.stringify(event);
  // Receivers check this against their own clocks, so it is the real time.
  const timestamp = String(Math.floor(Date.now() / 1000));
  const headers = {
    'content-type': 'application/json',
    'webhook-id': event.id,
    'webhook-timestamp': timestamp,
    'webhook-signature': sign(`${event.id}.${timestamp}.${body}`, hook.key),
  };
  const deadline = new Deadline(ANSWER_TIME, false, { signal });
  try {
    const { url, secrets } = hook;
    const session = parts.web.session({
      deadline,
      secrets,
      hosts: [url.host],
      robots: false,
      isolated: true,
      rate: RATE,
    });
    const request = { url: url.href, method: 'POST', headers, body: Buffer.from(body), manualRedirect: true };
    const { status } = await session.fetch(request);
    return status >= 200 && status < 300 ? undefined : `it answered ${status}`;
  } catch (error) {
    return error instanceof SourceFailure ? error.status : 'the request failed';
  } finally {
    deadline.end();
  }
}

/** As the Standard Webhooks specification has it, so that its libraries can check the signature. */
function sign(content: string, key: string): string {
  const bytes = key.startsWith('whsec_') ? Buffer.from(key.slice('whsec_'.length), 'base64') : key;
  return `v1,${createHmac('sha256', bytes).update(content).digest('base64')}`;
}
