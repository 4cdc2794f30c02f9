import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Secrets } from '../../src/web/secrets.js';

const ENCODINGS: Record<string, (value: string) => string> = {
  plain: (value) => value,
  url: encodeURIComponent,
  'url twice': (value) => encodeURIComponent(encodeURIComponent(value)),
  'lower-case url': (value) => encodeURIComponent(value).replace(/%../g, (code) => code.toLowerCase()),
  form: (value) => new URLSearchParams({ '': value }).toString().slice(1),
  json: (value) => JSON.stringify(value).slice(1, -1),
  html: (value) => value.replace(/[&<"']/g, (sign) => ({ '&': '&amp;', '<': '&lt;', '"': '&quot;' })[sign] ?? '&#x27;'),
  hex: (value) => Buffer.from(value).toString('hex'),
};

const secret = fc
  .string({ unit: fc.constantFrom(...'abXY09 &<"\'%+/\\=é日😀.$('), minLength: 6, maxLength: 20 })
  .map((middle) => `k${middle}z`);

it.each(Object.keys(ENCODINGS))('masks a secret in %s', (name) => {
  fc.assert(
    fc.property(secret, (value) => {
      const secrets = new Secrets({ KEY: value });
      const text = `« ${ENCODINGS[name](value)} »`;
      expect(secrets.mask(text)).toBe('« ***KEY*** »');
      expect(Buffer.from(secrets.maskBytes(Buffer.from(text))).toString()).toBe('« ***KEY*** »');
    }),
    { seed: 1, numRuns: 60 },
  );
});

it('masks a secret inside base64, at any offset', () => {
  fc.assert(
    fc.property(secret, fc.string(), fc.constantFrom('base64', 'base64url'), (value, before, encoding) =>
      new Secrets({ KEY: value }).appearIn(Buffer.from(`${before}${value}!`).toString(encoding)),
    ),
    { seed: 1 },
  );
});

it('masks a short secret only as a whole word, and never inside another mask', () => {
  expect(new Secrets({ USER: 'ann', ann: 'ann-password' }).mask('ann: planned ann-password')).toBe(
    '***USER***: planned ***ann***',
  );
});

it('masks the start of a secret that a message cut short', () => {
  expect(new Secrets({ KEY: 'open sesame now' }).maskExcerpts('It starts: open%20sesa')).toBe('It starts: ***KEY***');
});
