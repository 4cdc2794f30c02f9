import type { RankerName } from '../../dist/locate/ranker.js';
import type { Settings } from './boost.js';
import type { Lesson } from './lessons.js';
import { typeOfCase } from './read.js';
import { hasList, isStranger } from './variations.js';

/** Rankers that are fitted together, on the lessons that ask them, with the chances of those that they `follow`. */
export interface Stage {
  rankers: Partial<Record<RankerName, Settings>>;
  follows: RankerName[];
  /** It is fitted on the cases that ask this, and not on those that ask for records. */
  ask?: Lesson['ask'];
  takes(lesson: Lesson): boolean;
}

const TREES: Settings = { trees: 192, depth: 7, rate: 0.15, features: 0.15, leastWeight: 0.1, shrinkage: 1 };

/** A list that a page lacks teaches as much as one that it has. */
const asksForList = (lesson: Lesson) =>
  !lesson.teach &&
  (lesson.list === true || typeOfCase(lesson).fields.some((field) => field.kind === 'record' && field.list));

export const STAGES: Record<string, Stage> = {
  slots: {
    rankers: { slot: { ...TREES, trees: 48, depth: 6, rate: 0.3, features: 0.4 } },
    follows: [],
    takes: (lesson) => asksForList(lesson) && !isStranger(lesson),
  },
  columns: {
    rankers: { column: TREES },
    follows: ['slot'],
    takes: (lesson) => asksForList(lesson) && !isStranger(lesson),
  },
  lists: {
    rankers: {
      list: { ...TREES, trees: 96, depth: 4, features: 0.4 },
      cell: { ...TREES, trees: 120, depth: 5, rate: 0.1 },
    },
    follows: ['slot', 'column'],
    takes: (lesson) => asksForList(lesson) && !isStranger(lesson),
  },
  values: {
    rankers: { value: { ...TREES, trees: 240, features: 0.18, shrinkage: 0.7 } },
    follows: [],
    takes: (lesson) =>
      !lesson.teach &&
      !isStranger(lesson) &&
      !(lesson.site && hasList(lesson) && typeOfCase(lesson).fields.length === 1),
  },
  taught: {
    rankers: { taught: { ...TREES, trees: 120, depth: 5, features: 0.3 } },
    follows: ['value'],
    takes: ({ teach }) => teach !== undefined,
  },
  pages: {
    rankers: { page: { ...TREES, trees: 96, depth: 3, features: 0.5 } },
    follows: ['slot', 'column', 'list', 'cell', 'value'],
    takes: (lesson) => !lesson.teach && !lesson.list && (typeOfCase(lesson).needsAny.length > 0 || !lesson.site),
  },
  next: {
    rankers: { next: { ...TREES, trees: 192, depth: 4, features: 0.35 } },
    follows: [],
    ask: 'navigation',
    takes: ({ expect }) => 'next' in expect,
  },
  search: {
    rankers: { search: { ...TREES, trees: 120, depth: 3, features: 0.35 } },
    follows: [],
    ask: 'navigation',
    takes: ({ expect }) => 'search' in expect,
  },
};
