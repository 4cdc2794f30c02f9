// Fits the reader's rankers on a folder of cases, and prints their cross-validation. See docs/training.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { shippedModel } from '../../dist/extract/model/model.js';
import type { RankerName } from '../../dist/locate/ranker.js';
import { fit, type Settings } from './boost.js';
import { collect } from './collect.js';
import { readFolder } from './folder.js';
import { Folds, type Split } from './folds.js';
import { isSetAside, type Lesson, lessonsFrom, siteOf } from './lessons.js';
import { navigationLessons } from './navigation/lessons.js';
import { printScores } from './scores.js';
import { STAGES } from './stages.js';
import { tableOf } from './table.js';

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

const command = new Command('npm run train --')
  .argument('<folder>', 'a folder with cases/*.json')
  .option('--skip <sets...>', 'sets that are left out')
  .option('--seed <number>', 'the same seed gives the same model', wholeNumber, 1)
  .option('--folds <number>', 'of the sites, and of the types', wholeNumber, 5)
  .option('--depth <number>', 'of every tree; 1 gives an additive model', wholeNumber)
  .addOption(new Option('--by <splits...>', 'what is held out').choices(['site', 'type']).default(['site', 'type']))
  .addOption(
    new Option('--stages [names...]', 'fit only these, and take the rest from --work').choices(Object.keys(STAGES)),
  )
  .option('--score [sets...]', 'score only the sets whose names start so')
  .option('--shipped', 'fit nothing, and score the shipped model')
  .option('--tuning', 'leave the sites that are set aside out of everything')
  .option('--misses', 'print each check that fails')
  .option('--work <folder>', "where each fold's rankers are kept", inProject('node_modules/.cache/semole-training'))
  .option('--out <folder>', 'where the model is written', inProject('src/extract/model/weights'))
  .parse();

interface Flags {
  skip?: string[];
  seed: number;
  folds: number;
  depth?: number;
  by: Split[];
  stages?: string[] | true;
  score?: string[] | true;
  shipped?: boolean;
  tuning?: boolean;
  misses?: boolean;
  work: string;
  out: string;
}

function train(folder: string, flags: Flags): void {
  const sets = [...readFolder(folder, flags.skip)].map(
    ([name, cases]) => [name, cases.filter((one) => !flags.tuning || !isSetAside(siteOf(one)))] as const,
  );
  const stages = flags.stages === true || flags.shipped ? [] : (flags.stages ?? Object.keys(STAGES));
  // Records and navigation share no ranker, so a run that fits only one of them leaves out the other's cases.
  const isAsked = (ask: Lesson['ask']) => stages.length === 0 || stages.some((name) => STAGES[name].ask === ask);
  const ofRecords = sets.map(([name, cases]) => [name, cases.filter(({ ask }) => !ask)] as const);
  const lessons = [
    ...(isAsked(undefined) ? lessonsFrom(new Map(ofRecords), flags.seed) : []),
    ...(isAsked('navigation') ? navigationLessons(new Map(sets), flags.seed) : []),
  ];
  const folds = new Folds(lessons, flags.folds, flags.work);
  mkdirSync(flags.out, { recursive: true });
  for (const name of stages) fitStage(name, lessons, folds, flags);
  const wanted = flags.score === true ? [] : flags.score;
  const scored = lessons.filter(({ set, isScored, site, teach }) =>
    wanted ? (isScored || !(site || teach)) && wanted.some((start) => set.startsWith(start)) : isScored,
  );
  if (flags.shipped) printScores('The shipped model', scored, () => shippedModel, flags.misses === true);
  for (const split of scored.length > 0 && !flags.shipped ? flags.by : [])
    printScores(
      `Cross-validation by ${split}`,
      scored,
      (lesson) => folds.model(lesson.site ? folds.of(lesson, split) : 'all'),
      flags.misses === true,
    );
}

function fitStage(name: string, lessons: Lesson[], folds: Folds, { by, seed, depth, out }: Flags): void {
  const { rankers, follows, ask, takes } = STAGES[name];
  const taken = lessons.filter((lesson) => lesson.ask === ask && takes(lesson));
  const lacking = follows.find((ranker) => !folds.has(ranker));
  if (lacking) throw new Error(`The stage "${name}" needs the ranker "${lacking}", which --work does not hold.`);
  // A made-up page has no fold, and any will do.
  const fitted = (lesson: Lesson, ranker: RankerName) =>
    follows.includes(ranker) ? folds.model(lesson.site ? folds.of(lesson, by[0]) : `${by[0]}-0`) : undefined;
  for (const [ranker, questions] of collect(taken, Object.keys(rankers) as RankerName[], fitted)) {
    const table = tableOf(questions);
    const found = questions.filter(({ source }) => source.isScored);
    const share = found.filter(({ right, isAbsent }) => isAbsent || right.includes(true)).length / (found.length || 1);
    console.error(
      `${ranker}: ${questions.length} questions, ${table.right.length} options; the right one is offered in ${share.toFixed(3)}`,
    );
    const settings = { ...rankers[ranker], ...(depth && { depth }) } as Settings;
    for (const fold of [...by.flatMap((split) => folds.namesOf(split)), 'all']) {
      const isLeftOut = (lesson: Lesson) => fold !== 'all' && by.some((split) => folds.of(lesson, split) === fold);
      const weights = fit(
        table,
        Float32Array.from(table.sources, (lesson) => (isLeftOut(lesson) ? 0 : lesson.weight)),
        settings,
        seed,
      );
      folds.save(ranker, fold, weights);
      if (fold === 'all') writeFileSync(join(out, `${ranker}.json`), `${JSON.stringify(weights)}\n`);
    }
  }
}

try {
  train(command.args[0], command.opts<Flags>());
} catch (error) {
  command.error((error as Error).message);
}
