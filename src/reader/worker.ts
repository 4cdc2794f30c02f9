import { parentPort } from 'node:worker_threads';
import { failed, type Outcome } from './outcome.js';
import { loadPlugins } from './plugins.js';
import { TASKS, type TaskName } from './tasks.js';
import type { Tools } from './tools.js';

export interface Job {
  id: number;
  name: TaskName;
  input: unknown;
  plugins: string[];
}

let tools: Promise<Tools> | undefined;

/** What piscina calls in each worker thread. */
export default async function work({ id, name, input, plugins }: Job): Promise<Outcome> {
  try {
    tools ??= loadPlugins(plugins);
    const loaded = await tools;
    // The job's time counts from here.
    parentPort?.postMessage(id);
    const task: (input: never, tools: Tools) => unknown = TASKS[name];
    return { output: await task(input as never, loaded) };
  } catch (error) {
    return failed(error);
  }
}
