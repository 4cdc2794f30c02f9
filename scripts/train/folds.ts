// The rankers, each fitted several times: on every lesson, and without each fold of the sites and of the types.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { modelOf, type Weights } from '../../dist/extract/model/model.js';
import type { Model, RankerName } from '../../dist/locate/ranker.js';
import { hashOf, type Lesson } from './lessons.js';

export type Split = 'site' | 'type';

/** A fold's name, such as `site-2`. The fit named `all` leaves nothing out. */
export type Fold = string;

export class Folds {
  readonly #models = new Map<Fold, Model>();
  readonly #types: string[];

  constructor(
    lessons: Lesson[],
    private readonly count: number,
    private readonly folder: string,
  ) {
    mkdirSync(folder, { recursive: true });
    // The types are dealt out from the largest down, so that the folds are about as large.
    const sizes = new Map<string, number>();
    for (const { isScored, ask, typeName } of lessons)
      if (isScored && !ask) sizes.set(typeName, (sizes.get(typeName) ?? 0) + 1);
    this.#types = [...sizes].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  }

  namesOf(split: Split): Fold[] {
    return Array.from({ length: this.count }, (_, at) => `${split}-${at}`);
  }

  /** The fold that leaves a lesson out. A taught type has no name to leave out, and navigation no type, so they go by their site. */
  of({ site, typeName, teach, ask }: Lesson, split: Split): Fold {
    const at = split === 'type' && !teach && !ask ? this.#types.indexOf(typeName) : site ? hashOf(site)[1] : -1;
    return at < 0 ? 'all' : `${split}-${at % this.count}`;
  }

  has(ranker: RankerName): boolean {
    return existsSync(this.#file(ranker, 'all'));
  }

  save(ranker: RankerName, fold: Fold, weights: Weights): void {
    writeFileSync(this.#file(ranker, fold), JSON.stringify(weights));
    this.#models.clear();
  }

  model(fold: Fold): Model {
    const model =
      this.#models.get(fold) ?? modelOf((ranker) => JSON.parse(readFileSync(this.#file(ranker, fold), 'utf8')));
    this.#models.set(fold, model);
    return model;
  }

  #file(ranker: RankerName, fold: Fold): string {
    return join(this.folder, `${ranker}.${fold}.json`);
  }
}
