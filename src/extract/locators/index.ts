import type { ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import { type Context, oncePer } from '../context.js';
import { reconcile } from '../reconcile.js';
import { withAddressed } from './address.js';
import { card } from './card.js';
import { distinct } from './distinct.js';
import { heading } from './heading.js';
import { hint } from './hint.js';
import { label } from './label.js';
import { meta } from './meta.js';
import { prominent } from './prominent.js';
import { schemaOrg } from './schema-org.js';
import { section } from './section.js';
import { state } from './state.js';
import { suchAs } from './such-as.js';
import { urlKey } from './url-key.js';

/** Offers a field's candidates from the whole page, in time that is linear in the page's size. */
export type Locator = (field: ValueField, context: Context) => Candidate[];

const locators: Locator[] = [label, heading, distinct, hint, schemaOrg, meta, section, prominent, urlKey, card, suchAs];

/** What every locator offers for a field. The list is shared, so it must not be changed. */
export const candidatesOf = oncePer((field: ValueField, context): readonly Candidate[] => {
  const offered = reconcile(
    field,
    locators.flatMap((locate) => locate(field, context)),
    context,
  );
  return withAddressed(field, context.page.document, [...offered, ...state(field, offered, context)], context);
});
