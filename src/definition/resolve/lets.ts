import type { Let } from '../model.js';
import type { Json } from '../record.js';
import type { Reporter } from '../reporter.js';
import type { WrittenLet } from '../shapes/template.js';
import { parseSpan } from '../spans.js';
import { checkTexts, type VisibleNames, withNames } from './expressions.js';
import type { KnownDefinitions } from './known-definitions.js';
import { checkName } from './names.js';
import { checkExactlyOne } from './navigation.js';
import { checkAsk } from './references.js';
import { resolveRequest } from './request.js';

const RESERVED_NAMES = ['reply', 'response', 'secrets'];

/** The key that each other key belongs to. */
const GOES_WITH = { with: 'ask', params: 'url', method: 'url', headers: 'url', form: 'url', json: 'url' } as const;

export function resolveLets(
  written: Record<string, WrittenLet>,
  visible: VisibleNames,
  reporter: Reporter,
  definitions: KnownDefinitions,
): Let[] {
  const names = Object.keys(written);
  return Object.entries(written).map(([name, keys], index) =>
    resolveLet(name, keys, withNames(visible, ...names.slice(0, index)), reporter.at(name), definitions),
  );
}

function resolveLet(
  name: string,
  written: WrittenLet,
  visible: VisibleNames,
  reporter: Reporter,
  definitions: KnownDefinitions,
): Let {
  if (RESERVED_NAMES.includes(name)) reporter.report(`"${name}" is reserved, so "let" cannot define it.`, 'key');
  else checkName(name, 'a value', reporter);
  checkExactlyOne(written, ['value', 'ask', 'url'], `"${name}"`, reporter);
  for (const [key, main] of Object.entries(GOES_WITH)) {
    if (key in written && !(main in written) && !reporter.lost.has(main))
      reporter.at(key).report(`"${key}" goes with "${main}".`, 'key');
  }
  checkTexts({ value: written.value, with: written.with }, visible, reporter);
  const base = { name, optional: written.optional ?? false, timeout: parseSpan(written.timeout ?? '') };
  if (written.ask !== undefined) {
    checkAsk(written.ask, written.with ?? {}, reporter, definitions);
    return { ...base, kind: 'ask', ask: written.ask, with: written.with ?? {} };
  }
  const request = resolveRequest(written, visible, reporter);
  return request
    ? { ...base, kind: 'request', request }
    : { ...base, kind: 'value', value: (written.value ?? null) as Json };
}
