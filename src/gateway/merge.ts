import type { Query, SemanticType } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import { sortRecords } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Merged } from './answer.js';
import { Things } from './identity.js';
import { mergeRecord, type Witness } from './merge-record.js';
import { byRank } from './rank.js';
import { freshest, type Voter } from './vote.js';

/** What one `OK` source brings to an answer. */
export interface Contribution {
  voter: Voter;
  readings: Reading[];
}

/**
 * Turns the sources' records into one record for each thing: at most one, unless the query is a list.
 * The order of the contributions does not matter.
 */
export function merge(
  type: SemanticType,
  query: Pick<Query, 'list' | 'order'>,
  contributions: Contribution[],
  values: ValueTypes,
): Merged[] {
  const ranked = contributions.filter(({ readings }) => readings.length > 0).sort((a, b) => byRank(a.voter, b.voter));
  const things = gather(type, query.list, ranked, values);
  const records = (query.list ? things : things.slice(0, 1)).map((witnesses) => ({
    ...mergeRecord(type.fields, witnesses, values),
    sites: [...new Set(witnesses.map(({ voter }) => voter.site))],
    bySite: witnesses.map(({ voter, reading }) => ({ site: voter.site, reading })),
  }));
  return sortRecords(records, type.fields, query.order, values);
}

/** Each record joins the best-ranked record that it agrees with, never through a third. */
function gather(type: SemanticType, list: boolean, ranked: Contribution[], values: ValueTypes): Witness[][] {
  const witnessesOf = ({ voter, readings }: Contribution) => readings.map((reading) => ({ voter, reading }));
  if (ranked.length === 0) return [];
  if (type.identity.length === 0) {
    if (!list) return [ranked.flatMap(witnessesOf)];
    const wholeFromOne = freshest(ranked).slice(0, 1);
    return wholeFromOne.flatMap(witnessesOf).map((witness) => [witness]);
  }

  const known = new Things<Witness[]>(type, values);
  const things: Witness[][] = [];
  for (const witness of ranked.flatMap(witnessesOf)) {
    const sighting = { data: witness.reading.data, site: witness.voter.site };
    let thing = known.find(sighting);
    if (!thing) {
      thing = [];
      known.add(sighting, thing);
      things.push(thing);
    }
    thing.push(witness);
  }
  return things;
}
