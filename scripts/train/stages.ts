import type { RankerName } from '../../dist/extract/model/model.js';
import type { Settings } from './boost.js';
import type { Lesson } from './lessons.js';
import { typeOfCase } from './read.js';
import { hasList, isStranger } from './variations.js';

/** Rankers that are fitted together, on the lessons that ask them, with the chances of those that they `follow`. */
export interface Stage {
  rankers: Partial<Record<RankerName, Settings>>;
  follows: RankerName[];
  takes(lesson: Lesson): boolean;
}

const TREES: Settings = { trees: 240, depth: 4, rate: 0.12, features: 0.3, leastWeight: 0.4, shrinkage: 2 };

/** A list that a page lacks teaches as much as one that it has. */
const asksForList = (lesson: Lesson) =>
  !lesson.teach &&
  (lesson.list === true || typeOfCase(lesson).fields.some((field) => field.kind === 'record' && field.list));

export const STAGES: Record<string, Stage> = {
  slots: {
    rankers: { slot: { ...TREES, trees: 48, rate: 0.25, features: 0.5 } },
    follows: [],
    takes: (lesson) => asksForList(lesson) && !isStranger(lesson),
  },
  columns: {
    rankers: { column: TREES },
    follows: ['slot'],
    takes: (lesson) => asksForList(lesson) && !isStranger(lesson),
  },
  lists: {
    rankers: { list: { ...TREES, trees: 120, depth: 3, features: 0.5 }, cell: { ...TREES, trees: 120 } },
    follows: ['slot', 'column'],
    takes: (lesson) => asksForList(lesson) && !isStranger(lesson),
  },
  values: {
    rankers: { value: { ...TREES, trees: 360, depth: 5 } },
    follows: [],
    takes: (lesson) =>
      !lesson.teach &&
      !isStranger(lesson) &&
      !(lesson.site && hasList(lesson) && typeOfCase(lesson).fields.length === 1),
  },
  taught: {
    rankers: { taught: { ...TREES, trees: 144 } },
    follows: ['value'],
    takes: ({ teach }) => teach !== undefined,
  },
  pages: {
    rankers: { page: { ...TREES, trees: 96, depth: 2, features: 0.6 } },
    follows: ['slot', 'column', 'list', 'cell', 'value'],
    takes: (lesson) => !lesson.teach && !lesson.list && (typeOfCase(lesson).needsAny.length > 0 || !lesson.site),
  },
};
