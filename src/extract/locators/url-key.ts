import type { ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import type { Context } from '../context.js';
import { findPhrase } from '../labels/find-phrase.js';
import { readText } from '../read-value.js';
import { describesSubject } from '../standing.js';
import { subjectOf } from '../subject.js';
import { urlKey as weights } from '../weights/unprinted.js';
import { schemaOrg } from './schema-org.js';

/** A run of letters and digits with enough digits to be a key, and no word. `p` or `id` before a number only says so. */
const CODE = /(?<![a-z\d])(?:p|id|sku|item)?(\d{5,20}|(?=(?:[a-z]*\d){2})(?=\d*[a-z])[a-z\d]{7,24})(?![a-z\d])/gi;
const KEY_PARAMETER = /(?:^|_|[a-z](?=Id|ID|Sku))(?:id|sku|pid|item|code)$|^p$/i;

/** Offers the key in the page's address to a field that has schema.org's `identifier` among its properties. */
export function urlKey(field: ValueField, context: Context): Candidate[] {
  const { url } = context.page;
  if (!field.schemaOrg.includes('identifier') || !describesSubject(field, context) || !url || !URL.canParse(url))
    return [];
  const { pathname, searchParams } = new URL(url);
  const keyed = [...searchParams]
    .filter(([name]) => KEY_PARAMETER.test(name) && !name.startsWith('utm'))
    .map(([, value]) => value);
  const subject = subjectOf(context)?.text.toLowerCase() ?? '';
  const codes = [pathname.replace(/%[\da-f]{2}/gi, ' '), ...keyed]
    .flatMap((part) => [...part.matchAll(CODE)].map((match) => match[1] ?? ''))
    // A code in the subject's name is a model's, and got into the address with the rest of that name.
    .filter((code) => !subject.replace(/[^a-z\d]/g, '').includes(code.toLowerCase()));
  return codes.flatMap((text, index) => {
    const [found] = readText(field, text, context);
    const isPrinted = findPhrase(text, context).length > 0;
    // Where the page states other keys, one that it keeps to its address is no more than a page number.
    if (!isPrinted && schemaOrg(field, context).length > 0) return [];
    const score =
      (isPrinted ? weights.printed : weights.unprinted) * (index === codes.length - 1 ? 1 : weights.earlier);
    return found ? { value: found.value, text, locator: 'url', score, spans: [] } : [];
  });
}
