import type * as z from 'zod';
import { closest, didYouMean } from '../support/suggest.js';
import { isRecord } from './record.js';
import { type KeyPath, quotedChoices, type Reporter } from './reporter.js';
import { isExtension } from './shapes/parts.js';

type Issue = z.core.$ZodIssue;
type Container = Record<string | number, unknown>;

/** A definition as it was written. */
export interface Written {
  data: unknown;
  /** The characters of a number or boolean as they were typed, where that is known: `1.10`, not `1.1`. */
  typed?(path: KeyPath): string | undefined;
}

interface Draft extends Written {
  reporter: Reporter;
  /** Removed as broken, so that their absence is not a second mistake. */
  dropped: Set<string>;
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of keys',
  record: 'a map of keys',
};

/**
 * Checks a definition against its shape, and reports every mistake. Each is then mended or cut out, so that what is
 * left can be checked further; the result is undefined only when nothing usable is left.
 */
export function validate<T>(shape: z.ZodType<T>, written: Written, reporter: Reporter): T | undefined {
  const draft: Draft = {
    ...written,
    data: JSON.parse(JSON.stringify(written.data ?? null)),
    reporter,
    dropped: new Set(),
  };
  while (draft.data !== undefined) {
    const result = shape.safeParse(draft.data);
    if (result.success) return result.data;
    const issues = result.error.issues.flatMap(innermost);
    // A misspelt key is mended first, or the key that was meant would be reported as missing too.
    const keyIssues = issues.filter(({ code }) => code === 'unrecognized_keys' || code === 'invalid_key');
    if (keyIssues.length > 0) for (const issue of keyIssues) mendKeys(issue, draft);
    else for (const path of issues.flatMap((issue) => judgeValue(issue, draft))) drop(path, draft);
  }
  return undefined;
}

/** Of a union's choices, the one of the value's own kind explains what is wrong. */
function innermost(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const choices = issue.errors.map((errors) => errors.flatMap(innermost));
  const fitting = choices.find((errors) =>
    errors.every((error) => error.path.length > 0 || kindsOf(error).length === 0),
  );
  return fitting?.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

function kindsOf(issue: Issue): string[] {
  if (issue.code === 'invalid_union') return [...new Set(issue.errors.flat().flatMap(kindsOf))];
  return issue.code === 'invalid_type' ? [KINDS[issue.expected] ?? issue.expected] : [];
}

function mendKeys(issue: Issue, { data, reporter }: Draft): void {
  const path = issue.path as KeyPath;
  if (issue.code !== 'unrecognized_keys') {
    delete (valueAt(data, path.slice(0, -1)) as Container)[path.at(-1) ?? ''];
    return;
  }
  const map = valueAt(data, path) as Container;
  const known = issue.message.split(' ');
  for (const key of issue.keys) {
    if (!isExtension(key)) {
      const place = path.length > 0 ? ` in ${nameOf(path).replace(/^A/, 'a')}` : '';
      reporter.at(...path, key).unknown(`There is no key "${key}"${place}.`, key, known, 'key');
      const meant = closest(key, known);
      if (meant !== undefined && !Object.hasOwn(map, meant)) map[meant] = map[key];
    }
    delete map[key];
  }
}

/** Returns the path if its value must go. A bare number where text is due is no mistake. */
function judgeValue(issue: Issue, draft: Draft): KeyPath[] {
  const path = issue.path as KeyPath;
  const value = valueAt(draft.data, path);
  const [parent, key] = [path.slice(0, -1), path.at(-1) ?? ''];
  if ((typeof value === 'number' || typeof value === 'boolean') && kindsOf(issue).includes('text')) {
    (valueAt(draft.data, parent) as Container)[key] = draft.typed?.(path) ?? String(value);
    return [];
  }
  if (value !== undefined) {
    draft.reporter.at(...path).report(`${nameOf(path)} ${complaint(issue, value)}`);
    return [path];
  }
  if (!draft.dropped.has(path.join('\n')))
    draft.reporter.at(...parent).report(`${nameOf(parent)} needs "${key}".`, 'key');
  return [parent];
}

function complaint(issue: Issue, value: unknown): string {
  if (issue.code === 'invalid_value') {
    const choices = issue.values.map(String);
    return `must be ${quotedChoices(choices)}, ${insteadOf(value)}.${didYouMean(String(value), choices)}`;
  }
  if (issue.code === 'too_small') return `must be at least ${issue.minimum}, ${insteadOf(value)}.`;
  if (issue.code === 'too_big') return `must be at most ${issue.maximum}, ${insteadOf(value)}.`;
  return `must be ${kindsOf(issue).join(' or ') || issue.message}, ${insteadOf(value)}.`;
}

function insteadOf(value: unknown): string {
  if (value === null) return 'but it is empty';
  if (Array.isArray(value)) return 'not a list';
  return isRecord(value) ? 'not a map' : `not ${JSON.stringify(value).slice(0, 60)}`;
}

function nameOf(path: KeyPath): string {
  const key = path.findLast((step) => typeof step === 'string');
  if (key === undefined) return 'The definition';
  return typeof path.at(-1) === 'number' ? `An item of "${key}"` : `"${key}"`;
}

/** A list goes whole, since taking one item out would shift the positions of the others. */
function drop(path: KeyPath, draft: Draft): void {
  const end = path.findLastIndex((step) => typeof step === 'string');
  const key = path[end];
  if (key === undefined) {
    draft.data = undefined;
    return;
  }
  const map = valueAt(draft.data, path.slice(0, end));
  if (!isRecord(map)) return;
  const value = map[key];
  const inside =
    typeof value === 'object' && value !== null && !Array.isArray(value) ? Object.keys(value) : [value].flat();
  for (const name of [key, ...inside]) draft.reporter.lost.add(String(name));
  draft.dropped.add(path.slice(0, end + 1).join('\n'));
  delete map[key];
}

const valueAt = (data: unknown, path: KeyPath): unknown =>
  path.reduce((value, key) => (value as Container | undefined)?.[key], data);
