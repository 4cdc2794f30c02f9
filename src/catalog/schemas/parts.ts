// Fields that a page prints as one value: a price and its currency, the ends of a range, the parts of an address.
import { own } from '../../definition/record.js';
import type { WrittenField } from '../../definition/shapes/type.js';
import type { PropertyMeaning } from './meaning.js';
import type { Shape } from './shape.js';

export interface SchemaProperty {
  /** As the schema has it. */
  key: string;
  /** As the type has it. */
  name: string;
  shape: Shape;
  meaning: PropertyMeaning;
}

/** An Address's parts, by their meanings in the glossary. */
const OF_ADDRESS: Record<string, string> = {
  street: 'street',
  city: 'city',
  region: 'region',
  postcode: 'postalCode',
  country: 'country',
};
const WHOLE_ADDRESS = 'wholeAddress';

/** The keys of each field that is a part of another, and the hidden fields that read a whole which the schema lacks. */
export function partsAmong(all: SchemaProperty[]) {
  const parts = new Map<SchemaProperty, WrittenField>();
  const wholes = new Map<string, WrittenField>();
  const numbers = all.filter(({ shape: { kind } }) => kind === 'number' || kind === 'integer');
  const texts = all.filter(({ shape }) => shape.kind === 'string');
  const partOf = (whole: SchemaProperty | undefined, part: string, field: SchemaProperty | undefined, is = 'Text') =>
    whole && field && parts.set(field, { is, readAs: `${whole.name}.${part}`, label: [] });

  const amounts = [
    ...numbers.filter(({ meaning, shape }) => meaning.is === 'Money' && meaning.end !== 'upper' && !shape.members),
    ...texts.filter(({ meaning, shape }) => meaning.string === 'Money' && !shape.members && !shape.keywords.format),
  ];
  const currency = texts.find(({ meaning }) => meaning.id === 'currency');
  partOf(amounts[0], 'currency', currency);
  for (const upper of numbers.filter(({ meaning }) => meaning.end === 'upper')) {
    const lower = amounts.find(({ meaning }) => meaning.end === 'lower' && meaning.id === upper.meaning.id);
    partOf(lower, 'upper', upper, upper.shape.kind === 'integer' ? 'Int' : 'Number');
  }
  const measure = numbers.find(
    ({ meaning: { is, unit } }) => !unit && /^(?:Mass|Length|Area|Speed|Temperature)$/.test(`${is}`),
  );
  const unit = texts.find(({ key }) => key === 'unit');
  partOf(measure, 'unit', unit);

  // These keep their labels, for a page that prints each part by itself.
  const placed = texts.filter(
    ({ meaning: { id = '', isWhole }, shape }) => isWhole && own(OF_ADDRESS, id) && !shape.members,
  );
  const address = texts.find(
    ({ meaning, shape }) => meaning.is === 'Address' && !shape.members && !shape.keywords.format,
  );
  if (address || placed.some(({ meaning }) => meaning.id === 'street')) {
    if (!address) wholes.set(WHOLE_ADDRESS, { is: 'Address', hidden: true, label: 'Address' });
    for (const field of placed)
      parts.set(field, { readAs: `${address?.name ?? WHOLE_ADDRESS}.${OF_ADDRESS[field.meaning.id ?? '']}` });
  }
  return { parts, wholes };
}
