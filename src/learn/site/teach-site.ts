// A site teaches itself: each field's slot is found from all of its pages together, with no values given.

import type { Field, RecordField, TemplateSlot } from '../../definition/model.js';
import { type Candidate, type Choices, choicesIn, listsIn, statedAs, type Target } from '../../extract/for-learning.js';
import type { PageContext } from '../../locate/context.js';
import { SemoleError } from '../../support/errors.js';
import type { LearnedFields } from '../types.js';
import { Chains } from './chains.js';
import { constancyAmong, placeOf, placeOfCandidate } from './constants.js';
import { asOptional } from './optional.js';
import { type FoundField, findField, hasFieldName, isHit, writtenSlot } from './site-field.js';
import { type FieldOnPage, type PageVotes, targetsOn, votesOn } from './votes.js';

export const LEAST_PAGES = 2;

/** The `fields` of a template for pages that each show one thing. */
export function teachSite(contexts: PageContext[], warnings: string[]): LearnedFields {
  const all = contexts.map((context) => votesOn(context));
  const records = all.filter(({ reason }) => !reason);
  if (records.length < LEAST_PAGES) throw tooFewRecords(all);
  const pages = ofOneKind(records, constancyAmong(records));
  const { found, voted } = findFields(pages);
  if (!found.some(({ trial }) => trial)) {
    throw new SemoleError(
      'NOT_LEARNED',
      `No field stands in the same place on these ${all.length} pages. Give pages of one site and of one kind, or give values.`,
    );
  }
  if (found.every(({ trial, isConstant }) => !trial || isConstant)) {
    warnings.push('These pages seem to be about one thing, so they do not show which texts are values.');
    return {};
  }
  if (pages.length < all.length)
    warnings.push(
      `${all.length - pages.length} of the ${all.length} pages are not like the others, and were left out.`,
    );

  const fields: LearnedFields = {};
  for (const field of found) {
    const { target, never, trial } = field;
    const slot = writtenSlot(field);
    if (slot || never.length > 0)
      fields[target.path] = { ...(slot && { slot }), ...(never.length > 0 && { never: oneOrMany(never) }) };
    const [example] = trial?.reads.filter(isHit) ?? [];
    if (field.isConstant && example) warnings.push(`"${target.path}" is "${example.text}" on every page.`);
    else if (!trial && never[0])
      warnings.push(`"${never[0]}" is on every page, so it is not read as "${target.path}".`);
  }
  for (const { list, path, via } of listsIn(contexts[0]?.type.fields as Field[], '', [])) {
    const slot = absenceOf(list, via, voted);
    if (slot) fields[path] = { slot };
  }
  return fields;
}

const oneOrMany = (texts: string[]) => (texts.length === 1 ? texts[0] : texts);

function tooFewRecords(pages: PageVotes[]): SemoleError {
  const failed = pages.filter(({ reason }) => reason);
  const count = failed.length === pages.length ? 'None' : 'Only one';
  return new SemoleError(
    'NOT_LEARNED',
    `${count} of the ${pages.length} pages gives a record, and a site needs two to teach itself. ${failed[0]?.reason}`,
  );
}

interface Findings {
  found: FoundField[];
  /** The pages, read without their constant texts. */
  voted: PageVotes[];
}

/** A constant with less chance than this changes no other candidate's. */
const NEGLIGIBLE = 0.02;

function findFields(pages: PageVotes[]): Findings {
  const contexts = pages.map(({ context }) => context);
  const [chains, isConstant] = [new Chains(contexts), constancyAmong(pages)];
  const isMisled = ({ samples }: PageVotes) =>
    [...samples.values()].some(({ votes }) =>
      votes.some(({ candidate, chance }) => chance > NEGLIGIBLE && isConstant(candidate)),
    );
  const voted = pages.map((page) => (isMisled(page) ? votesOn(page.context, isConstant) : page));
  const find = (target: Target, taken: FoundField[]) => {
    const samplesIn = (all: PageVotes[]) => all.map(({ samples }) => samples.get(target.path) as FieldOnPage);
    return findField(target, { alone: samplesIn(pages), varying: samplesIn(voted), isConstant, chains, taken });
  };
  const alone = targetsOn(contexts[0] as PageContext).map((target) => find(target, []));
  // One slot is not the value of two fields, so the less sure of them looks again.
  const found = alone.map((field) => {
    const rivals = alone.filter((other) => other !== field && yieldsTo(field, other));
    return rivals.length > 0 ? find(field.target, rivals) : field;
  });
  return { found, voted };
}

function yieldsTo({ target, trial, samples }: FoundField, other: FoundField): boolean {
  if (!trial || !other.trial || target.field.heading || target.field.is !== other.target.field.is) return false;
  const hits = trial.reads.flatMap((read, at) => (isHit(read) ? { read, theirs: other.trial?.reads[at] } : []));
  const same = hits.filter(({ read, theirs }) => isHit(theirs) && theirs.text.includes(read.text));
  const isWeaker = other.target.field.heading || other.trial.score > trial.score;
  return isWeaker && same.length > hits.length * 0.8 && !hasFieldName(trial, samples);
}

/** The slot of a list of records that none of the pages has. */
function absenceOf(list: RecordField, via: string[], pages: PageVotes[]): TemplateSlot | undefined {
  const lacking = pages.map(({ context, choices }) => {
    const holder = via.reduce((outer, name) => outer.get(name) as Choices, choices);
    return { context, confidence: choicesIn(holder.get(list.name)).length > 0 ? 1 : 0 };
  });
  return lacking.some(({ confidence }) => confidence > 0) ? undefined : asOptional(list, {}, lacking);
}

/**
 * Some of the pages that a site is taught from may be of another kind, such as a list among its things' own pages.
 * The pages that are of the commonest kind. Another kind lacks most of the places where the reader usually finds the
 * fields. A page that only lacks some values differs from it in that the reader finds them nowhere else.
 */
export function ofOneKind(pages: PageVotes[], isConstant: (candidate: Candidate) => boolean): PageVotes[] {
  const placeOn = ({ samples }: PageVotes, path: string) => {
    const candidate = samples.get(path)?.choice?.candidate;
    return candidate && !isConstant(candidate) ? placeOfCandidate(candidate) : undefined;
  };
  const usual = [...(pages[0]?.samples.keys() ?? [])].flatMap((path) => {
    const places = pages.map((page) => placeOn(page, path));
    const countOf = (place: string | undefined) => (place ? places.filter((other) => other === place).length : 0);
    const place = places.reduce((a, b) => (countOf(b) > countOf(a) ? b : a));
    return place && countOf(place) * 2 > pages.length ? { path, place } : [];
  });
  const alike = pages.filter((page) => {
    const own = placesOn(page);
    const lacking = usual.filter(({ place }) => !own.has(place));
    const isElsewhere = lacking.some(({ path }) => placeOn(page, path));
    return lacking.length * 2 < usual.length || (!isElsewhere && lacking.length * 3 < usual.length * 2);
  });
  return alike.length > 1 ? alike : pages;
}

function placesOn({ context, samples }: PageVotes): Set<string | undefined> {
  const nodes = new Set(context.page.boxes.flatMap(({ runs }) => runs.map(({ node }) => node)));
  const stated = [...samples.values()].flatMap(({ votes }) => votes.map(({ candidate }) => statedAs(candidate)));
  return new Set([...[...nodes].map(placeOf), ...stated]);
}
