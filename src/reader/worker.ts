import { parentPort } from 'node:worker_threads';
import { failed, type TaskOutcome } from './outcome.js';
import { loadPlugins, type Tools } from './plugins.js';
import { TASKS, type TaskName } from './tasks.js';
import { ownStatFile } from './work-clock.js';

export interface WorkerJob {
  plugins: string[];
  /** Without one, the worker only gets ready, and gives the path of its `stat` file. */
  task?: { name: TaskName; input: unknown; pages?: number };
}

type Task = (input: never, tools: Tools) => unknown;

let tools: Tools | undefined;
const loaded = new Map<TaskName, Task>();

parentPort?.on('message', async (job: WorkerJob) => {
  const outcome = await work(job);
  try {
    parentPort?.postMessage(outcome);
  } catch (error) {
    // A plugin's value may be something that cannot be copied between threads.
    parentPort?.postMessage(failed(error));
  }
});

async function work({ plugins, task }: WorkerJob): Promise<TaskOutcome> {
  try {
    tools ??= await loadPlugins(plugins);
    const name = task?.name ?? 'read';
    const run: Task = loaded.get(name) ?? (await TASKS[name]());
    loaded.set(name, run);
    return { output: task ? await run(task.input as never, tools) : ownStatFile() };
  } catch (error) {
    return failed(error);
  }
}
