import * as z from 'zod';
import { cluesShape, slotShape } from './learned.js';
import { flag, keys, looseText, named, oneOrMany, optionalText, span, texts } from './parts.js';

const sets = z.array(oneOrMany(z.string()));

const identity = sets
  .optional()
  .describe(
    'Two records are one thing when all fields of any one set are present and equal: [[name, phone], [sku]]. "~field" need only be alike, "field?" must agree only where both have it, and "_site" keeps sources apart.',
  );

const order = optionalText('The field to sort by; "-posted" puts the largest first.');

/** The keys that say where a value stands. A site template may replace each of them. */
export const locatingKeys = {
  description: optionalText('What the field holds. It is shown in the GraphQL schema.'),
  required: flag('Without this field there is no record.'),
  label: oneOrMany(looseText)
    .optional()
    .describe(
      "The words that a person reads beside the value; /…/ is a pattern. Default: the field's name, split into words. [] for none.",
    ),
  near: optionalText('A sibling field whose value serves as the label.'),
  side: z
    .enum(['after', 'before'])
    .optional()
    .describe('Where the value stands from its label, when only one is right.'),
  match: optionalText('A JavaScript pattern (flags iu). The match, or its group named "value", is then read as "is".'),
  looksLike: optionalText(
    'A pattern (flags iu) that many items of a list fit. It helps to find the list, and drops no item.',
  ),
  suchAs: oneOrMany(looseText)
    .optional()
    .describe('Values that the field often has. One that stands alone near the subject needs no label.'),
  values: z
    .union([named(oneOrMany(looseText)), z.array(z.string())])
    .optional()
    .describe('Makes an enum: each member with the words that mean it, as in { ARRIVED: [Arrived, Landed] }.'),
  heading: flag('The value names what the page, or the group, is about.'),
  stated: flag(
    "On a page of one thing, embedded data comes first, and no guess is given. A Url is the page's own address.",
  ),
  schemaOrg: oneOrMany(z.string())
    .optional()
    .describe("The property in JSON-LD, microdata or Open Graph; dotted, or a list. Default: the field's name."),
  unit: looseText.optional().describe('The unit, or currency, to assume when the page prints none.'),
  within: z
    .union([z.number().min(0), span])
    .optional()
    .describe('How far two sources may differ and still agree; for times, a span such as 10m.'),
  path: oneOrMany(z.string()).optional().describe("An LPath, or several. Its candidates compete with the labels'."),
  css: oneOrMany(z.string())
    .optional()
    .describe("A CSS selector, or several. Its candidates compete with the labels'."),
  clues: cluesShape,
  slot: slotShape,
  never: oneOrMany(looseText)
    .optional()
    .describe('Texts that every page of the site prints, and that are not the value unless they follow its label.'),
  absent: flag('The site does not have this field: it is null, whatever a page seems to say.'),
  compute: looseText.optional().describe("A JSONata expression over the record's other fields."),
  follow: optionalText('A sibling Url field: this field is read from the page behind it, only when it is selected.'),
  identity,
  order,
};

/** The keys that decide what the GraphQL schema looks like. Only the type may set them. */
export const shapingKeys = {
  is: optionalText(
    'A value type, such as Text or Money, or another type that is read from the same page. Default: Text.',
  ),
  readAs: optionalText(
    'Finds a Number, Int or Text as another value type, such as Money, or takes a part of one: Moment.time, price.currency.',
  ),
  list: flag('Many values; with "fields", every repeated group on the page.'),
  hidden: flag('The field is read only for "compute" or "follow", and is left out of answers.'),
  merge: z
    .enum(['vote', 'least', 'greatest', 'newest', 'all'])
    .optional()
    .describe("Which of the sources' values is given; all joins the items of a list. Default: vote."),
  ask: optionalText(
    'A query whose answer this field holds. It runs after merging, and only when the field is selected.',
  ),
  with: texts.optional().describe('The arguments for "ask", with {{ }} over the other fields and the query\'s "args".'),
};

export type LocatingKeys = z.infer<z.ZodObject<typeof locatingKeys>>;

export interface WrittenField extends LocatingKeys, z.infer<z.ZodObject<typeof shapingKeys>> {
  fields?: WrittenFields;
}

export type WrittenFields = Record<string, WrittenField | string>;

const field: z.ZodType<WrittenField> = keys({
  ...shapingKeys,
  ...locatingKeys,
  fields: z.lazy(() => fields.optional()).describe('The fields of a nested record.'),
});

const fields: z.ZodType<WrittenFields> = named(z.union([z.string().describe('Short for { is: … }.'), field]));

const argument = z.union([
  z.string().describe('A value type, with "!" when the argument is required.'),
  keys({
    is: z.string().describe('A value type, with "!" when the argument is required.'),
    description: optionalText('What the argument means. It is shown in the GraphQL schema.'),
  }),
]);

const query = keys({
  description: optionalText('What the query gives. It is shown in the GraphQL schema.'),
  args: named(argument).optional().describe('The arguments, as in { name: Text!, near: Text }.'),
  matches: named(oneOrMany(z.string()))
    .optional()
    .describe('For an argument, the field, or fields taken together, that must agree with it.'),
  list: flag('The query gives many records; on a page it reads every repeated group.'),
  order,
});

export const typeShape = keys({
  type: z.string().describe('The name of the type, as GraphQL shows it.'),
  description: optionalText('What the type is. It is shown in the GraphQL schema.'),
  schemaOrg: oneOrMany(z.string()).optional().describe('The schema.org types that stand for it in embedded data.'),
  queries: named(query).optional().describe('The GraphQL queries that give this type, by name.'),
  identity,
  needsAny: sets
    .optional()
    .describe(
      'A page is of this type only when it gives every required field and all of any one of these sets. Default: any one field.',
    ),
  freshFor: span.optional().describe('How long a record stays fresh; its freshness halves in this time. Default: 1h.'),
  asOf: optionalText("The field that holds the page's own time stamp."),
  fields: fields.describe('The fields, by name.'),
});

export type WrittenType = z.infer<typeof typeShape>;
export type WrittenQuery = z.infer<typeof query>;
