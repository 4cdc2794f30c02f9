import { compute } from './tasks/compute.js';
import { evaluate } from './tasks/evaluate.js';
import { images } from './tasks/images.js';
import { learn } from './tasks/learn.js';
import { next } from './tasks/next.js';
import { click, expect, fill } from './tasks/operate.js';
import { parse } from './tasks/parse.js';
import { read } from './tasks/read.js';
import { reshape } from './tasks/reshape.js';

/** All that a worker can do. Each task is `(input, tools) => output`, where input and output are plain data. */
export const TASKS = {
  compute,
  learn,
  read,
  images,
  evaluate,
  parse,
  reshape,
  next,
  fill,
  click,
  expect,
  /** Does nothing but start a worker. */
  ready: (_: undefined): void => {},
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
