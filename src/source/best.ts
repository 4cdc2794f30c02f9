// A single query on a site whose search gives a list of results.

import { bestHit } from '../data/naming.js';
import { type DataRecord, isRecord, type Json, own, type Reading } from '../definition/record.js';
import { SourceFailure } from '../support/status.js';
import type { LoadedPage } from '../web/driver.js';
import type { WebRequest } from '../web/exchange.js';
import { accepted } from '../web/failures.js';
import { pageOf } from '../web/index.js';
import { linkFrom } from './request.js';
import type { SourceRun } from './run.js';
import type { Tabs } from './tabs.js';

export const argumentTextsOf = (args: DataRecord): string[] => Object.values(args).flatMap(textsOfValue);

export function textsOfValue(value: Json): string[] {
  if (Array.isArray(value) || isRecord(value)) return Object.values(value).flatMap(textsOfValue);
  return value === null ? [] : [String(value)];
}

/** Opens the result that answers best. A page with no result is the thing's own, and is given back. */
export async function openBest(results: LoadedPage, css: string, request: WebRequest, run: SourceRun, tabs: Tabs) {
  const asked = argumentTextsOf(run.job.args);
  const found = await run.task('best', { page: pageOf(results), css, asked });
  if (!found) return { shown: results, request };
  const link = linkFrom(request, found.url);
  const shown = accepted(await tabs.use((tab) => tabs.load(link, tab)));
  if (found.named || needsNoSign(run) || (await run.task('prints', { page: pageOf(shown), asked })))
    return { shown, request: link };
  throw noneFits(asked);
}

/** The same, where the results have no pages of their own. */
export function bestRow<T extends Reading>(rows: T[], run: SourceRun): T[] {
  const asked = argumentTextsOf(run.job.args);
  const hits = rows.map((row) => ({ row, names: textsOfValue(row.data), text: textsOfValue(row.data).join(' ') }));
  const found = bestHit(hits, asked);
  if (found && found.level > 0) return [found.hit.row, ...rows.filter((row) => row !== found.hit.row)];
  if (needsNoSign(run)) return rows;
  throw noneFits(asked);
}

/** The record will be checked by `matches`, or there is no argument to look for. */
function needsNoSign({ job: { args }, query }: SourceRun): boolean {
  const given = Object.keys(args);
  return given.length === 0 || given.some((name) => own(query.matches, name));
}

const noneFits = (asked: string[]): SourceFailure =>
  new SourceFailure('NOT_FOUND', `No result mentions ${asked.map((text) => `"${text}"`).join(' or ')}.`);
