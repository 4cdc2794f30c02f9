// The keys that learning writes on a field: its `clues` and its `slot`.
import * as z from 'zod';
import { NEEDED_CLUES } from '../model.js';
import { flag, keys, looseText, oneOrMany, optionalText } from './parts.js';

export const cluesShape = keys({
  shape: oneOrMany(z.string())
    .optional()
    .describe('How the value is printed: "#" for a digit, and "Aa", "AA" or "a" for a word.'),
  only: flag('No other text on the page has this shape.'),
  titled: flag("The value is also in the page's title."),
  named: optionalText('Words in the classes and ids on or around the value, the most telling first.'),
  after: looseText.optional().describe('The words that come just before the value, when they are not its label.'),
  before: looseText.optional().describe('The words that come just after the value.'),
  thing: optionalText(
    'The type of the embedded thing that has the "schemaOrg" property, or "meta" for a <meta> value.',
  ),
  column: flag('The label heads the column that the value is in.'),
  inline: flag('The label is part of the same text as the value.'),
  extent: z
    .enum(['element', 'line', 'text'])
    .optional()
    .describe('The value is a whole element (the default), one line of it, or a text between its tags.'),
  part: optionalText('A pattern (flags iu) whose first group cuts the value out of a longer text.'),
  separator: z.string().min(1).optional().describe('What parts the items of a list that is printed as one text.'),
  needs: z
    .enum(NEEDED_CLUES)
    .optional()
    .describe("A value that this clue does not point at is not the field's, since some pages lack the field."),
  repeated: flag('The value is sought in each record of a list, where "css" and "path" start.'),
})
  .optional()
  .describe(
    'Written by "semole learn". With it the label, heading, schemaOrg, css and path vote, so that one which breaks is outvoted.',
  );

export const slotShape = keys({
  css: optionalText('A CSS selector for the element that holds the value.'),
  path: optionalText('An LPath to that element, in place of "css".'),
  stated: optionalText(
    'Where the page states it for programs: "Product offers.price", "meta og:title", "title" or "address".',
  ),
  attribute: optionalText("The value is this attribute of the element, and not the element's text."),
  extent: z
    .enum(['line', 'text'])
    .optional()
    .describe('The value is one line of the element, or a text between its tags. Default: all of it.'),
  label: oneOrMany(looseText).optional().describe('The words that open the text, or come just before it.'),
  column: flag('The label heads the column that the value is in.'),
  index: z.int().optional().describe('Which of several matches it is: 0 for the first, and -1 for the last.'),
  among: z.int().min(1).optional().describe('How many matches there must be, for "index" to count.'),
  part: optionalText('A pattern (flags iu) whose first group cuts the value out of a longer text.'),
  each: optionalText('A CSS selector for the items of a list, inside the element. Default: each line is an item.'),
  separator: z.string().min(1).optional().describe('What parts the items of a list that is printed as one text.'),
  multiline: flag('The text may run over several lines.'),
  amid: flag('Other words may stand around the value, as long as none of them is such a value too.'),
  shape: oneOrMany(z.string())
    .optional()
    .describe('How the text must be printed: "#" for a digit, and "Aa", "AA" or "a" for a word.'),
  optional: flag('A page that has nothing here, and no other sign of the field, lacks the value.'),
  below: z.int().min(1).optional().describe('With "optional": only when "css" matches fewer elements than this.'),
  despite: z.array(z.string()).optional().describe('The signs of the field that pages without its value have too.'),
  confidence: z.number().min(0).max(1).optional().describe('The confidence of a value that is read here.'),
})
  .optional()
  .describe(
    'Written by "semole learn": where the markup has the value. A page that fails its checks is read in the ordinary way.',
  );
