import type { Field, SiteTemplate } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import type { SourceResult } from '../source/source.js';

export interface SourceScore {
  score: number;
  match: number;
  freshness: number;
  /** No older than `freshFor`. */
  fresh: boolean;
  /** When the records were true. A source that does not say is taken to be half of `freshFor` behind. */
  asOf: number;
}

/** How far to believe one source's records at the moment `now`: trust × match × freshness. */
export function scoreSource(template: SiteTemplate, result: SourceResult, now: number): SourceScore {
  const { freshFor } = template.type;
  const asOf = result.asOf ?? result.fetchedAt - freshFor / 2;
  const age = Math.max(0, now - asOf);
  const freshness = age === 0 ? 1 : 2 ** (-age / freshFor);
  const match = matchOf(template.type.fields, result);
  return { score: template.trust * match * freshness, match, freshness, fresh: age <= freshFor, asOf };
}

/** Best first. Names break ties, so that the order of replies never matters. */
export function byRank(a: { site: string; score: number | null }, b: { site: string; score: number | null }): number {
  return (b.score ?? -1) - (a.score ?? -1) || (a.site < b.site ? -1 : Number(a.site > b.site));
}

/** The fields that a record gives, by dotted path without list indexes, each with its best confidence. */
export function fieldsFound({ evidence }: Reading): Map<string, number> {
  const found = new Map<string, number>();
  for (const { path, confidence } of evidence) {
    if (confidence === null) continue;
    const field = withoutIndexes(path);
    found.set(field, Math.max(confidence, found.get(field) ?? 0));
  }
  return found;
}

export const withoutIndexes = (path: string): string => path.replace(/\.\d+(?=\.|$)/g, '');

const matches = new WeakMap<SourceResult, number>();

function matchOf(fields: Field[], result: SourceResult): number {
  let match = matches.get(result);
  if (match === undefined) {
    const paths = ratedPaths(fields, '');
    const shares = result.readings.map((reading) => {
      const found = fieldsFound(reading);
      return mean(paths.map((path) => found.get(path) ?? 0));
    });
    match = mean(shares) * result.agreement;
    matches.set(result, match);
  }
  return match;
}

/** Fields that are fetched only when selected are left out, or the selection would change the ranking. */
function ratedPaths(fields: Field[], prefix: string): string[] {
  return fields.flatMap((field) => {
    if (field.kind === 'ask' || field.hidden || field.follow) return [];
    return field.kind === 'record' ? ratedPaths(field.fields, `${prefix}${field.name}.`) : [prefix + field.name];
  });
}

/** An empty list has nothing missing, so it matches in full. */
const mean = (numbers: number[]): number =>
  numbers.length === 0 ? 1 : numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
