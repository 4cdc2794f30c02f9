import type { Answer, SourceReport } from '../../gateway/answer.js';

/** Whether a source told all that it has, as of now. "I have no such thing" is a full answer too. */
export const isSound = ({ status, partial, stale }: SourceReport): boolean =>
  (status === 'OK' || status === 'NOT_FOUND') && !partial && !stale;

/** Why an answer says nothing about the world, if it does not. */
export function failureOf({ type, sources }: Answer): string | undefined {
  const ran = sources.filter(({ status }) => status !== 'SKIPPED');
  if (ran.some((source) => source.status === 'OK' && isSound(source))) return undefined;
  if (ran.length > 0 && ran.every(isSound)) return undefined;
  if (sources.length === 0) return `No source serves this query of ${type.name}.`;
  return (ran.length > 0 ? ran : sources).map(describe).join('; ');
}

function describe({ site, status, reason, partial, stale }: SourceReport): string {
  const outcome = stale ? 'only an old record' : partial ? 'only a part of the answer' : status;
  return reason ? `${site}: ${outcome} (${reason})` : `${site}: ${outcome}`;
}
