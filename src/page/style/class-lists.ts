import { type ClassName, classNamesOf } from './class-names.js';
import type { Convention } from './conventions.js';
import type { Declared } from './style.js';

/** What one `class` attribute tells. */
export interface ClassList {
  names: ClassName[];
  /** What its conventional names do together. */
  conventional: Declared | undefined;
  hints: string;
  look: string;
}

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

  allNames(): Set<string> {
    const names = new Set<string>();
    for (const attribute of this.all) for (const { name } of this.get(attribute).names) names.add(name);
    return names;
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
  return { names, conventional: conventions.length > 0 ? together(conventions) : undefined, hints, look };
}

function together(conventions: Convention[]): Declared {
  const style: Declared = {};
  for (const convention of conventions.sort((a, b) => a.rank - b.rank)) Object.assign(style, convention.style);
  return style;
}
