import { compute } from './tasks/compute.js';
import { read } from './tasks/read.js';

/** All that a worker can do. Each task is `(input, tools) => output`, where input and output are plain data. */
export const TASKS = {
  compute,
  read,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
