// `details: true`: what a list's record lacks is read from its own page.

import { linkFieldOf, namingFieldOf } from '../definition/fields.js';
import type { Field, RecordField, SemanticType, ValueField } from '../definition/model.js';
import { type DataRecord, isRecord, type Json, type Reading } from '../definition/record.js';
import { fold } from '../support/fold.js';
import { isWithinField, nullAt, replaceEvidence } from './evidence.js';
import { isSameItem, valuesAgree } from './is-same-item.js';
import { type LinkedPages, typeBehindLink } from './linked-pages.js';
import { type NestedRecord, recordsWithin } from './nested-records.js';
import type { SourcedReading } from './records.js';
import type { SourceRun } from './run.js';

type OnPage = ValueField | RecordField;

type IsNeeded = (field: OnPage, owner: NestedRecord) => boolean;

interface Gap {
  owner: NestedRecord;
  field: OnPage;
}

/** Stands among a record's `followed` places once its own page has been read. */
const OWN_PAGE = '';
/** So many items' pages are tried for a verdict on a guess. */
const MOST_CHECKS = 3;

export class Details {
  /** The fields that the list itself gives, for any of its records; and those records' names. */
  readonly #listed = new Set<string>();
  readonly #names = new Set<string>();
  /** For each field that the list's reading guessed at: whether an item's own page bore the guess out. */
  readonly #guessedRight = new Map<string, boolean>();
  readonly #seen = new WeakSet<SourcedReading>();
  readonly #tried = new WeakSet<SourcedReading>();

  constructor(
    private readonly run: SourceRun,
    private readonly pages: LinkedPages,
  ) {}

  /** Takes note of the list's records, before any is filled in. */
  notice(records: SourcedReading[]): void {
    const naming = namingFieldOf(this.run.template.type.fields);
    for (const record of records.filter((one) => !this.#seen.has(one))) {
      this.#seen.add(record);
      if (naming) this.#names.add(fold(`${record.data[naming.name]}`));
      for (const { path, url, confidence } of record.evidence)
        if (!url && confidence !== null && !record.guesses?.includes(path))
          this.#listed.add(path.split('.')[0] as string);
    }
  }

  /** Fills in each record that lacks a field that is needed. Gives the records whose pages were requested. */
  async fill(records: SourcedReading[], isNeeded: IsNeeded): Promise<SourcedReading[]> {
    const { type } = this.run.template;
    const ofPage = typeOfOwnPage(type, this.#listed);
    await this.#checkGuesses(records, isNeeded, ofPage);
    const due = records.filter(
      (record) =>
        !this.#tried.has(record) &&
        !record.followed?.includes(OWN_PAGE) &&
        gapsIn(type.fields, record.data).some(({ field, owner }) => isNeeded(field, owner)),
    );
    await Promise.all(due.map((record) => this.#fillOne(record, ofPage)));
    return due;
  }

  /** A guess is made for a whole column, so one page settles it. A wrong one leaves a gap in every record. */
  async #checkGuesses(records: SourcedReading[], isNeeded: IsNeeded, ofPage: SemanticType): Promise<void> {
    const { fields } = this.run.template.type;
    for (const field of fields) {
      const { name } = field;
      const guessed = records.filter(({ guesses }) => guesses?.includes(name));
      if (field.kind !== 'value' || !isNeeded(field, { data: {}, fields, path: '', place: '' })) continue;
      for (const record of guessed.filter(({ link }) => link).slice(0, MOST_CHECKS)) {
        if (this.#guessedRight.has(name)) break;
        const { reading, isOwn } = (await this.#ownPage(record, ofPage)) ?? {};
        const value = reading?.data[name] ?? null;
        if (isOwn && !isLacking(value))
          this.#guessedRight.set(name, valuesAgree(field, record.data[name] ?? null, value, this.run.parts.values));
      }
      for (const record of this.#guessedRight.get(name) === false ? guessed : []) {
        record.data[name] = null;
        record.guesses = record.guesses?.filter((other) => other !== name);
        record.followed = record.followed?.filter((place) => place !== OWN_PAGE);
        this.#tried.delete(record);
        replaceEvidence(record, name, [nullAt(name, 'ABSENT')]);
      }
    }
  }

  async #ownPage(record: SourcedReading, ofPage: SemanticType) {
    const { type } = this.run.template;
    // A record of JSON, XML or CSV has no row, and gives its link as a field.
    const url = record.link === undefined ? record.data[linkFieldOf(type.fields)?.name ?? ''] : record.link;
    if (typeof url !== 'string') return undefined;
    const { reading, unread } = await this.pages.read(record, url, ofPage);
    const isOwn =
      reading && reading.url !== record.url && isSameItem(record, reading, type, this.#names, this.run.parts.values);
    return { url, reading, unread, isOwn };
  }

  async #fillOne(record: SourcedReading, ofPage: SemanticType): Promise<void> {
    this.#tried.add(record);
    const page = await this.#ownPage(record, ofPage);
    if (!page) return;
    const { url, reading, unread } = page;
    const own = page.isOwn ? reading : undefined;
    if (reading) record.followed = [...(record.followed ?? []), OWN_PAGE];
    for (const { owner, field } of gapsIn(this.run.template.type.fields, record.data)) {
      const place = owner.place + field.name;
      const value = own ? valueAt(own, place) : null;
      const entries = own?.evidence.filter(({ path }) => isWithinField(path, place));
      if (!isLacking(value)) owner.data[field.name] = structuredClone(value);
      // What the list could not read, or choose, says more than that the page lacks it too.
      else if (record.evidence.some(({ path, reason }) => path === place && reason !== 'ABSENT')) continue;
      replaceEvidence(record, place, structuredClone(entries) ?? [{ ...nullAt(place, unread ?? 'UNREADABLE'), url }]);
    }
  }
}

const isOnPage = (field: Field): field is OnPage => field.kind !== 'ask' && !field.compute && !field.follow;
const isLacking = (value: Json | undefined): boolean =>
  value === null || value === undefined || (Array.isArray(value) && value.length === 0);

/** The items of a nested list cannot be paired with another page's, so their gaps do not count. */
const gapsIn = (fields: Field[], data: DataRecord): Gap[] =>
  recordsWithin(fields, data)
    .filter(({ path, place }) => path === place)
    .flatMap((owner) =>
      owner.fields.filter(isOnPage).flatMap((field) => (isLacking(owner.data[field.name]) ? { owner, field } : [])),
    );

const valueAt = ({ data }: Reading, place: string): Json =>
  place.split('.').reduce<Json>((value, name) => (isRecord(value) ? (value[name] ?? null) : null), data);

/**
 * An item's page is read for all of the fields, since those that the list gave show whether it is the item's. What
 * points at such a field in the list's rows would point at a stranger's value there, so it is left out.
 */
function typeOfOwnPage(type: SemanticType, listed: Set<string>): SemanticType {
  const naming = namingFieldOf(type.fields);
  const fields = type.fields.filter(isOnPage).map((field) => ({
    ...field,
    ...(listed.has(field.name) && { css: [], path: [], clues: undefined }),
    ...(field === naming && { heading: true }),
  }));
  return typeBehindLink(type, '', fields, ` without ${[...listed].sort()}`);
}
