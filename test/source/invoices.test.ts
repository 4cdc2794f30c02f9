import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { ACCOUNTS, startPortal } from '../../fixtures/invoices/portal.mjs';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { folderWith } from '../support/folder.js';
import { semoleWith } from '../support/semole.js';

const read = (path: string) => readFileSync(join(PACKAGE_ROOT, path), 'utf8');
const FILES = ['schema/invoice.yaml', 'site-templates/invoice/acme.yaml'];
const QUERY = `{ invoices { items { number issued total { amount currency } due tax { amount } } _meta { sources { status partial } } } }`;

it('reads invoices behind a login, over three pages with a detail page each, and replays them with no secret', async () => {
  const portal = await startPortal(0);
  onTestFinished(() => portal.close());
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('ACME_USER', 'ann@example.com');
  vi.stubEnv('ACME_PASSWORD', ACCOUNTS['ann@example.com'].password);
  const copy = (name: string) => [
    name,
    read(`fixtures/invoices/${name}`).replaceAll('http://127.0.0.1:4500', portal.origin),
  ];
  const files = Object.fromEntries(FILES.map(copy));
  const output = folderWith();
  const har = join(output, 'invoices.har');

  const live = await semoleWith(files, { record: har, store: join(output, 'store.db') });
  const answer = await live.query(QUERY);
  await live.close();
  const { items, _meta } = answer.data.invoices;
  expect(_meta.sources).toEqual([{ status: 'OK', partial: false }]);
  expect(items).toEqual(
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map((month) => ({
      number: `INV-100${month}`,
      issued: `2025-0${month}-03`,
      total: { amount: month * 120, currency: 'EUR' },
      due: `2025-0${month}-28`,
      tax: { amount: month * 20 },
    })),
  );
  expect(portal.requests.filter((request) => request.startsWith('POST'))).toHaveLength(1);
  for (const file of readdirSync(output)) {
    expect(readFileSync(join(output, file), 'latin1')).not.toMatch(/ann(@|%40)|horse|session=[\da-f]/);
  }

  vi.unstubAllEnvs();
  portal.requests.length = 0;
  expect(await (await semoleWith(files, { replay: har })).query(QUERY)).toEqual(answer);
  expect(portal.requests).toEqual([]);
});

it('is shown in the manual as it is', () => {
  for (const name of FILES) expect(read('docs/fetching.md')).toContain(read(`fixtures/invoices/${name}`));
});
