import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { namesUsed } from '../definition/expression-uses.js';
import type { Field, RecordField, SemanticType, ValueField } from '../definition/model.js';
import type { Evidence, Reading } from '../definition/record.js';
import { hasComputed } from '../reader/has-computed.js';
import { SourceFailure } from '../support/status.js';
import type { Shown } from '../web/driver.js';
import type { WebRequest } from '../web/exchange.js';
import { accepted } from '../web/failures.js';
import { CONNECTIONS_PER_HOST } from '../web/limits.js';
import { type Holder, holdersOf, nullAt } from './holders.js';
import { readShown, type Sourced } from './read-page.js';
import { linkFrom } from './request.js';
import type { Run } from './run.js';
import type { Tabs } from './tabs.js';

type Followed = (ValueField | RecordField) & { follow: string };

/** The fields of one record that are read from the page behind one of its links. */
interface Link {
  record: Sourced;
  holder: Holder;
  /** Without its fragment, unless that is a route for the page's scripts. */
  url: string;
  fields: Followed[];
}

/** Reads `follow` fields. Each address is fetched and read once in a run, however many records lead to it. */
export class Follower {
  readonly #limit: LimitFunction;
  readonly #readings = new Map<string, Promise<Reading | undefined>>();
  /** For two link fields with one address. Pages are large, so only the latest are kept. */
  readonly #pages = new LRUCache<string, Promise<Shown>>({ max: 100 });
  /** The paths of each record that have been dealt with. */
  readonly #done = new WeakMap<Sourced, Set<string>>();

  constructor(
    private readonly run: Run,
    private readonly tabs: Tabs,
  ) {
    this.#limit = pLimit(run.template.concurrency ?? CONNECTIONS_PER_HOST);
  }

  /** Follows what `matches` and `order` need, which every record must have before any is chosen. */
  async forChoosing(records: Sourced[]): Promise<void> {
    const { matches, order } = this.run.query;
    const given = Object.entries(matches).filter(([argument]) => (this.run.job.args[argument] ?? null) !== null);
    const paths = [...given.flatMap(([, fields]) => fields), ...(order ? [order.path] : [])];
    await this.#follow(records, paths, false);
  }

  /** Follows what was selected, for the records that will be given. */
  forAnswering(records: Sourced[]): Promise<void> {
    return this.#follow(records, this.run.job.wanted, true);
  }

  /** In rounds, since a followed page may give the link to another. */
  async #follow(records: Sourced[], paths: string[], forComputing: boolean): Promise<void> {
    if (paths.length === 0 && !forComputing) return;
    const changed = new Set<Sourced>();
    for (;;) {
      const links = records.flatMap((record) => this.#linksOf(record, paths, forComputing));
      if (links.length === 0) break;
      await Promise.all(links.map((link) => this.#fill(link)));
      for (const { record } of links) changed.add(record);
    }
    if (hasComputed(this.run.template.type.fields))
      await Promise.all([...changed].map((record) => this.#computeAgain(record)));
  }

  #linksOf(record: Sourced, paths: string[], forComputing: boolean): Link[] {
    const done = this.#done.get(record) ?? new Set(record.followed);
    this.#done.set(record, done);
    return holdersOf(this.run.template.type.fields, record.data).flatMap((holder) => {
      const open = holder.fields.filter(isFollowed).filter(({ name }) => !done.has(holder.place + name));
      const due = open.filter((field) => isNeeded(field, holder, paths, forComputing));
      // A link that is itself behind a link waits for the next round.
      const links = new Set(due.map(({ follow }) => follow).filter((link) => !due.some(({ name }) => name === link)));
      return [...links].flatMap((link) => {
        // The page is read for all its fields at once: they help to find each other.
        const fields = open.filter(({ follow }) => follow === link);
        for (const { name } of fields) done.add(holder.place + name);
        const url = holder.data[link];
        if (typeof url === 'string') return [{ record, holder, url: url.replace(/#(?![/!]).*/, ''), fields }];
        for (const { name } of fields)
          replaceEvidence(record, holder.place + name, [nullAt(holder.place + name, 'ABSENT')]);
        return [];
      });
    });
  }

  async #fill(link: Link): Promise<void> {
    const { record, holder, fields } = link;
    const key = JSON.stringify([link.url, holder.path, fields.map(({ name }) => name)]);
    const reading = this.#readings.get(key) ?? this.#limit(() => this.run.unlessStopped(() => this.#read(link)));
    this.#readings.set(key, reading);
    let unread: Evidence['reason'] = 'ABSENT';
    const found = await reading.catch((error) => {
      unread = 'UNREADABLE';
      if (!(error instanceof SourceFailure && error.status === 'NOT_FOUND')) this.run.fallShort(error);
      return undefined;
    });
    for (const { name } of fields) {
      const own = found?.evidence.filter(({ path }) => isWithin(path, name)) ?? [nullAt(name, unread)];
      if (found) record.followed = [...(record.followed ?? []), holder.place + name];
      holder.data[name] = structuredClone(found?.data[name] ?? null);
      replaceEvidence(
        record,
        holder.place + name,
        own.map((entry) => ({ ...entry, path: holder.place + entry.path })),
      );
    }
  }

  async #read({ record, holder, url, fields }: Link): Promise<Reading | undefined> {
    const { run } = this;
    const shown = await this.#load(linkFrom(record.request, url));
    const type = typeBehindLink(run.template.type, holder.path, fields);
    return (await readShown(shown, { type, ...record.setting }, run.scope, run)).readings[0];
  }

  #load(request: WebRequest): Promise<Shown> {
    const page = this.#pages.get(request.url) ?? this.tabs.use((tab) => this.tabs.load(request, tab)).then(accepted);
    this.#pages.set(request.url, page);
    return page;
  }

  async #computeAgain(record: Sourced): Promise<void> {
    const { template, context, parts } = this.run;
    const { data, evidence, setting } = record;
    const input = { readings: [{ data, evidence }], type: template.type, now: context.now, tables: parts.tables };
    const computed = await this.run
      .task('compute', { ...input, ...setting })
      .catch((error) => this.run.fallShort(error));
    Object.assign(record, computed?.[0]);
  }
}

/** The followed fields as a type of their own, of which the page need give no particular one. */
function typeBehindLink(type: SemanticType, path: string, followed: Followed[]): SemanticType {
  const fields = followed.map((field) => ({ ...field, follow: undefined, required: false }));
  const fingerprint = `${type.fingerprint} ${path} ${fields.map(({ name }) => name)}`;
  return { ...type, fields, fingerprint, needsAny: [], asOf: undefined, schemaOrg: path ? [] : type.schemaOrg };
}

const isFollowed = (field: Field): field is Followed => field.kind !== 'ask' && field.follow !== undefined;

/** It is asked for, or it leads to a field that is, or a `compute` uses it. */
function isNeeded(field: Followed, holder: Holder, paths: string[], forComputing: boolean): boolean {
  if (paths.some((path) => isWithin(path, holder.path + field.name))) return true;
  return holder.fields.some((other) => {
    if (other === field || other.kind === 'ask') return false;
    if (isFollowed(other) && other.follow === field.name) return isNeeded(other, holder, paths, forComputing);
    const counts = forComputing || paths.some((path) => isWithin(path, holder.path + other.name));
    return counts && other.compute !== undefined && namesUsed(other.compute, [field.name]).length > 0;
  });
}

const isWithin = (path: string, field: string): boolean => path === field || path.startsWith(`${field}.`);

function replaceEvidence(record: Reading, path: string, entries: Evidence[]): void {
  record.evidence = [...record.evidence.filter((entry) => !isWithin(entry.path, path)), ...entries];
}
