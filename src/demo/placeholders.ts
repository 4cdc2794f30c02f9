import { parseSpan } from '../definition/spans.js';

const FORMS = {
  instant: (at: Date) => `${at.toISOString().slice(0, 16)}:00Z`,
  date: (at: Date) => at.toISOString().slice(0, 10),
  weekday: (at: Date) => at.toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' }),
};

/** Fills `{{ instant }}`, `{{ date +2d }}` and `{{ weekday +1d }}`, counting from when the page was written. */
export function fillPlaceholders(page: string, written: Date): string {
  return page.replace(/\{\{ (instant|date|weekday)(?: \+(\w+))? \}\}/g, (_, form: keyof typeof FORMS, offset = '0s') =>
    FORMS[form](new Date(written.getTime() + (parseSpan(offset) ?? 0))),
  );
}
