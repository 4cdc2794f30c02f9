// Checks `readAs`, by which a plain number or text is found as a richer value.
import type { Field, ValueField } from '../model.js';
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
  if (written.required) spot.report(`A part of "${head}" cannot be required. Require "${head}" itself.`);
  return { sibling: head, part };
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
    ...(parts.currency && { cents: 'Int' }),
  };
  const held = part === undefined ? (scalar ?? Object.values(scalars)[0]) : scalars[part];
  if (part !== undefined && !Object.hasOwn(scalars, part))
    spot.unknown(`${whole} has no part "${part}".`, part, Object.keys(scalars));
  else if ((is === 'Number' || is === 'Int') && held !== 'Float' && held !== 'Int')
    spot.report(`${[whole, part].filter(Boolean).join('.')} is not a number, so it cannot give one.`);
}
