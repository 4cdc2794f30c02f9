import { namesUsed } from '../definition/expression-uses.js';
import type { Expression, Let } from '../definition/model.js';
import type { DataRecord, Json } from '../definition/record.js';
import { expressionsIn, fillText } from '../definition/text-template.js';
import { SourceFailure } from '../support/status.js';
import type { Reply, WebRequest } from '../web/exchange.js';
import { accepted } from '../web/failures.js';
import { pageOf } from '../web/index.js';
import { buildRequest } from './request.js';
import type { SourceRun } from './run.js';

/** What a `let` needs of a run's tabs. */
interface Fetcher {
  fetch(request: WebRequest): Promise<Reply>;
  forget(reply: Reply): Promise<void>;
}

/** Settles, in order, the `let` names that some expressions need, or all that are left. */
export async function settleLets(run: SourceRun, tabs: Fetcher, neededBy?: Expression[]): Promise<void> {
  const { lets } = run.template;
  for (const binding of neededBy ? neededFor(neededBy, lets) : lets) {
    if (run.settled.has(binding.name)) continue;
    try {
      run.scope.names[binding.name] = await inTime(binding, boundValue(binding, run, tabs));
    } catch (error) {
      if (!binding.optional || !(error instanceof SourceFailure)) throw error;
      run.context.deadline.signal.throwIfAborted();
    }
    run.settled.add(binding.name);
  }
}

/** The names that the expressions use, with those that these use in turn. */
export function neededFor(expressions: Expression[], lets: Let[]): Let[] {
  const uses = [...expressions];
  const needed: Let[] = [];
  for (const binding of lets.toReversed()) {
    if (!uses.some((expression) => namesUsed(expression, [binding.name]).length > 0)) continue;
    needed.unshift(binding);
    uses.push(...expressionsOf(binding));
  }
  return needed;
}

function expressionsOf(binding: Let): Expression[] {
  if (binding.kind === 'value') return expressionsIn(binding.value);
  return expressionsIn(binding.kind === 'ask' ? binding.with : Object.values(binding.request));
}

/** Work that is given up goes on until the query ends, and may still fill the caches. */
function inTime<T>({ name, timeout }: Let, work: Promise<T>): Promise<T> {
  if (timeout === undefined) return work;
  return new Promise((resolve, reject) => {
    const late = () => reject(new SourceFailure('TIMEOUT', `"${name}" took longer than ${timeout / 1000} s.`));
    const timer = setTimeout(late, timeout);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function boundValue(binding: Let, run: SourceRun, tabs: Fetcher): Promise<Json | undefined> {
  if (binding.kind === 'ask') return ask(binding, run);
  if (binding.kind === 'value') {
    const { value } = binding;
    return typeof value === 'string' ? fillText(value, run.scope.evaluate) : run.scope.json(value);
  }
  const request = await buildRequest(binding.request, run.scope, run.template);
  run.url = request.url;
  const reply = accepted(await tabs.fetch(request));
  run.used(reply);
  return run.task('parse', pageOf(reply)).catch(async (error) => {
    await tabs.forget(reply);
    throw error;
  });
}

async function ask({ ask: name, with: given }: Let & { kind: 'ask' }, run: SourceRun): Promise<Json> {
  const query = run.parts.templates.flatMap(({ type }) => type.queries).find((known) => known.name === name);
  const args: DataRecord = {};
  for (const [argument, template] of Object.entries(given)) {
    const value = await fillText(template, run.scope.evaluate);
    if (value !== undefined) args[argument] = value;
    else if (query?.args.find((known) => known.name === argument)?.required ?? true) await run.scope.skipFor(template);
  }
  if (run.visit.secrets.appearIn(JSON.stringify(Object.values(args)))) {
    throw new SourceFailure('DISALLOWED', `A secret would be passed to the query "${name}", and so to other hosts.`);
  }
  const answer = await run.context.ask(name, args, (reason) => {
    if (run.query.list)
      run.fallShort(new SourceFailure('TOO_LARGE', reason), `It rests on the list "${name}", which was cut short.`);
  });
  if (answer === null)
    throw new SourceFailure('NOT_FOUND', `The query "${name}" found nothing for ${JSON.stringify(args)}.`);
  return answer;
}
