// How a track record changes the weight of each source's vote.
import type { SiteTemplate } from '../../definition/model.js';
import { scoreSource } from '../rank.js';
import type { SourceResponse } from '../source-caller.js';
import type { Voter } from '../vote.js';
import { type MarkedSource, templateIdOf } from './marks.js';
import { ASSUMED, type TrackRecord } from './tally.js';

type Earned = Pick<Voter, 'scoreOn' | 'copies'> & { score: number; accuracy: number | null };

/** Gives a function that multiplies a source's score by its accuracy. While none of the sources has one, it changes nothing. */
export function accuracyScaler(templates: SiteTemplate[], record: TrackRecord | undefined) {
  const isKnown = record && templates.some((template) => record.accuracy(templateIdOf(template)) !== null);
  let ids: Map<string, string> | undefined;
  return (template: SiteTemplate, score: number): Earned => {
    if (!isKnown) return { score, accuracy: null };
    const id = templateIdOf(template);
    const accuracy = record.accuracy(id);
    return {
      accuracy,
      score: score * (accuracy ?? ASSUMED.accuracy),
      scoreOn: (path) => score * (record.accuracy(id, path) ?? ASSUMED.accuracy),
      copies(site) {
        ids ??= new Map(templates.map((other) => [other.site, templateIdOf(other)]));
        return record.copying(id, ids.get(site) ?? '');
      },
    };
  };
}

/**
 * The sources as they vote on who was right, by site. Accuracy has no say there, or an early lead would feed itself.
 * `match` counts twice: where sources split into two camps, those that give whole records have proved the sounder.
 */
export function forMarking(
  responses: SourceResponse[],
  record: TrackRecord | undefined,
  now: number,
): Map<string, MarkedSource> {
  const answered = responses.filter(({ result }) => result.status === 'OK');
  const earned = accuracyScaler(
    answered.map(({ job }) => job.template),
    record,
  );
  return new Map(
    answered.map(({ job: { template }, result }) => {
      const { site, upstream, fallback } = template;
      const { score, match, fresh, asOf } = scoreSource(template, result, now);
      const { copies } = earned(template, score);
      return [site, { template, voter: { site, score: score * match, fresh, upstream, fallback, asOf, copies } }];
    }),
  );
}
