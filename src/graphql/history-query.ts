import { isRecord } from '../definition/record.js';
import { badInput } from '../gateway/arguments.js';
import type { History, KeptAnswer } from '../store/watch-store.js';
import { sinceOf, watchNamed } from '../watch/arguments.js';
import { targetKey } from '../watch/targets/target-key.js';
import { windowOf } from './answers.js';
import type { Builder } from './builder.js';
import type { CommonTypes } from './common-types.js';
import { LIMITS } from './limits.js';
import type { Services } from './services.js';

/** Adds `history`, which pages through the answers that a watch has kept. */
export function addHistoryQuery(builder: Builder, { catalog, store, clock }: Services, common: CommonTypes): void {
  const entry = builder.objectRef<KeptAnswer>('HistoryEntry').implement({
    description: 'One answer that a watch has kept.',
    fields: (t) => ({
      watch: t.exposeString('watch', { nullable: false, description: "The watch's name." }),
      variables: t.field({ type: 'JSON', description: 'The variables of the run.', resolve: (it) => it.variables }),
      at: t.exposeString('at', { nullable: false, description: 'When it was read, in RFC 3339.' }),
      data: t.field({
        type: 'JSON',
        description: "The answer, in the shape of the watch's query.",
        resolve: (it) => it.data,
      }),
    }),
  });
  const page = builder.objectRef<Awaited<ReturnType<History['page']>>>('HistoryPage').implement({
    description: "One page of a watch's history.",
    fields: (t) => ({
      items: t.expose('items', { type: [entry], nullable: false, description: 'The answers.' }),
      pageInfo: t.field({
        type: common.pageInfo,
        nullable: false,
        description: 'How to get the next page.',
        resolve: (it) => it,
      }),
    }),
  });
  builder.queryField('history', (t) =>
    t.field({
      type: page,
      description: 'The answers that a watch has kept, newest first.',
      args: {
        watch: t.arg.string({ required: true, description: "The watch's name." }),
        variables: t.arg({ type: 'JSON', description: 'Only the runs with exactly these variables.' }),
        since: t.arg.string({ description: 'A span such as `30d`, a date, or a moment in RFC 3339.' }),
        oldestFirst: t.arg.boolean({ defaultValue: false, description: 'Start from the oldest answer.' }),
        first: t.arg.int({ defaultValue: LIMITS.defaultFirst, description: 'How many answers to give.' }),
        after: t.arg.string({ description: 'The `endCursor` of the page before.' }),
      },
      resolve: async (_root, { watch, variables, since, oldestFirst, first, after }) => {
        const { end: size } = windowOf({ first });
        if (variables && !isRecord(variables)) throw badInput('"variables" takes an object.');
        // History outlives its watch's file.
        if (!(await store.history.has(watch))) watchNamed(watch, catalog.watches);
        return store.history.page({
          watch,
          target: isRecord(variables) ? targetKey(variables) : undefined,
          since: since ? sinceOf(since, clock()) : undefined,
          first: size,
          after: after ?? undefined,
          oldestFirst: oldestFirst ?? false,
        });
      },
    }),
  );
}
