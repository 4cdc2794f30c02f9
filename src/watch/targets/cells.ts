import { type GraphQLInputType, getNullableType, isEnumType, isListType } from 'graphql';
import type { Json } from '../../definition/record.js';
import type { ValueTypes } from '../../values/value-type.js';

const TRUE = /^(true|yes|y|t|on|1|x)$/i;
const FALSE = /^(false|no|n|f|off|0)$/i;

/** A cell's text as a value of a variable's type. Text that is not plainly one is given back, for GraphQL to refuse. */
export function fromCell(text: string, wanted: GraphQLInputType, values: ValueTypes, now: Date): Json {
  const type = getNullableType(wanted);
  if (isListType(type)) {
    const items = text.split(/[|;\n]/.test(text) ? /[|;\n]/ : ',').map((item) => item.trim());
    return items.filter(Boolean).map((item) => fromCell(item, type.ofType, values, now));
  }
  if (isEnumType(type)) {
    const member = text.replace(/[\s-]+/g, '_').toUpperCase();
    return type.getValues().find(({ name }) => name.toUpperCase() === member)?.name ?? text;
  }
  switch (type.name) {
    case 'Boolean':
      return TRUE.test(text) || (FALSE.test(text) ? false : text);
    case 'Int':
    case 'Float':
      return numberOf(text, type.name === 'Int') ?? text;
    case 'Date':
      return dateOf(text, values, now) ?? text;
    default:
      return text;
  }
}

/** Either mark may be the decimal one, so `1,234` is a whole number or else refused. */
function numberOf(text: string, whole: boolean): number | undefined {
  const bare = text.replace('−', '-').replace(/(?<=\d)[\s'’](?=\d{3}\b)/g, '');
  const withPoint = /^[-+]?(\d{1,3}(,\d{3})+|\d*)(\.\d+)?(e[-+]?\d+)?$/i.test(bare)
    ? Number(bare.replaceAll(',', ''))
    : NaN;
  const withComma = /^[-+]?(\d{1,3}(\.\d{3})+|\d*)(,\d+)?$/.test(bare)
    ? Number(bare.replaceAll('.', '').replace(',', '.'))
    : NaN;
  const fits = whole ? Number.isInteger : Number.isFinite;
  // A lone point is a decimal point, as it is in GraphQL.
  const readings = new Set([withPoint, !whole && /^[^.,]*\.[^.,]*$/.test(bare) ? NaN : withComma].filter(fits));
  return readings.size === 1 ? [...readings][0] : undefined;
}

/** A date that reads the same with the day first and with the month first. */
function dateOf(text: string, values: ValueTypes, now: Date): Json | undefined {
  const readings = ['en-US', 'en-GB'].map((locale) => values.get('Date')?.from(text, { locale, now }));
  const dates = new Set(readings.filter(Boolean));
  return dates.size === 1 ? [...dates][0] : undefined;
}
