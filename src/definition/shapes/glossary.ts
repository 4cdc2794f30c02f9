import * as z from 'zod';
import { MEANING_KINDS } from '../model.js';
import { keys, looseText, named, oneOrMany } from './parts.js';

/** `schema/glossary/<language>.yaml`: for each meaning, the labels that pages in that language print. */
export const wordsShape = named(oneOrMany(looseText));

/** `schema/glossary/meanings.yaml`: what else is known of each meaning. */
export const meaningsShape = named(
  keys({
    kind: z.enum(MEANING_KINDS).optional(),
    properties: oneOrMany(z.string()).optional(),
    names: oneOrMany(z.string()).optional(),
  }),
);
