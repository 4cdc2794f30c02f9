import type { Parts } from '../parts.js';
import { watchDefinitions } from '../server/reload.js';
import { messageOf } from '../support/errors.js';
import { stopSignal, stopWatches } from './stop-signal.js';

interface Work {
  stop(): Promise<void>;
  ended?: Promise<void>;
}

/** Keeps some work going until it ends, or SIGTERM or SIGINT, and reloads the definitions when they are edited. */
export async function runUntilStopped(
  parts: Parts,
  greeting: string,
  start: () => Work | Promise<Work>,
): Promise<void> {
  const running = await start();
  const stopped = stopSignal();
  const stopReloading = await watchDefinitions(parts.dir, () =>
    parts.reload().then(
      () => console.error('Reloaded the definitions.'),
      (error) => console.error(`${messageOf(error)}\nThe last good definitions are still in use.`),
    ),
  );
  console.error(greeting);
  await Promise.race([stopped, running.ended ?? stopped]);
  stopReloading();
  await stopWatches(running);
}
