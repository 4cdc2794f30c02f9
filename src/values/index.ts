import { UsageError } from '../support/errors.js';
import { address } from './address.js';
import { airport } from './airport.js';
import { area } from './area.js';
import { boolean } from './boolean.js';
import { date } from './date.js';
import { defineValueType, type ValueTypeDefinition } from './define.js';
import { duration } from './duration.js';
import { email } from './email.js';
import { flightNumber } from './flight-number.js';
import { gtin } from './gtin.js';
import { image } from './image.js';
import { int } from './int.js';
import { length } from './length.js';
import { mass } from './mass.js';
import { moment } from './moment.js';
import { money } from './money.js';
import { number } from './number.js';
import { percent } from './percent.js';
import { phone } from './phone.js';
import { pressure } from './pressure.js';
import { rating } from './rating.js';
import { speed } from './speed.js';
import { temperature } from './temperature.js';
import { text } from './text.js';
import { url } from './url.js';
import type { ValueType, ValueTypes } from './value-type.js';
import { volume } from './volume.js';
import { weekday } from './weekday.js';

export { defineValueType, type ValueTypeDefinition };

export const builtInValueTypes: ValueType[] = [
  text,
  email,
  url,
  int,
  number,
  percent,
  boolean,
  phone,
  address,
  money,
  rating,
  date,
  moment,
  weekday,
  airport,
  flightNumber,
  gtin,
  temperature,
  speed,
  pressure,
  length,
  area,
  volume,
  mass,
  duration,
  image,
];

/** The built-in value types and those of plugins, by name. A later one replaces an earlier one of its name. */
export function createValueTypes(extra: readonly ValueTypeDefinition[] = []): ValueTypes {
  return new Map(
    [...builtInValueTypes, ...extra].map((definition) => [checked(definition).name, defineValueType(definition)]),
  );
}

/** Plugins may be plain JavaScript, which no compiler has checked. */
function checked(definition: ValueTypeDefinition): ValueTypeDefinition {
  const name: unknown = definition?.name;
  if (typeof name !== 'string' || !/^[A-Za-z][A-Za-z\d_]*$/.test(name)) {
    throw new UsageError(
      `A value type needs a "name" of letters and digits, but one has ${JSON.stringify(name) ?? 'none'}.`,
    );
  }
  if (typeof definition.find !== 'function') throw new UsageError(`The value type "${name}" needs a "find" function.`);
  return definition;
}
