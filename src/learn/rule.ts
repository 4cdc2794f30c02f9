import type { AnyNode } from 'domhandler';
import type { Clues, ValueField } from '../definition/model.js';
import type { PageContext } from '../locate/context.js';
import { keyOf, pageTextOf, type Range } from '../locate/text/page-text.js';

/** What was learned of one field: the keys that a template lays over it. */
export interface FieldRule {
  label?: string[];
  heading?: boolean;
  schemaOrg?: string[];
  css: string[];
  path: string[];
  clues: Clues;
}

/** Where a field is taught: a whole page, or one record's group on it. */
export interface ExampleArea {
  context: PageContext;
  from: AnyNode;
  /** The keys of every example value, none of which may become part of a locator. */
  secrets: string[];
  /** Where the values of the record's fields are printed, as far as that is known. */
  taken: Range[];
}

/** What a setting prints. */
export const scopeOf = ({ from, context }: ExampleArea): Range =>
  pageTextOf(context).rangeOf(from) ?? { start: 0, end: 0 };

/** Whether a locator's wording gives away one of the example's values. A short one counts only as the whole wording. */
export function revealsValue(wording: string, { secrets }: Pick<ExampleArea, 'secrets'>): boolean {
  const key = keyOf(wording);
  return secrets.some((secret) => (secret.length < 3 ? key === secret : key.includes(secret)));
}

/** A field with a rule laid over it. */
export function taughtBy(rule: FieldRule, field: ValueField): ValueField {
  const { label: labels = field.labels, heading = field.heading, schemaOrg = field.schemaOrg, css, path, clues } = rule;
  return { ...field, labels, heading, schemaOrg, css, path, clues };
}

const MOST_SHAPES = 3;

/** One rule for two layouts: it has the labels, addresses and shapes of both, and the first one's other clues. */
export function joinRules(a: FieldRule, b: FieldRule): FieldRule {
  const both = (ours: string[] = [], theirs: string[] = []) => [...new Set([...ours, ...theirs])];
  const shape = both([a.clues.shape ?? []].flat(), [b.clues.shape ?? []].flat()).slice(0, MOST_SHAPES);
  return {
    ...a,
    label: a.label || b.label ? both(a.label, b.label) : undefined,
    css: both(a.css, b.css),
    path: both(a.path, b.path),
    clues: { ...a.clues, shape },
  };
}

/** A field's keys as a template has them, with nothing that is empty or a default. */
export function written({ label, heading, schemaOrg, css, path, clues }: FieldRule): Record<string, unknown> {
  const short = (items?: string[]) => (items?.length === 1 ? items[0] : items);
  const some = (items: string[]) => (items.length > 0 ? short(items) : undefined);
  const { shape = [], extent, ...others } = clues;
  const kept = Object.entries({
    shape: some([shape].flat()),
    ...others,
    extent: extent === 'element' ? undefined : extent,
  });
  const keys = { label: short(label), heading, schemaOrg: short(schemaOrg), css: some(css), path: some(path) };
  return {
    ...Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined)),
    clues: Object.fromEntries(kept.filter(([, value]) => value)),
  };
}
