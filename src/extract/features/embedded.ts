// What the page states for programs, and what its title and address say.

import { once, oncePer, type PageContext, takesAnyText } from '../../locate/context.js';
import { findWords } from '../../locate/text/find-phrase.js';
import { subjectOf } from '../../locate/text/subject.js';
import { titleOf } from '../../locate/text/title.js';
import { fold } from '../../support/fold.js';
import { type CandidateOption, con, family, oneOf, pro } from './feature.js';

function factsOf(option: CandidateOption) {
  const { stated } = option.candidate;
  return stated && { ...option, ...stated };
}

type Facts = NonNullable<ReturnType<typeof factsOf>>;

export const embedded = family('embedded', factsOf, {
  ...oneOf<Facts>(['thing', 'meta', 'state', 'address', 'title'], ({ source }) => source),
  asked: pro(({ by }) => by === 'asked'),
  onlyNamed: ({ by }) => by === 'name',
  rank: con(({ rank }) => rank),
  depth: ({ depth }) => depth,
  order: con(({ order }) => order),
  values: con(({ count }) => count),
  ofType: pro(({ thing }) => thing?.ofType),
  typeHasKind: ({ context }) => context.type.schemaOrg.length > 0,
  incidental: con(({ thing }) => thing?.isIncidental),
  likeness: pro(({ thing }) => thing?.likeness),
  lessAlike: con(({ thing }) =>
    thing?.peers.slice(0, 50).some(({ likeness = 0 }) => likeness > (thing.likeness ?? 0) + 0.1),
  ),
  here: pro(({ thing }) => thing?.isHere),
  peers: con(({ thing }) => thing?.peers.length),
  laterPeer: con(({ thing }) => thing && thing.peers[0] !== thing),
  printed: ({ candidate: { value, text }, context }) => {
    const words = Array.isArray(value) ? String(value[0]) : text;
    return words.length <= 200 && findWords(words, context).length > 0;
  },
  /** What holds for one variant holds for the thing, so the member that an enum lists first leads. */
  member: con(
    ({ target: { field }, candidate }) => field.values && Object.keys(field.values).indexOf(String(candidate.value)),
  ),
});

const squeezed = (text: string) => fold(text.slice(0, 300)).replaceAll(' ', '');

const titleKeys = once((context) => {
  const { parts, wholes, address } = titleOf(context);
  return {
    parts: parts.map((own) => own.map(squeezed)),
    titles: [context.page.title, wholes[2] ?? ''].map(squeezed),
    address: squeezed(address?.pathname ?? ''),
    subject: squeezed(subjectOf(context)?.text ?? ''),
  };
});

const titleFacts = oncePer((text: string, context: PageContext) => {
  const words = fold(text.slice(0, 300)).split(' ');
  const key = words.join('');
  return key === '' ? undefined : { key, words, isSite: titleOf(context).isSiteName(text), ...titleKeys(context) };
});

function titleFactsOf({ candidate: { value }, target: { field }, context }: CandidateOption) {
  const text = Array.isArray(value) ? value[0] : value;
  if (typeof text !== 'string') return undefined;
  if (field.is === 'Url')
    return URL.canParse(text) && titleOf(context).isOwnAddress(text)
      ? titleFacts(titleOf(context).address?.hostname ?? '', context)
      : undefined;
  return takesAnyText(field) || field.match ? titleFacts(text, context) : undefined;
}

export const title = family('title', titleFactsOf, {
  holds: ({ key, titles }) => titles[0]?.includes(key),
  opens: ({ key, titles }) => titles[0]?.startsWith(key),
  share: ({ key, titles: [own = ''] }) => (own.includes(key) ? key.length / own.length : 0),
  sharedShare: ({ key, titles: [, shared = ''] }) =>
    shared.includes(key) ? key.length / shared.length : shared ? 0 : -1,
  words: ({ words, titles }) => words.filter((word) => titles.some((own) => own.includes(word))).length / words.length,
  firstPart: ({ key, parts }) => parts.filter(([first]) => first === key).length,
  laterPart: ({ key, parts }) => parts.some((own) => own.indexOf(key) > 0),
  allParts: ({ key, parts }) => parts.some((own) => own.join('') === key),
  site: ({ isSite }) => isSite,
  inAddress: ({ words, key, address }) =>
    words.reduce((sum, word) => sum + (address.includes(word) ? word.length : 0), 0) / key.length,
  shareOfSubject: ({ key, subject }) => (subject.includes(key) ? key.length / subject.length : 0),
});
