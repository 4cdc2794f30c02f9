import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SiteTemplate } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { Gateway } from '../gateway/gateway.js';
import type { Parts } from '../parts.js';
import { createSourceRunner } from '../source/index.js';
import { openStore } from '../store/index.js';
import { Deadline } from '../support/deadline.js';
import { Resources } from '../support/resources.js';

const TIME_LIMIT = 120_000;

interface Trial {
  query: string;
  args: DataRecord;
  env: Record<string, string>;
  now: Date;
  first?: number;
  wanted?: string[];
}

/** Runs a template against its site, with no cookies to start from. Gives the answer, and a recording of the run. */
export async function tryOut(template: SiteTemplate, trial: Trial, parts: Parts) {
  const folder = await mkdtemp(join(tmpdir(), 'semole-'));
  const file = join(folder, 'trial.har');
  try {
    const answer = await run(template, trial, file, parts);
    return { answer, har: await readFile(file, 'utf8').catch(() => '') };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function run(template: SiteTemplate, { query, args, env, now, first, wanted }: Trial, har: string, parts: Parts) {
  const { reader, values } = parts;
  const types = new Map(parts.catalog.types).set(
    template.type.name,
    parts.catalog.types.get(template.type.name) ?? template.type,
  );
  const catalog = { ...parts.catalog, types, templates: [template] };
  // The others are named for their limits, which hold for the host whoever asks.
  const templates = [template, ...parts.catalog.templates];
  const resources = new Resources();
  const deadline = new Deadline(TIME_LIMIT, true);
  try {
    const store = resources.add(await openStore(':memory:'));
    const web = resources.add(parts.web.recordingTo(har));
    const runner = createSourceRunner({ web, reader, values, tables: catalog.tables, templates, env });
    const gateway = resources.add(new Gateway({ catalog, values, runner, store, observer: {} }));
    return await gateway.answer(
      query,
      args,
      { now, deadline, countRequest() {} },
      { sites: [template.site], first, wanted },
    );
  } finally {
    deadline.end();
    await resources.close();
  }
}
