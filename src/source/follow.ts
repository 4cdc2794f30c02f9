import { namesUsed } from '../definition/expression-uses.js';
import { hasComputed } from '../definition/fields.js';
import type { Field, RecordField, ValueField } from '../definition/model.js';
import { Details } from './details.js';
import { isWithinField, nullAt, replaceEvidence } from './evidence.js';
import { LinkedPages, typeBehindLink } from './linked-pages.js';
import { type NestedRecord, recordsWithin } from './nested-records.js';
import type { SourcedReading } from './records.js';
import type { SourceRun } from './run.js';
import type { Tabs } from './tabs.js';

type Followed = (ValueField | RecordField) & { follow: string };

/** The fields of one record that are read from the page behind one of its links. */
interface Link {
  record: SourcedReading;
  owner: NestedRecord;
  /** Without its fragment, unless that is a route for the page's scripts. */
  url: string;
  fields: Followed[];
}

/** Reads what is behind links: `follow` fields, and a list's `details`. */
export class Follower {
  readonly #pages: LinkedPages;
  readonly #details: Details | undefined;
  /** The paths of each record that have been dealt with. */
  readonly #done = new WeakMap<SourcedReading, Set<string>>();

  constructor(
    private readonly run: SourceRun,
    tabs: Tabs,
  ) {
    this.#pages = new LinkedPages(run, tabs);
    this.#details = run.template.details && run.query.list ? new Details(run, this.#pages) : undefined;
  }

  /** Follows what `matches` and `order` need, which every record must have before any is chosen. */
  async forChoosing(records: SourcedReading[]): Promise<void> {
    const { matches, order } = this.run.query;
    const given = Object.entries(matches).filter(([argument]) => (this.run.job.args[argument] ?? null) !== null);
    const paths = [...given.flatMap(([, fields]) => fields), ...(order ? [order.path] : [])];
    this.#details?.notice(records);
    // Details are read only when selected, so they come before `first` only where they decide the order.
    const ordering = this.run.job.wanted.filter((path) => order && isWithinField(order.path, path));
    await this.#follow(records, paths, ordering, false);
  }

  /** Follows what was selected, for the records that will be given. */
  forAnswering(records: SourcedReading[]): Promise<void> {
    return this.#follow(records, this.run.job.wanted, this.run.job.wanted, true);
  }

  /** In rounds, since a followed page may give the link to another. */
  async #follow(records: SourcedReading[], paths: string[], details: string[], forComputing: boolean): Promise<void> {
    if (paths.length === 0 && !forComputing) return;
    const changed = new Set(
      await this.#details?.fill(records, (field, owner) => isNeeded(field, owner, details, false)),
    );
    for (;;) {
      const links = records.flatMap((record) => this.#linksOf(record, paths, forComputing));
      if (links.length === 0) break;
      await Promise.all(links.map((link) => this.#fill(link)));
      for (const { record } of links) changed.add(record);
    }
    if (hasComputed(this.run.template.type.fields))
      await Promise.all([...changed].map((record) => this.#computeAgain(record)));
  }

  #linksOf(record: SourcedReading, paths: string[], forComputing: boolean): Link[] {
    const done = this.#done.get(record) ?? new Set(record.followed);
    this.#done.set(record, done);
    return recordsWithin(this.run.template.type.fields, record.data).flatMap((owner) => {
      const open = owner.fields.filter(isFollowed).filter(({ name }) => !done.has(owner.place + name));
      const due = open.filter((field) => isNeeded(field, owner, paths, forComputing));
      // A link that is itself behind a link waits for the next round.
      const links = new Set(due.map(({ follow }) => follow).filter((link) => !due.some(({ name }) => name === link)));
      return [...links].flatMap((link) => {
        // The page is read for all its fields at once: they help to find each other.
        const fields = open.filter(({ follow }) => follow === link);
        for (const { name } of fields) done.add(owner.place + name);
        const url = owner.data[link];
        if (typeof url === 'string') return [{ record, owner, url: url.replace(/#(?![/!]).*/, ''), fields }];
        for (const { name } of fields)
          replaceEvidence(record, owner.place + name, [nullAt(owner.place + name, 'ABSENT')]);
        return [];
      });
    });
  }

  async #fill({ record, owner, url, fields }: Link): Promise<void> {
    const type = typeBehindLink(this.run.template.type, owner.path, fields);
    const { reading: found, unread = 'ABSENT' } = await this.#pages.read(record, url, type);
    for (const { name } of fields) {
      const own = found?.evidence.filter(({ path }) => isWithinField(path, name)) ?? [{ ...nullAt(name, unread), url }];
      if (found) record.followed = [...(record.followed ?? []), owner.place + name];
      owner.data[name] = structuredClone(found?.data[name] ?? null);
      replaceEvidence(
        record,
        owner.place + name,
        own.map((entry) => ({ ...entry, path: owner.place + entry.path })),
      );
    }
  }

  async #computeAgain(record: SourcedReading): Promise<void> {
    const { template, context, parts } = this.run;
    const { data, evidence, setting } = record;
    const input = { readings: [{ data, evidence }], type: template.type, now: context.now, tables: parts.tables };
    const computed = await this.run
      .task('compute', { ...input, ...setting })
      .catch((error) => this.run.fallShort(error));
    Object.assign(record, computed?.[0]);
  }
}

const isFollowed = (field: Field): field is Followed => field.kind !== 'ask' && field.follow !== undefined;

/** It is asked for, or it leads to a field that is, or a `compute` uses it. */
function isNeeded(field: Field, owner: NestedRecord, paths: string[], forComputing: boolean): boolean {
  if (paths.some((path) => isWithinField(path, owner.path + field.name))) return true;
  return owner.fields.some((other) => {
    if (other === field || other.kind === 'ask') return false;
    if (isFollowed(other) && other.follow === field.name) return isNeeded(other, owner, paths, forComputing);
    const counts = forComputing || paths.some((path) => isWithinField(path, owner.path + other.name));
    return counts && other.compute !== undefined && namesUsed(other.compute, [field.name]).length > 0;
  });
}
