import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Parts } from '../../parts.js';
import { isStoreFailure } from '../../store/errors.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { crawlRows } from './crawls.js';
import type { ChartChoice, Dismissal, HealthOverview, Level, Verdict } from './protocol.js';
import { sourceRows } from './sources.js';
import { watchRows } from './watches.js';

/** A store that is frozen must not keep the view from saying so. In milliseconds. */
const PATIENCE = 8000;
const WORST_FIRST: Level[] = ['bad', 'warn', 'busy', 'good', 'idle'];

const text = z.string();
const CHOICES = z.object({
  charts: z.array(
    z.object({ watch: text, target: text.optional(), series: text.optional(), version: text.optional() }),
  ),
});
const DISMISSAL = z.object({ type: text, site: text, address: text });

export function answer(name: string, input: unknown, parts: Parts): Promise<object> {
  if (name === 'overview') return healthOverview(checked(CHOICES, input).charts, parts);
  if (name === 'dismiss') return dismiss(checked(DISMISSAL, input), parts);
  throw new UsageError(`The Health view has no call "${name}".`);
}

function checked<Input>(shape: z.ZodType<Input>, input: unknown): Input {
  const result = shape.safeParse(input);
  if (result.success) return result.data;
  throw new UsageError(z.prettifyError(result.error));
}

export async function healthOverview(charts: ChartChoice[], parts: Parts): Promise<HealthOverview> {
  const troubles = new Set<string>();
  const done = new AbortController();
  const late = sleep(PATIENCE, 'late' as const, { signal: done.signal }).catch(() => 'late' as const);
  async function sorted<Row extends Verdict>(work: Promise<Row[]>): Promise<Row[] | null> {
    try {
      const rows = await Promise.race([work, late]);
      if (rows !== 'late') return rows.sort((a, b) => WORST_FIRST.indexOf(a.level) - WORST_FIRST.indexOf(b.level));
      troubles.add('The store does not answer in time.');
    } catch (error) {
      if (!isStoreFailure(error)) throw error;
      troubles.add(messageOf(error));
    }
    return null;
  }
  const [unwritable, sources, watches, crawls] = await Promise.all([
    parts.store.check(),
    sorted(sourceRows(parts)),
    sorted(watchRows(charts, parts)),
    sorted(crawlRows(parts)),
  ]).finally(() => done.abort());
  if (unwritable) troubles.add(unwritable.message);
  const alerts = [
    { title: 'The store has failed', lines: [...troubles] },
    {
      title: 'A definition file was rejected. No edit takes effect until it is fixed.',
      lines: parts.rejection?.split('\n') ?? [],
    },
  ];
  return { alerts: alerts.filter(({ lines }) => lines.length > 0), sources, watches, crawls };
}

async function dismiss({ type, site, address }: Dismissal, { catalog, gateway }: Parts): Promise<object> {
  const template = catalog.templates.find((each) => each.type.name === type && each.site === site);
  if (!template) throw new UsageError(`${type} has no site "${site}".`);
  await gateway.forgetArgument(template, address);
  return {};
}
