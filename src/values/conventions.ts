import { memo } from '../support/memo.js';

/** How one locale writes numbers and dates. */
export interface Conventions {
  language: string;
  /** The locale's own, or the likeliest for its language. */
  region: string | undefined;
  script: string | undefined;
  decimalComma: boolean;
  /** The order of the parts of `09/04/23`. */
  dateOrder: 'dmy' | 'mdy' | 'ymd';
}

const AMERICAN: Conventions = { language: 'en', region: 'US', script: 'Latn', decimalComma: false, dateOrder: 'mdy' };

/** Those of `en-US` for a tag that is malformed. */
export const conventionsOf = memo((tag): Conventions => {
  const locale = tag === 'en-US' || tag === 'en' ? undefined : parseLocale(tag);
  if (!locale) return AMERICAN;
  // The fallback keeps the machine's own locale out of it.
  const tags = [locale.baseName, 'en-US'];
  let dateOrder: Conventions['dateOrder'] | undefined;
  const { region, script } = locale.maximize();
  return {
    language: locale.language,
    region,
    script,
    decimalComma: new Intl.NumberFormat(tags, { numberingSystem: 'latn' }).format(1.5) === '1,5',
    get dateOrder() {
      dateOrder ??= dateOrderOf(tags);
      return dateOrder;
    },
  };
});

/** Reads tags as pages write them: `en_GB`, `de-DE, en`, `EN-uk`. */
export function parseLocale(tag: string): Intl.Locale | undefined {
  const written = /^\s*([a-z]{2,3}(?:[-_][a-z\d]{2,8}){0,2})(?![a-z])/i.exec(tag)?.[1];
  try {
    return written ? new Intl.Locale(written.replaceAll('_', '-').replace(/-uk$/i, '-GB')) : undefined;
  } catch {
    return undefined;
  }
}

function dateOrderOf(tags: string[]): Conventions['dateOrder'] {
  const parts = new Intl.DateTimeFormat(tags, { calendar: 'gregory', timeZone: 'UTC' }).formatToParts(0);
  const first = parts.find(({ type }) => type !== 'literal' && type !== 'era')?.type;
  if (first === 'year') return 'ymd';
  return first === 'month' ? 'mdy' : 'dmy';
}
