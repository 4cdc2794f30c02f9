import type { Let } from '../model.js';
import type { Json } from '../record.js';
import type { WrittenLet } from '../shapes/template.js';
import { parseSpan } from '../spans.js';
import type { Spot } from '../spot.js';
import { checkTexts, type Sight, seeing } from './expressions.js';
import { checkName } from './names.js';
import { checkExactlyOne } from './navigation.js';
import { checkAsk } from './references.js';
import { resolveRequest } from './request.js';
import type { Surroundings } from './surroundings.js';

const RESERVED_NAMES = ['reply', 'response', 'secrets'];

/** The key that each other key belongs to. */
const GOES_WITH = { with: 'ask', params: 'url', method: 'url', headers: 'url', form: 'url', json: 'url' } as const;

export function resolveLets(
  written: Record<string, WrittenLet>,
  sight: Sight,
  spot: Spot,
  around: Surroundings,
): Let[] {
  const names = Object.keys(written);
  return Object.entries(written).map(([name, keys], index) =>
    resolveLet(name, keys, seeing(sight, ...names.slice(0, index)), spot.at(name), around),
  );
}

function resolveLet(name: string, written: WrittenLet, sight: Sight, spot: Spot, around: Surroundings): Let {
  if (RESERVED_NAMES.includes(name)) spot.report(`"${name}" is reserved, so "let" cannot define it.`, 'key');
  else checkName(name, 'a value', spot);
  checkExactlyOne(written, ['value', 'ask', 'url'], `"${name}"`, spot);
  for (const [key, main] of Object.entries(GOES_WITH)) {
    if (key in written && !(main in written) && !spot.lost.has(main))
      spot.at(key).report(`"${key}" goes with "${main}".`, 'key');
  }
  checkTexts({ value: written.value, with: written.with }, sight, spot);
  const base = { name, optional: written.optional ?? false, timeout: parseSpan(written.timeout ?? '') };
  if (written.ask !== undefined) {
    checkAsk(written.ask, written.with ?? {}, spot, around);
    return { ...base, kind: 'ask', ask: written.ask, with: written.with ?? {} };
  }
  const request = resolveRequest(written, sight, spot);
  return request
    ? { ...base, kind: 'request', request }
    : { ...base, kind: 'value', value: (written.value ?? null) as Json };
}
