// Words that a site adds to every name, such as "Otter Review" and "Heron Review", are not part of the name.
import { keyOf } from '../../locate/text/page-text.js';
import { escapeRegExp } from '../../support/regexp.js';
import type { FieldOnPage, Vote } from './votes.js';

/** A text, and a shorter candidate that it starts or ends with. */
interface Pair {
  long: Vote;
  short: Vote;
  /** What the longer adds, and on which side. */
  affix: string;
  /** A bracket, a bar or the like parts that from the rest. */
  isSetOff: boolean;
}

const MOST_VOTES = 8;
/** The shorter text must have this share of the longer one's chance: more for a first word, which may be a brand. */
const LEAST_SHARE = { suffix: 0.1, prefix: 0.35 };
/** A plain word is the site's when this share of the pages has it. A note that is set off may be one of a few. */
const SHARE_OF_PAGES = { plain: 0.85, setOff: 0.6 };

/** Gives the chance of each text that has a recurring start or end to the same text without that. */
export function withoutAffixes(samples: FieldOnPage[]): FieldOnPage[] {
  const pairs = samples.map(({ votes }) => pairsIn(votes.slice(0, MOST_VOTES)));
  const namesWith = new Map<string, Set<string>>();
  for (const { affix, short } of pairs.flat())
    namesWith.set(affix, (namesWith.get(affix) ?? new Set()).add(keyOf(short.candidate.text)));
  const shareOf = (test: (pair: Pair) => boolean) => pairs.filter((all) => all.some(test)).length / samples.length;
  const pagesWith = (affix: string) => shareOf((pair) => pair.affix === affix) * samples.length;
  const recurs = ({ affix }: Pair) => (namesWith.get(affix)?.size ?? 0) > 1 && pagesWith(affix) > 1;
  const hasNotes = shareOf((pair) => pair.isSetOff && recurs(pair)) >= SHARE_OF_PAGES.setOff;
  const isSites = (pair: Pair) =>
    recurs(pair) && ((pair.isSetOff && hasNotes) || pagesWith(pair.affix) >= samples.length * SHARE_OF_PAGES.plain);

  return samples.map((sample, at) => {
    const chances = new Map(sample.votes.map((vote) => [vote, vote.chance]));
    for (const { long, short } of pairs[at]?.filter(isSites) ?? []) {
      chances.set(short, (chances.get(short) ?? 0) + (chances.get(long) ?? 0));
      chances.set(long, 0);
    }
    const votes = [...chances].map(([{ candidate }, chance]) => ({ candidate, chance }));
    return { ...sample, votes: votes.sort((a, b) => b.chance - a.chance) };
  });
}

function pairsIn(votes: Vote[]): Pair[] {
  const chanceOf = (text: string) =>
    votes.reduce((sum, { candidate, chance }) => sum + (candidate.text === text ? chance : 0), 0);
  return votes.flatMap((long) =>
    votes.flatMap((short) => {
      const [whole, part] = [long.candidate.text, short.candidate.text];
      const side = whole.startsWith(part) ? 'suffix' : whole.endsWith(part) ? 'prefix' : undefined;
      const added = side === 'suffix' ? whole.slice(part.length) : whole.slice(0, whole.length - part.length);
      const isYear = /^ \(\d{4}\)$/.test(added);
      if (!side || !(isYear || /^\P{N}*\p{L}\P{N}*$/u.test(added))) return [];
      const isSetOff = (side === 'suffix' ? /^\s*[([|]|^ [-–—] / : /[\]|:]\s*$| [-–—] $/).test(added);
      const isLikely = chanceOf(part) >= chanceOf(whole) * LEAST_SHARE[side];
      return isLikely ? { long, short, isSetOff, affix: `${side} ${isYear ? 'year' : keyOf(added)}` } : [];
    }),
  );
}

const OPENING = /^[^:：|]{1,40}[:：|] /;
const CLOSING = / [|–—-] [^|–—]{1,40}$/;
const LEAST_TEXTS = 3;

/** A pattern that cuts off the caption or the site's name that all of some texts have: "Boat: Otter | Yard". */
export function partWithout(texts: string[]): string | undefined {
  const shared = (affix: RegExp) => {
    const [first = '', ...others] = texts.map((text) => affix.exec(text)?.[0] ?? '');
    return /\p{L}{3}/u.test(first) && others.every((other) => other === first) ? escapeRegExp(first) : '';
  };
  const [opening, closing] = [shared(OPENING), shared(CLOSING)];
  return new Set(texts).size >= LEAST_TEXTS && (opening || closing) ? `^${opening}(.+)${closing}$` : undefined;
}
