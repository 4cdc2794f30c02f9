import type { Field, SemanticType } from '../../definition/model.js';
import { FillRates } from '../../support/fill-rates.js';

/** Counts the fields that a page gives, and those of its single nested records. */
export const fillRatesOf = ({ fields }: SemanticType): FillRates => new FillRates(namesOf(fields));

function namesOf(fields: Field[]): string[] {
  return fields.flatMap((field) => {
    if (field.kind === 'ask' || field.hidden || field.follow) return [];
    const isNested = field.kind === 'record' && !field.list;
    return isNested ? namesOf(field.fields).map((name) => `${field.name}.${name}`) : field.name;
  });
}
