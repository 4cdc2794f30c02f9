import { expect, it, onTestFinished } from 'vitest';
import { consumeVisits } from '../../src/crawl/workers.js';
import { queryPostgres } from '../support/postgres.js';
import { semoleWith } from '../support/semole.js';
import { describePostgres } from '../support/stores.js';
import { all, BOOK, bookshop } from './support.js';

const DROP_THIRD_ANSWER = `
  create sequence answers;
  create function drop_third() returns trigger language plpgsql as
    $$ begin return case when nextval('public.answers') = 3 then null else new end; end $$;
  create trigger lose before insert on bullmq.event for each row when (new.event = 'completed') execute function drop_third()`;

describePostgres((postgres) => {
  it("takes a worker's answer from its job when the queue's event for it is missed", async () => {
    const { site, url } = await bookshop({ size: 40 });
    const store = await postgres().createDatabase();
    const semole = await semoleWith({}, { store });
    onTestFinished(await consumeVisits(store, semole.parts, { concurrency: 2, warn: expect.fail }));
    await queryPostgres(store, DROP_THIRD_ANSWER);

    await all(semole.crawl(BOOK, url, { maxPages: 25 }));
    expect([site.hits.length, new Set(site.paths).size]).toEqual([25, 25]);
    const [{ last_value: answers }] = await queryPostgres(store, 'select last_value from answers');
    expect(Number(answers)).toBeGreaterThanOrEqual(25);
  });
});
