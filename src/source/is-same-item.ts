// A link may lead to another thing than its row shows: a sold item's successor, a login, the front page.

import { namingFieldOf } from '../definition/fields.js';
import type { SemanticType, ValueField } from '../definition/model.js';
import type { Json, Reading } from '../definition/record.js';
import { fold, words } from '../values/fold.js';
import type { ValueTypes } from '../values/value-type.js';

/** Whether a page's record is the one in a list's row. `names` are those of all the list's rows, folded. */
export function isSameItem(
  row: Reading,
  page: Reading,
  { fields, identity }: SemanticType,
  names: ReadonlySet<string>,
  values: ValueTypes,
): boolean {
  const naming = namingFieldOf(fields);
  const verdicts = new Map<string, boolean>();
  for (const field of fields) {
    const [ours = null, theirs = null] = [row.data[field.name], page.data[field.name]];
    if (
      field.kind === 'value' &&
      field !== naming &&
      !row.guesses?.includes(field.name) &&
      isTelling(field) &&
      ours !== null &&
      theirs !== null
    )
      verdicts.set(field.name, valuesAgree(field, ours, theirs, values));
  }
  const keys = identity.map((set) =>
    set.map((term) => term.replace(/^~|[?.].*/g, '')).filter((term) => term !== '_site'),
  );
  if (keys.some((set) => set.length > 0 && set.every((name) => verdicts.get(name)))) return true;
  if (keys.flat().some((name) => verdicts.get(name) === false)) return false;

  const agreeing = [...verdicts.values()].filter(Boolean).length;
  const listed = naming && row.data[naming.name];
  if (!naming || typeof listed !== 'string') return agreeing * 2 > verdicts.size;
  const isBorneOut = agreeing > 0 && agreeing === verdicts.size;
  const own = page.data[naming.name];
  if (typeof own !== 'string') return isBorneOut;
  if (fold(own).replaceAll(' ', '') === fold(listed).replaceAll(' ', '')) return true;
  if (names.has(fold(own))) return false;
  return isShortFor(listed, own) || isShortFor(own, listed) || (isBorneOut && mostlyShareWords(listed, own));
}

/** Many things share a flag or a choice, and one thing has many addresses. */
const isTelling = ({ is, list, values, compute }: ValueField): boolean =>
  !list && !values && !compute && !['Boolean', 'Url', 'Image'].includes(is);

/** Two pages word a text differently, so texts disagree only in their numbers, or with no word in common. */
export function valuesAgree(field: ValueField, a: Json, b: Json, values: ValueTypes): boolean {
  if (field.is !== 'Text' && !field.list) return values.get(field.is)?.equal(a, b, field.within, field.unit) === true;
  const [ours, theirs] = [words(`${a}`), words(`${b}`)];
  return (
    ours.join('') === theirs.join('') || (!numbersDiffer(ours, theirs) && ours.some((word) => theirs.includes(word)))
  );
}

/** Each has a number that the other lacks. */
function numbersDiffer(a: string[], b: string[]): boolean {
  const hasOwn = (own: string[], other: string[]) => own.some((word) => /\d/.test(word) && !other.includes(word));
  return hasOwn(a, b) && hasOwn(b, a);
}

const CUT_SHORT = /\s*(?:\.{3}|…)$/;
const BETWEEN_PARTS = /\s[-–—|·•/]\s|[:,;|]\s|[()[\]（）：｜]|\s(?:by|at)\s/;

/** "Low Wa…" is short for "Low Water", and so is "Low Water" for "Low Water (paperback)", but not for "Low Water Mark". */
function isShortFor(short: string, long: string): boolean {
  const stub = fold(short);
  if (!stub) return false;
  if (CUT_SHORT.test(short)) return fold(long).startsWith(stub);
  const parts = long.split(BETWEEN_PARTS).slice(0, 8);
  return parts.some((_, from) => parts.some((_, to) => fold(parts.slice(from, to + 1).join(' ')) === stub));
}

function mostlyShareWords(a: string, b: string): boolean {
  const [short = [], long = []] = [words(a), words(b)].sort((x, y) => x.length - y.length);
  return !numbersDiffer(short, long) && short.filter((word) => long.includes(word)).length >= short.length * 0.75;
}
