// Scores whole readings of cases, as a user would get them.
import type { Evidence } from '../../dist/definition/record.js';
import type { Model } from '../../dist/locate/ranker.js';
import { type Check, type Verdict, valueAt, verdictOn } from './case.js';
import { isSetAside, type Lesson } from './lessons.js';
import { readCase } from './read.js';

type Tally = Record<Verdict, number>;

/** From this confidence, a value counts as sure. */
const SURE = 0.9;

/** Prints a row for each set, and for each family of sets such as `list-*`. No miss of a site that is set aside is shown. */
export function printScores(
  title: string,
  lessons: Lesson[],
  modelFor: (lesson: Lesson) => Model,
  showsMisses: boolean,
): void {
  const [all, aside] = [new Map<string, Tally>(), new Map<string, Tally>()];
  for (const lesson of lessons) {
    const { set, id, site, expect } = lesson;
    const { data, evidence } = readCase(lesson, modelFor(lesson));
    const isAside = site !== undefined && isSetAside(site);
    for (const [path, check] of Object.entries(expect)) {
      const answer = valueAt(data, path);
      const verdict = verdictOn(answer, check);
      const confidence = confidenceOf(path, check, evidence);
      const band =
        answer === null || verdict === 'missed' || !site || lesson.ask
          ? []
          : `values ${confidence >= SURE ? 'from' : 'below'} ${SURE}`;
      const names = [
        set.startsWith('example-') ? [] : set,
        set.includes('-') && !lesson.ask ? `${set.split('-')[0]}-*` : [],
        band,
      ].flat();
      for (const tallies of isAside ? [all, aside] : [all])
        for (const name of names) {
          const tally = tallies.get(name) ?? { right: 0, wrong: 0, missed: 0 };
          tallies.set(name, { ...tally, [verdict]: tally[verdict] + 1 });
        }
      if (showsMisses && verdict !== 'right' && !isAside)
        console.log(
          `${verdict} ${set} ${id} ${path}: got ${brief(answer)} at ${confidence.toFixed(2)}, want ${brief(check)}`,
        );
    }
  }
  console.log(`\n${title}\n${'set'.padEnd(24)}${HEADER}${aside.size > 0 ? `   | set aside:${HEADER}` : ''}`);
  for (const [name, tally] of [...all].sort())
    console.log(
      `${name.padEnd(24)}${rowOf(tally)}${aside.has(name) ? `   |           ${rowOf(aside.get(name) as Tally)}` : ''}`,
    );
}

const cells = (texts: string[]) => texts.map((text) => text.padStart(10)).join('');
const HEADER = cells(['checks', 'precision', 'recall', 'F1']);
const brief = (value: unknown) => JSON.stringify(value ?? null).slice(0, 140);

function rowOf({ right, wrong, missed }: Tally): string {
  const count = right + wrong + missed;
  const [precision, recall] = [right / (right + wrong || 1), right / count];
  const rates = [precision, recall, (2 * precision * recall) / (precision + recall || 1)];
  return cells([`${count}`, ...rates.map((rate) => rate.toFixed(3))]);
}

/** A check of many values, such as a column, is as sure as they are on average. */
function confidenceOf(path: string, { rows }: Check, evidence: Evidence[]): number {
  const steps = (rows ? `${path.split('#')[0]}.*.${rows.columns.at(-1)}` : path).split('.').filter(Boolean);
  const isUnder = (entry: Evidence) =>
    entry.path.split('.').every((step, at) => [step, '*', undefined].includes(steps[at]));
  const found = evidence.flatMap((entry) => (isUnder(entry) ? (entry.confidence ?? []) : []));
  return found.reduce((sum, each) => sum + each, 0) / (found.length || 1);
}
