import { UsageError } from '../support/errors.js';
import type { Db } from './tables.js';
import type { History } from './watch-store.js';

export function createHistory(db: Db): History {
  return {
    async has(watch) {
      const rows = await db
        .selectFrom('semole_history')
        .select('at')
        .where('watch', '=', watch)
        .orderBy('at')
        .limit(1)
        .execute();
      return rows.length > 0;
    },

    // A page starts at its cursor's place in an index, so its cost does not grow with the table.
    async page({ watch, target, since, first, after, oldestFirst }) {
      const direction = oldestFirst ? 'asc' : 'desc';
      let query = db.selectFrom('semole_history').select(['id', 'at', 'variables', 'data']).where('watch', '=', watch);
      if (target !== undefined) query = query.where('target', '=', target);
      if (since !== undefined) query = query.where('at', '>=', since);
      if (after !== undefined) {
        const [at, id] = readCursor(after);
        query = query.where((is) => is(is.refTuple('at', 'id'), oldestFirst ? '>' : '<', is.tuple(at, id)));
      }
      const found = await query
        .orderBy('at', direction)
        .orderBy('id', direction)
        .limit(first + 1)
        .execute();
      const rows = found.slice(0, first);
      const last = rows.at(-1);
      return {
        items: rows.map((row) => ({
          watch,
          variables: JSON.parse(row.variables),
          at: new Date(row.at).toISOString(),
          data: JSON.parse(row.data),
        })),
        hasNextPage: found.length > first,
        endCursor: last ? Buffer.from(`${last.at} ${last.id}`).toString('base64url') : null,
      };
    },
  };
}

function readCursor(cursor: string): [at: number, id: number] {
  const [, at, id] = /^(-?\d{1,15}) (\d{1,15})$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (!at) throw new UsageError('"after" must be the "endCursor" of an earlier page of history.', 'BAD_USER_INPUT');
  return [Number(at), Number(id)];
}
