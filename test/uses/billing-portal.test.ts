import { expect, test } from 'vitest';
import { loopbackSite, redirect } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { sitePage } from './chrome.js';

const TYPE = `type: Invoice
queries:
  invoices: { args: { password: Text! }, list: true }
fields:
  number: { is: Text, label: Invoice, required: true }
  date: Date
  amount: Money`;

const loginWhen = (path) => `login:
  when: $contains(response.url, "${path}")
  steps: [{ fill: { Email: ann@mail.example, Password: '{{ password }}' } }, { click: Log in }]`;

const form = (alert = '') =>
  sitePage(
    'Sign in',
    `<p class="error" hidden>Turn on cookies.</p>${alert}<form method="post" action="/session" class="has-error">
    <label for="a">Email address *</label><input id="a" name="user[login]">
    <label for="b">Password *</label><input id="b" type="password" name="pw"><input type="submit" value="Log in"></form>`,
  );

const PAGES = [
  [
    ['INV-14', '03/12/2025', '£1,180.50'],
    ['INV-13', '19/11/2025', '(£45.00)'],
    ['INV-12', '05/11/2025', '£980.00'],
  ],
  [['INV-11', '22/10/2025', '£1,020.00']],
];

const billing = (page) =>
  sitePage(
    'Billing',
    `<main><h1>Billing history</h1><div><small>Next invoice date</small> <b>17 Dec 2025</b></div>
    <table><thead><tr><th><input type="checkbox"><th><a href="?sort">Invoice # ▲</a><th>Date<th>Amount (inc. VAT)</thead>
    <tbody>${PAGES[page].map((cells) => `<tr><td><input type="checkbox"><td>${cells.join('<td>')}`).join('')}</tbody>
    <tfoot><tr><td><td>Page total<td><td>£2,115.50</tfoot></table>
    ${page === 0 ? '<a href="?p=1" aria-label="Next page">›</a>' : '<span>›</span>'}</main>`,
  );

async function ask(password, login = loginWhen('/signin')) {
  const portal = await loopbackSite({
    '/signin': form(),
    '/session': ({ body }) =>
      body.includes('pw=open-sesame')
        ? redirect('/billing', { 'set-cookie': 'in=1' })
        : form(`<p role="alert">"${password}" is not\n your password.</p>`),
    '/billing': ({ headers, url }) =>
      headers.cookie ? billing(Number(url.searchParams.get('p'))) : redirect('/signin'),
  });
  const semole = await semoleWith({
    'schema/invoice.yaml': TYPE,
    'site-templates/invoice/power.yaml': `url: ${portal.origin}/billing\nnext: { label: Next }\n${login}`,
  });
  return semole.query(`{ invoices(password: "${password}", timeout: 60) { items { number date amount { amount } } } }`);
}

test('a sortable table with a credit and totals is read behind a login, over its pages', async () => {
  const { data } = await ask('open-sesame');
  expect(data.invoices.items.map(({ number, date, amount }) => [number, date, amount.amount])).toEqual([
    ['INV-14', '2025-12-03', 1180.5],
    ['INV-13', '2025-11-19', -45],
    ['INV-12', '2025-11-05', 980],
    ['INV-11', '2025-10-22', 1020],
  ]);
});

test.each([
  ['a wrong password', loginWhen('/signin'), 'BLOCKED', 'It says: ""***PASSWORD***" is not your password."'],
  ['a condition that misses the login page', loginWhen('/login'), 'NO_MATCH', 'at /signin, and the "when"'],
  ['a template with no login', '', 'NO_MATCH', 'at /signin, and no template has a "login"'],
])('%s is named as the cause', async (_, login, status, reason) => {
  const { extensions } = await ask('wild-guess', login);
  expect(extensions.sources).toMatchObject([{ status, reason: expect.stringContaining(reason) }]);
});
