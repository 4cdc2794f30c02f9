// Some of the pages that a site is taught from may be of another kind, such as a list among its things' own pages.
import { type Candidate, statedAs } from '../../extract/for-learning.js';
import { placeOf, placeOfCandidate } from './constants.js';
import type { PageVotes } from './votes.js';

/**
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
