// When a difference is a change in the world, and when it only tells of how the reading went.

import type { Answer, SourceReport } from '../../gateway/answer.js';
import type { ValueTypes } from '../../values/value-type.js';
import { equalsWithin } from './same-value.js';
import type { Snapshot, SourceStates, ValueSnapshot } from './snapshot.js';

/** A value read with less confidence than this is never a change. */
const UNSURE = 0.4;
/** Below this, neither is one read with much less confidence than the value that it would replace. */
const SURE = 0.6;
const MUCH_LESS = 0.75;

/** Why something that has gone may still be there. */
export function doubtOfLoss(old: Snapshot, { down }: SourceStates): string | undefined {
  const silent = old.sites.filter((site) => down.includes(site));
  return silent.length > 0 ? `${silent.join(', ')} did not answer in full` : undefined;
}

/** Why a different value may not be a new one. */
export function doubtOfValue(
  old: ValueSnapshot,
  seen: ValueSnapshot,
  sources: SourceStates,
  values: ValueTypes,
): string | undefined {
  if (isShakier(seen, old)) return 'it was read with low confidence';
  if (hasMoved(old, seen, sources, values)) return undefined;
  const outvoted =
    !seen.ruled && seen.sites.length > 0 && seen.sites.every((site) => saidBefore(site, old, seen, values));
  return doubtOfLoss(old, sources) ?? (outvoted ? 'the sources disagree, as they did before' : undefined);
}

/** Whether something is new only to us, because none of its sources had ever answered. */
export const isFromNewSources = ({ sites }: Snapshot, { heard }: SourceStates): boolean =>
  sites.length > 0 && !sites.some((site) => heard.includes(site));

/** Whether a value only corrects the old one: that was little more than a guess, or a newly heard source tips the vote. */
export function isCorrection(
  old: ValueSnapshot,
  seen: ValueSnapshot,
  sources: SourceStates,
  values: ValueTypes,
): boolean {
  if (old.confidence !== undefined && isShakier(old, seen)) return true;
  if (seen.sites.length === 0 || hasMoved(old, seen, sources, values)) return false;
  if (seen.ruled) return isFromNewSources(seen, sources);
  return seen.sites.every((site) => !sources.heard.includes(site) || saidBefore(site, old, seen, values));
}

/** The last word of each source that does not support `kept`, which is one of the two. */
export function dissentFrom(kept: ValueSnapshot, old: ValueSnapshot, seen: ValueSnapshot): ValueSnapshot['dissent'] {
  const wordsOf = ({ sites, typed, dissent = [] }: ValueSnapshot) => [
    ...dissent,
    ...sites.map((site) => ({ site, value: typed?.value ?? null })),
  ];
  const latest = new Map([...wordsOf(old), ...wordsOf(seen)].map((word) => [word.site, word]));
  return [...latest.values()].filter(({ site }) => !kept.sites.includes(site));
}

/** A source that gave the old value now gives another. */
function hasMoved(old: ValueSnapshot, seen: ValueSnapshot, { down }: SourceStates, values: ValueTypes): boolean {
  const differs = (site: string) =>
    seen.dissent?.some((it) => it.site === site && !equalsWithin(old, it.value, values, 1));
  // Where there is a tolerance, one value between two others supports both.
  const between =
    old.typed !== undefined && seen.typed?.within !== undefined && equalsWithin(seen, old.typed.value, values, 2);
  const followers = between ? seen.sites.slice(0, 1) : seen.sites;
  return old.sites.some((site) => !down.includes(site) && (followers.includes(site) || differs(site)));
}

/** For a source of `seen` that has not been shown to move. */
const saidBefore = (site: string, old: ValueSnapshot, seen: ValueSnapshot, values: ValueTypes): boolean =>
  old.sites.includes(site) ||
  (old.dissent ?? []).some((it) => it.site === site && equalsWithin(seen, it.value, values, 1));

function isShakier({ confidence = 1 }: ValueSnapshot, { confidence: other = SURE }: ValueSnapshot): boolean {
  return confidence < UNSURE || (confidence < SURE && confidence < other * MUCH_LESS);
}

/** Whether a source told all that it has, as of now. "I have no such thing" is a full answer too. */
export const isFullAnswer = ({ status, partial, stale }: SourceReport): boolean =>
  (status === 'OK' || status === 'NOT_FOUND') && !partial && !stale;

/** Why an answer says nothing about the world, if it does not. */
export function whyUninformative({ type, sources }: Answer): string | undefined {
  const ran = sources.filter(({ status }) => status !== 'SKIPPED');
  if (ran.some((source) => source.status === 'OK' && isFullAnswer(source))) return undefined;
  if (ran.length > 0 && ran.every(isFullAnswer)) return undefined;
  if (sources.length === 0) return `No source serves this query of ${type.name}.`;
  return (ran.length > 0 ? ran : sources).map(describe).join('; ');
}

function describe({ site, status, reason, partial, stale }: SourceReport): string {
  const outcome = stale ? 'only an old record' : partial ? 'only a part of the answer' : status;
  return reason ? `${site}: ${outcome} (${reason})` : `${site}: ${outcome}`;
}
