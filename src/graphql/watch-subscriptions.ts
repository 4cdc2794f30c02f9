import { apiName } from '../catalog/index.js';
import { badInput } from '../gateway/arguments.js';
import { whenUnavailable } from '../store/errors.js';
import type { Store } from '../store/store.js';
import type { WatchChange, WatchEvent } from '../store/watch-store.js';
import { watchNamed } from '../watch/arguments.js';
import { pause } from '../watch/waiting.js';
import type { Builder } from './builder.js';
import type { Services } from './services.js';
import { TypeNames } from './type-names.js';

type Notice = Pick<WatchEvent, 'id' | 'watch' | 'variables' | 'at'> & { cursor: string };
type Changed = Pick<WatchEvent & { type: 'change' }, 'changes' | 'old' | 'new'>;
type Fields<T> = PothosSchemaTypes.ObjectFieldBuilder<Builder['$inferSchemaTypes'], T>;
type Failing = Pick<WatchEvent & { type: 'failing' }, 'failures' | 'reason'>;

interface Arguments {
  watch?: string | null;
  after?: string | null;
}

/** Adds the subscriptions `changes`, `runs` and `failing`. They tell of what any process that shares the store records. */
export function addWatchSubscriptions(builder: Builder, services: Services): void {
  const noticeFields = <T extends Notice>(t: Fields<T>) => ({
    id: t.id({ nullable: false, description: 'The id of the event, as its webhook has it.', resolve: (it) => it.id }),
    cursor: t.string({
      nullable: false,
      description: 'Give this as `after` to go on from here.',
      resolve: (it) => it.cursor,
    }),
    watch: t.string({ nullable: false, description: "The watch's name.", resolve: (it) => it.watch }),
    variables: t.field({ type: 'JSON', description: 'The variables of the run.', resolve: (it) => it.variables }),
    at: t.string({ nullable: false, description: 'When the run ended, in RFC 3339.', resolve: (it) => it.at }),
  });
  const changeFields = <T extends WatchChange>(t: Fields<T>) => ({
    path: t.string({
      nullable: false,
      description: 'Where it stands in the answer, dotted.',
      resolve: (it) => it.path,
    }),
    key: t.field({
      type: 'JSON',
      description: "For a list's item, the values of its identity.",
      resolve: (it) => it.key,
    }),
    old: t.field({ type: 'JSON', description: 'The value before; null for a new item.', resolve: (it) => it.old }),
    new: t.field({ type: 'JSON', description: 'The value now; null for a removed item.', resolve: (it) => it.new }),
  });
  const names = new TypeNames(services.catalog);
  const changedValue = builder.objectRef<WatchChange>(names.claim('WatchRunChange')).implement({
    description: 'One value that changed in a run.',
    fields: changeFields,
  });
  const run = builder.objectRef<Notice & Changed>(names.claim('WatchRun')).implement({
    description: 'One run of a watch, with all that it saw change.',
    fields: (t) => ({
      ...noticeFields(t),
      changes: t.expose('changes', { type: [changedValue], nullable: false, description: 'Each value that changed.' }),
      old: t.field({ type: 'JSON', description: 'The whole answer before.', resolve: (it) => it.old }),
      new: t.field({ type: 'JSON', description: 'The whole answer now.', resolve: (it) => it.new }),
    }),
  });
  const change = builder.objectRef<Notice & WatchChange>('WatchChange').implement({
    description: 'One value that a watch saw change. The changes of one run share an `id`.',
    fields: (t) => ({
      ...noticeFields(t),
      ...changeFields(t),
    }),
  });
  const failure = builder.objectRef<Notice & Failing>('WatchFailure').implement({
    description: 'A watch that has failed three times in a row with the same variables.',
    fields: (t) => ({
      ...noticeFields(t),
      failures: t.exposeInt('failures', { nullable: false, description: 'How many runs in a row have failed.' }),
      reason: t.exposeString('reason', { nullable: false, description: 'Why the last of them did.' }),
    }),
  });

  builder.subscriptionType({
    name: apiName('Subscription', services.catalog.types),
    description: 'What the watches find, as it is recorded. Ask with `Accept: text/event-stream`.',
    fields: (t) => {
      const args = {
        watch: t.arg.string({ description: 'Only this watch.' }),
        after: t.arg.string({ description: 'A `cursor`: first send what came after it, up to 30 days back.' }),
      };
      return {
        changes: t.field({
          type: change,
          description: 'Each change, whatever the `when` of its watch says. `runs` gives those of one run together.',
          args,
          subscribe: (_root, given) =>
            follow(given, services, (event) => (event.type === 'change' ? event.changes : [])),
          resolve: (notice) => notice,
        }),
        runs: t.field({
          type: run,
          description: 'Each run that saw a change, as one event with all of its changes.',
          args,
          subscribe: (_root, given) => follow(given, services, (event) => (event.type === 'change' ? [event] : [])),
          resolve: (notice) => notice,
        }),
        failing: t.field({
          type: failure,
          description: 'Each target that starts failing.',
          args,
          subscribe: (_root, given) => follow(given, services, (event) => (event.type === 'failing' ? [event] : [])),
          resolve: (notice) => notice,
        }),
      };
    },
  });
}

async function follow<T>(
  { watch, after }: Arguments,
  { catalog, store }: Services,
  detailsOf: (event: WatchEvent) => T[],
): Promise<AsyncIterable<Notice & T>> {
  if (watch && !(await store.history.has(watch))) watchNamed(watch, catalog.watches);
  const [from, sent] = after ? readCursor(after) : [await store.watches.lastPosition(), Infinity];
  const { Repeater } = await import('graphql-yoga');
  // A plain generator could not be stopped while it waits, and would go on polling for a client that has left.
  return new Repeater(async (push, stop) => {
    const controller = new AbortController();
    void stop.then(() => controller.abort());
    for await (const { position, event } of followEvents(store, from - 1, controller.signal)) {
      if (watch && event.watch !== watch) continue;
      const { id, variables, at } = event;
      for (const [index, details] of detailsOf(event).entries()) {
        if (position === from && index < sent) continue;
        await push({ ...details, id, watch: event.watch, variables, at, cursor: `${position}-${index + 1}` });
      }
    }
    stop();
  });
}

/** An event's position, and how many of its changes have been sent. */
function readCursor(cursor: string): [position: number, sent: number] {
  const [, position, sent] = /^(\d{1,15})-(\d{1,9})$/.exec(cursor) ?? [];
  if (!position) throw badInput(`"after" takes the "cursor" of an earlier event, and "${cursor}" is not one.`);
  return [Number(position), Number(sent)];
}

/** Milliseconds between looks at the store, which is where the events of every process meet. */
const POLL = 200;

/** The events after a position, and then each new one as it is recorded, until the signal aborts or the store closes. */
async function* followEvents(
  store: Store,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<{ position: number; event: WatchEvent }> {
  let position = after;
  while (!signal.aborted && !store.isClosed()) {
    const entries = await store.watches.eventsAfter(position).catch(whenUnavailable([]));
    yield* entries;
    position = entries.at(-1)?.position ?? position;
    if (entries.length === 0) await pause(POLL, signal);
  }
}
