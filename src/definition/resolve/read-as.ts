// Checks `readAs`, by which a plain number or text is found as a richer value.

import { inOrderOfNaming } from '../fields.js';
import type { Field, ValueField } from '../model.js';
import type { Reporter } from '../reporter.js';
import { listOf } from '../shapes/parts.js';
import type { WrittenField } from '../shapes/type.js';
import type { KnownDefinitions } from './known-definitions.js';
import { namesOf } from './references.js';

const PLAIN = ['Number', 'Int', 'Text', 'Url'];

export function resolveReadAs(
  written: WrittenField,
  reporter: Reporter,
  definitions: KnownDefinitions,
): ValueField['readAs'] {
  const { is = 'Text', readAs } = written;
  if (readAs === undefined) return undefined;
  if (!PLAIN.includes(is) || written.values || written.compute)
    return reporter.report(
      '"readAs" goes with a Number, an Int, a Text or a Url that has no "values" or "compute".',
      'key',
    );
  const [head = '', part] = readAs.split(/\.(.*)/s);
  if (definitions.values.has(head)) {
    checkPart(head, part, is, reporter, definitions);
    return { is: head, part };
  }
  if (part === undefined) return reporter.unknown(`There is no value type "${head}".`, head, definitions.values.keys());
  if (written.required && listOf(written.label ?? head).length === 0)
    reporter.report(`A part of "${head}" that has no label cannot be required. Require "${head}" itself.`);
  return { sibling: head, part };
}

export function asOneText(
  { readAs }: WrittenField,
  fields: Field[],
  reporter: Reporter,
): { isOneText: true } | undefined {
  if (readAs === undefined) return undefined;
  const [first, ...others] = inOrderOfNaming(fields);
  const isAlone = others.every((field) => field.kind === 'ask' || !field.required);
  if (readAs === 'Text' && first?.kind === 'value' && first.is === 'Text' && !first.list && isAlone)
    return { isOneText: true };
  return reporter.report(
    'A record may be read only as Text, which its heading or first field must be. No other may be required.',
  );
}

export function checkPartOfSibling(
  name: string,
  fields: Field[],
  reporter: Reporter,
  definitions: KnownDefinitions,
): void {
  const field = fields.find((each) => each.name === name);
  if (field?.kind !== 'value' || !field.readAs?.sibling) return;
  const { sibling, part } = field.readAs;
  const whole = fields.find((each) => each.name === sibling);
  if (!whole) reporter.unknown(`There is no field or value type "${sibling}".`, sibling, namesOf(fields));
  else if (
    whole.kind !== 'value' ||
    whole.readAs?.sibling ||
    whole.compute ||
    whole.follow ||
    whole.list !== field.list
  )
    reporter.report(`"${sibling}" must be a value that is read from this page, and a list only if "${name}" is one.`);
  else checkPart(whole.readAs?.is ?? whole.is, part, field.is, reporter, definitions);
}

function checkPart(
  whole: string,
  part: string | undefined,
  is: string,
  reporter: Reporter,
  { values }: KnownDefinitions,
): void {
  const { parts = {}, units, scalar } = values.get(whole)?.output ?? {};
  const scalars: Record<string, string | undefined> = {
    ...Object.fromEntries(Object.entries(parts).map(([name, each]) => [name, each.scalar])),
    ...(units && { value: 'Float', unit: 'String' }),
    ...(parts.currency && { cents: 'Int', upper: 'Float' }),
    ...(scalar === 'Date' && { instant: 'String' }),
  };
  const held = part === undefined ? (scalar ?? Object.values(scalars)[0]) : scalars[part];
  if (part !== undefined && !Object.hasOwn(scalars, part))
    reporter.unknown(`${whole} has no part "${part}".`, part, Object.keys(scalars));
  else if ((is === 'Number' || is === 'Int') && held !== 'Float' && held !== 'Int')
    reporter.report(`${[whole, part].filter(Boolean).join('.')} is not a number, so it cannot give one.`);
}
