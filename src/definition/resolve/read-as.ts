// Checks `readAs`, by which a plain number or text is found as a richer value.

import { inOrderOfNaming } from '../fields.js';
import type { Field, ValueField } from '../model.js';
import { listOf } from '../shapes/parts.js';
import type { WrittenField } from '../shapes/type.js';
import type { Spot } from '../spot.js';
import { namesOf } from './references.js';
import type { Surroundings } from './surroundings.js';

const PLAIN = ['Number', 'Int', 'Text', 'Url'];

export function resolveReadAs(written: WrittenField, spot: Spot, around: Surroundings): ValueField['readAs'] {
  const { is = 'Text', readAs } = written;
  if (readAs === undefined) return undefined;
  if (!PLAIN.includes(is) || written.values || written.compute)
    return spot.report(
      '"readAs" goes with a Number, an Int, a Text or a Url that has no "values" or "compute".',
      'key',
    );
  const [head = '', part] = readAs.split(/\.(.*)/s);
  if (around.values.has(head)) {
    checkPart(head, part, is, spot, around);
    return { is: head, part };
  }
  if (part === undefined) return spot.unknown(`There is no value type "${head}".`, head, around.values.keys());
  if (written.required && listOf(written.label ?? head).length === 0)
    spot.report(`A part of "${head}" that has no label cannot be required. Require "${head}" itself.`);
  return { sibling: head, part };
}

export function asOneText({ readAs }: WrittenField, fields: Field[], spot: Spot): { isOneText: true } | undefined {
  if (readAs === undefined) return undefined;
  const [first, ...others] = inOrderOfNaming(fields);
  const isAlone = others.every((field) => field.kind === 'ask' || !field.required);
  if (readAs === 'Text' && first?.kind === 'value' && first.is === 'Text' && !first.list && isAlone)
    return { isOneText: true };
  return spot.report(
    'A record may be read only as Text, which its heading or first field must be. No other may be required.',
  );
}

export function checkPartOfSibling(name: string, fields: Field[], spot: Spot, around: Surroundings): void {
  const field = fields.find((each) => each.name === name);
  if (field?.kind !== 'value' || !field.readAs?.sibling) return;
  const { sibling, part } = field.readAs;
  const whole = fields.find((each) => each.name === sibling);
  if (!whole) spot.unknown(`There is no field or value type "${sibling}".`, sibling, namesOf(fields));
  else if (
    whole.kind !== 'value' ||
    whole.readAs?.sibling ||
    whole.compute ||
    whole.follow ||
    whole.list !== field.list
  )
    spot.report(`"${sibling}" must be a value that is read from this page, and a list only if "${name}" is one.`);
  else checkPart(whole.readAs?.is ?? whole.is, part, field.is, spot, around);
}

function checkPart(whole: string, part: string | undefined, is: string, spot: Spot, { values }: Surroundings): void {
  const { parts = {}, units, scalar } = values.get(whole)?.output ?? {};
  const scalars: Record<string, string | undefined> = {
    ...Object.fromEntries(Object.entries(parts).map(([name, each]) => [name, each.scalar])),
    ...(units && { value: 'Float', unit: 'String' }),
    ...(parts.currency && { cents: 'Int', upper: 'Float' }),
    ...(scalar === 'Date' && { instant: 'String' }),
  };
  const held = part === undefined ? (scalar ?? Object.values(scalars)[0]) : scalars[part];
  if (part !== undefined && !Object.hasOwn(scalars, part))
    spot.unknown(`${whole} has no part "${part}".`, part, Object.keys(scalars));
  else if ((is === 'Number' || is === 'Int') && held !== 'Float' && held !== 'Int')
    spot.report(`${[whole, part].filter(Boolean).join('.')} is not a number, so it cannot give one.`);
}
