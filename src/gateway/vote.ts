/** A ranked source, as merging sees it. */
export interface Voter {
  site: string;
  score: number;
  fresh: boolean;
  fallback?: boolean;
  upstream?: string;
  /** When its records were true, in epoch milliseconds, for those that have no time of their own. */
  asOf?: number;
}

export interface Outcome<T> {
  /** The winning pool, its leader first. */
  agreeing: [T, ...T[]];
  dissenting: T[];
}

/**
 * Pools equal ballots, of which there is at least one and the best comes first, and returns the pool with the highest sum of scores.
 * Stale sources take part only when no fresh one does, and each site or upstream counts once.
 */
export function vote<T extends { voter: Voter }>(ballots: T[], equal: (a: T, b: T) => boolean): Outcome<T> {
  const pools: { members: [T, ...T[]]; weight: number }[] = [];
  const voted = new Set<string>();
  for (const ballot of freshest(ballots)) {
    const { site, upstream, score } = ballot.voter;
    const origin = upstream === undefined ? `site ${site}` : `upstream ${upstream}`;
    const weight = voted.has(origin) ? 0 : score;
    voted.add(origin);
    const pool = pools.find(({ members }) => equal(members[0], ballot));
    if (pool) {
      pool.members.push(ballot);
      pool.weight += weight;
    } else {
      pools.push({ members: [ballot], weight });
    }
  }
  const winner = pools.reduce((best, pool) => (pool.weight > best.weight ? pool : best));
  return { agreeing: winner.members, dissenting: pools.flatMap((pool) => (pool === winner ? [] : pool.members)) };
}

/** Those from fresh sources, or all when none is. A fallback counts only when nothing else is there. */
export function freshest<T extends { voter: Voter }>(all: T[]): T[] {
  const ballots = all.every(({ voter }) => voter.fallback) ? all : all.filter(({ voter }) => !voter.fallback);
  return ballots.some(({ voter }) => voter.fresh) ? ballots.filter(({ voter }) => voter.fresh) : ballots;
}

/** The sum of the scores of some sources, which come best first. Each site or upstream counts once. */
export function supportOf(voters: Voter[]): number {
  const origins = new Map(voters.toReversed().map(({ site, upstream, score }) => [upstream ?? ` ${site}`, score]));
  return [...origins.values()].reduce((sum, score) => sum + score, 0);
}
