// Reads each lesson, and keeps the questions that some rankers are asked, with their answers.
import type { Model, RankerName, RankerQuestion } from '../../dist/locate/ranker.js';
import { answersTo } from './answers.js';
import type { Lesson } from './lessons.js';
import { navigationAnswers } from './navigation/lessons.js';
import { readCase } from './read.js';
import type { Answered } from './table.js';

/** So many questions of one lesson are kept for each field, since a taught list asks again in every row. */
const MOST_OF_A_FIELD = 4;
/** What the right options share when the answer stands in for a ranker. A doubtful value makes the reader look further. */
const KNOWN = 0.98;
const DOUBTFUL = 0.6;

/**
 * `fitted` gives the rankers that come before these, fitted without the lesson's site, so that their chances are as
 * doubtful as they will be on a new one. Every other ranker is played by the right answers.
 */
export function collect(
  lessons: Lesson[],
  rankers: RankerName[],
  fitted: (lesson: Lesson, ranker: RankerName) => Model | undefined,
): Map<RankerName, Answered<Lesson>[]> {
  const collected = new Map(rankers.map((ranker): [RankerName, Answered<Lesson>[]] => [ranker, []]));
  for (const source of lessons) {
    const change = source.change ? source.change() : {};
    if (!change) continue;
    const lesson = { ...source, ...change };
    const asked = new Map<string, Answered<Lesson>[]>();
    function rank(question: RankerQuestion): number[] {
      const { ranker, path, features, rows } = question;
      const model = collected.has(ranker) ? undefined : fitted(lesson, ranker);
      if (model || rows.length === 0) return model?.rank(question) ?? [];
      const right = (lesson.ask ? navigationAnswers : answersTo)(question, lesson);
      const count = right?.filter(Boolean).length ?? 0;
      if (right && collected.has(ranker)) {
        const key = `${ranker} ${path}`;
        const own = asked.get(key) ?? [];
        if (own.length < MOST_OF_A_FIELD)
          own.push({ source, features, rows: joined(rows), right, isAbsent: isAbsent(question, lesson) });
        asked.set(key, own);
      }
      return rows.map((_, at) =>
        right?.[at] ? (ranker === 'value' && collected.has(ranker) ? DOUBTFUL : KNOWN) / count : 0,
      );
    }
    try {
      readCase(lesson, { rank }, learner);
    } catch (error) {
      // A variation may teach a value that its page does not print.
      if (!lesson.teach || (error as Error).constructor === TypeError)
        throw new Error(`${lesson.set} ${lesson.id}: ${(error as Error).stack}`);
    }
    for (const [key, own] of asked)
      if (!lesson.mayLack || own.some(({ right, isAbsent }) => isAbsent || right.includes(true)))
        collected.get(key.split(' ')[0] as RankerName)?.push(...own);
  }
  return collected;
}

const isAbsent = ({ path }: RankerQuestion, { expect }: Lesson) => (expect[path] ?? expect[''])?.absent === true;

function joined(rows: readonly Float32Array[]): Float32Array {
  const all = new Float32Array(rows.length * rows[0].length);
  for (const [at, row] of rows.entries()) all.set(row, at * row.length);
  return all;
}

/** Templates are learned before the taught ranker is fitted. This takes the value that the most clues point at. */
const learner: Model = {
  rank({ ranker, features, rows }) {
    const at = features.findIndex(({ name }) => name === 'clues.count');
    if (ranker !== 'taught') return rows.map(() => 0);
    const odds = rows.map((row) => Math.exp(3 * row[at] - 2));
    const total = odds.reduce((sum, each) => sum + each, 1);
    return odds.map((each) => each / total);
  },
};
