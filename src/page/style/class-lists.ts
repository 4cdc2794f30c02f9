import { type ClassName, classNamesOf } from './class-names.js';
import type { Convention } from './conventions.js';

/** What one `class` attribute tells. */
export interface ClassList {
  names: ClassName[];
  /** Those of its names, in the order in which they apply. */
  conventions: Convention[];
  hints: string;
  look: string;
}

export const hasClass = ({ names }: ClassList, wanted: ReadonlySet<string>): boolean =>
  names.some(({ name }) => wanted.has(name));

/** A page's `class` attributes, each read once however many elements have it. */
export class ClassLists {
  readonly #read = new Map<string, ClassList>();

  constructor(private readonly all: Iterable<string>) {}

  get(attribute: string): ClassList {
    let list = this.#read.get(attribute);
    if (!list) {
      list = readClassList(attribute);
      this.#read.set(attribute, list);
    }
    return list;
  }

  /** Without reading any: many belong to elements that are never rendered. */
  allNames(): Set<string> {
    return new Set(
      [...this.all]
        .join(' ')
        .replace(/[\t\n\f]/g, ' ')
        .split(' '),
    );
  }
}

function readClassList(attribute: string): ClassList {
  const names = classNamesOf(attribute);
  const conventions: Convention[] = [];
  const looks: string[] = [];
  let hints = '';
  for (const name of names) {
    if (name.convention) conventions.push(name.convention);
    if (name.look) looks.push(name.look);
    if (name.hints) hints = hints ? `${hints} ${name.hints}` : name.hints;
  }
  const look = looks.length > 1 ? looks.sort().join('.') : (looks[0] ?? '');
  if (conventions.length > 1) conventions.sort((a, b) => a.rank - b.rank);
  return { names, conventions, hints, look };
}
