import * as z from 'zod';
import { anything, flag, keys, looseText, oneOrMany, optionalText, secretNames, span } from './parts.js';

const notification = keys({
  webhook: z.string().describe('The address to which each change is posted. It may hold {{ secrets.NAME }}.'),
  secret: looseText.optional().describe('The key that signs each delivery, as in {{ secrets.HOOK_KEY }}.'),
});

export const watchShape = keys({
  description: optionalText('A note for whoever reads the file.'),
  query: z.string().describe('The GraphQL query to run.'),
  each: optionalText('A CSV file beside this one: a run for each row, whose columns are the variables.'),
  variables: oneOrMany(z.record(z.string(), anything))
    .optional()
    .describe("The query's variables; with a list, a run for each item."),
  every: span.optional().describe('The time between runs. Default: 1h.'),
  keep: z
    .enum(['changes', 'latest', 'all'])
    .optional()
    .describe('Which answers the history keeps: those that changed (the default), only the latest, or all.'),
  when: looseText.optional().describe('A JSONata condition over "old" and "new": when to notify. Default: any change.'),
  secrets: secretNames.optional().describe('The environment names that "notify" may see as secrets.NAME.'),
  notify: oneOrMany(notification).optional().describe('Where changes are sent.'),
  enabled: flag('False turns the watch off.'),
});

export type WrittenWatch = z.infer<typeof watchShape>;
