import type { Catalog } from '../catalog/index.js';
import type { Field } from '../definition/model.js';

/** Names the GraphQL types that are made for a user's types. A name that is taken gains the prefix `Semole`. */
export class TypeNames {
  readonly #taken = new Set<string>();

  constructor({ types, values }: Catalog) {
    for (const { name, output } of values.values()) if (output.kind !== 'measure') this.#taken.add(name);
    for (const { name, fields } of types.values()) {
      this.#taken.add(name);
      this.#addGenerated(fields);
    }
  }

  claim(wanted: string): string {
    if (this.#taken.has(wanted)) return this.claim(`Semole${wanted}`);
    this.#taken.add(wanted);
    return wanted;
  }

  #addGenerated(fields: Field[]): void {
    for (const field of fields) {
      if (field.kind !== 'ask' && field.typeName) this.#taken.add(field.typeName);
      if (field.kind === 'record') this.#addGenerated(field.fields);
    }
  }
}
