import * as z from 'zod';
import { NEEDED_CLUES } from '../model.js';
import { flag, keys, looseText, oneOrMany, text } from './parts.js';

export const clues = keys({
  shape: oneOrMany(z.string())
    .optional()
    .describe('How the value is printed: "#" for a digit, and "Aa", "AA" or "a" for a word.'),
  only: flag('No other text on the page has this shape.'),
  titled: flag("The value is also in the page's title."),
  named: text('Words in the classes and ids on or around the value, the most telling first.'),
  after: looseText.optional().describe('The words that come just before the value, when they are not its label.'),
  before: looseText.optional().describe('The words that come just after the value.'),
  thing: text('The type of the embedded thing that has the "schemaOrg" property, or "meta" for a <meta> value.'),
  column: flag('The label heads the column that the value is in.'),
  inline: flag('The label is part of the same text as the value.'),
  extent: z
    .enum(['element', 'line', 'text'])
    .optional()
    .describe('The value is a whole element (the default), one line of it, or a text between its tags.'),
  part: text('A pattern (flags iu) whose first group cuts the value out of a longer text.'),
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
