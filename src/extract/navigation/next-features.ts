// What tells a list's next page from its other links.
import { append } from '../../support/lists.js';
import { con, type Family, family, pro, together } from '../features/feature.js';
import { CURSOR, OFFSET_KEY, OTHER_KEY, PAGE_KEY } from './address-step.js';
import { ancestorsOf, attributesAsText, isHidden } from './markup.js';
import { type Control, FORWARD_ARROW, type NextOption, type NextOptions } from './next-options.js';
import { FIRST_OR_LAST, LOAD, MORE, NAMED, NEWER, NEXT, OLDER, ONE_THING, PAGE, PREVIOUS } from './words.js';

type Test = (control: Control) => unknown;

/** Any of the links to an address may speak for it. */
const any = (test: Test) => (option: NextOption) => option.controls.some(test);
const says = (words: RegExp) => any(({ said, told }) => words.test(said) || words.test(told));
const named = (pattern: RegExp) => any(({ name }) => pattern.test(name));
const arrowsOf = ({ text }: Control) => text.match(FORWARD_ARROW)?.join('') ?? '';

/** The direction, with nothing else but a count or a word such as "page". */
const isPlain = (text: string, direction: RegExp): boolean =>
  direction.test(text) &&
  text
    .replace(direction, '')
    .replace(PAGE, '')
    .replace(/\d+|\b(?:go|to|the)\b|\s/g, '').length <= 3;
const saysPlainly = (direction: RegExp) =>
  any(({ said, told }) => isPlain(said, direction) || isPlain(told, direction));
const isSingleArrow: Test = (control) =>
  control.said === '' && /^[^»≫]$/.test(arrowsOf(control)) && !control.text.includes('|');

const wording = family('says', (option: NextOption) => option, {
  next: pro(says(NEXT)),
  onlyNext: pro(saysPlainly(NEXT)),
  older: pro(saysPlainly(OLDER)),
  more: says(MORE),
  loadMore: pro(any(({ said }) => MORE.test(said) && (LOAD.test(said) || PAGE.test(said)))),
  loads: pro(says(/\b(?:load|laden|charger|cargar|carregar|carica)\b|загрузить|加载/)),
  page: pro(says(PAGE)),
  previous: con(saysPlainly(PREVIOUS)),
  newer: con(says(NEWER)),
  end: con(says(FIRST_OR_LAST)),
  oneThing: con(says(ONE_THING)),
  arrow: pro(any(isSingleArrow)),
  doubleArrow: any((control) => control.said === '' && /^(?:[»≫]|..)$/.test(arrowsOf(control))),
  arrowToBar: con(any((control) => arrowsOf(control) && control.text.includes('|'))),
  arrowAndWords: any((control) => control.said !== '' && arrowsOf(control)),
  backArrow: con(any(({ text }) => /[<‹«←❮◀◄]/.test(text))),
  number: any(({ number }) => number !== undefined),
  length: con(({ controls }) => Math.max(...controls.map(({ said }) => said.length))),
});

const markup = family('markup', (option: NextOption) => option, {
  relNext: pro(any(({ rel }) => rel.includes('next'))),
  relPrevious: con(any(({ rel }) => rel.includes('prev'))),
  next: pro(named(NAMED.next)),
  previous: con(named(NAMED.previous)),
  end: con(named(NAMED.end)),
  right: pro(named(NAMED.right)),
  left: con(named(NAMED.left)),
  more: pro(named(NAMED.more)),
  off: con(named(NAMED.off)),
  inPager: pro(any(({ name, around }) => NAMED.pager.test(name + around))),
  inSlides: con(any(({ name, around }) => NAMED.slides.test(name + around))),
  inNeighbours: con(any(({ name, around }) => NAMED.neighbour.test(name + around))),
  inComments: con(any(({ name, around }) => NAMED.comments.test(name + around))),
  opensPanel: con(
    any(({ element }) =>
      attributesAsText(element, ['aria-expanded', 'aria-haspopup', 'data-toggle', 'data-bs-toggle']),
    ),
  ),
  toAnchor: con(({ controls }) =>
    controls.every(({ element }) => /^#[a-z]\D*$/i.test(attributesAsText(element, ['href']))),
  ),
  folded: con(({ controls }) => controls.every(({ element }) => ancestorsOf(element, 5).some(isHidden))),
  hidden: con(({ controls }) => controls.every(({ element }) => isHidden(element))),
  onlyInHead: ({ controls }) => controls.every(({ element }) => element.name === 'link'),
  submits: pro(any(({ element }) => /^submit/i.test(attributesAsText(element, ['type'])))),
  needsScript: ({ url }) => !url,
});

/** The plainest signs. Their count is one feature, since trees would need many pages to learn to add them up. */
const REASONS: ((option: NextOption) => boolean)[] = [
  saysPlainly(NEXT),
  saysPlainly(OLDER),
  any(isSingleArrow),
  any(({ rel }) => rel.includes('next')),
  any((control) => offsetsOf(control)?.[1] === 1),
  ({ step }) => step?.counter !== undefined && step.counter.to === (step.counter.from ?? 1) + 1,
];
const plainly = family('reasons', (option: NextOption) => option, {
  count: pro((option) => REASONS.filter((reason) => reason(option)).length),
});

/** How far a number stands after the page's own in its pager, in places and in value. */
function offsetsOf({ pager, element, number }: Control): [places: number, value: number] | undefined {
  const current = pager?.numbers[pager.current];
  if (!pager || !current || number === undefined) return undefined;
  return [pager.numbers.findIndex(({ control }) => control === element) - pager.current, number - current.value];
}

const pager = family('pager', (option: NextOption) => option, {
  numbers: pro(({ controls }) => Math.max(...controls.map(({ pager }) => pager?.numbers.length ?? 0))),
  hasCurrent: any(({ pager }) => pager && pager.current >= 0),
  oneAfterCurrent: pro(any((control) => offsetsOf(control)?.[1] === 1)),
  placeAfterCurrent: pro(any((control) => offsetsOf(control)?.[0] === 1)),
  furtherOn: con(any((control) => offsetsOf(control)?.every((offset) => offset > 1))),
  notAfterCurrent: con(any((control) => (offsetsOf(control)?.[1] ?? 1) <= 0)),
  afterLink: con(
    any(({ pager, number = 0 }) =>
      pager?.numbers.some(
        ({ value, control }, at) => value === number - 1 && value > 1 && control && at !== pager.current,
      ),
    ),
  ),
  two: pro(any(({ number }) => number === 2)),
  currentIsLast: con(
    any(({ pager }) => pager && pager.numbers.length > 1 && pager.current === pager.numbers.length - 1),
  ),
  noneRemain: con(any(({ pager }) => pager?.remaining === 0)),
  someRemain: pro(any(({ pager }) => (pager?.remaining ?? 0) > 0)),
});

const address = family(
  'address',
  ({ step, url, isOnHost, isOnPath }: NextOption) => step && { ...step, url, isOnHost, isOnPath },
  {
    elsewhere: con(({ isOnHost }) => !isOnHost),
    samePath: pro(({ isOnPath }) => isOnPath),
    pageBack: con(({ counter }) => counter && PAGE_KEY.test(counter.key) && counter.to < (counter.from ?? 0)),
    counts: ({ counter }) => counter !== undefined,
    oneMore: pro(({ counter }) => counter?.from !== undefined && counter.to === counter.from + 1),
    more: ({ counter }) => counter?.from !== undefined && counter.to > counter.from + 1,
    less: con(({ counter }) => counter?.from !== undefined && counter.to < counter.from),
    startsAtTwo: pro(({ counter }) => counter?.from === undefined && counter?.to === 2),
    startsBelowTwo: ({ counter }) => counter && counter.from === undefined && counter.to < 2,
    digits: con(({ counter }) => `${counter?.to ?? ''}`.length),
    pageKey: pro(({ counter }) => counter && PAGE_KEY.test(counter.key)),
    offsetKey: pro(({ counter }) => counter && OFFSET_KEY.test(counter.key)),
    otherKey: con(({ counter }) => counter && OTHER_KEY.test(counter.key)),
    cursor: pro(({ url }) => CURSOR.test(url?.search.toLowerCase() ?? '')),
    otherNumbers: con(({ otherNumbers }) => otherNumbers),
    dropsCounter: con(({ dropsCounter }) => dropsCounter),
    changesDate: con(({ changesDate }) => changesDate),
    addedWords: con(({ addedWords }) => addedWords),
    droppedWords: con(({ droppedWords }) => droppedWords),
  },
);

/** The features of a page's options, some of which compare an option with the rest. */
export function nextFeaturesOf({ options, hasDeadNext, controls }: NextOptions): Family<NextOption> {
  const seriesOf = ({ step }: NextOption) =>
    step?.counter && `${step.counter.key} ${step.addedWords} ${step.droppedWords} ${step.otherNumbers}`;
  const isAhead = ({ step, controls }: NextOption) =>
    step?.counter && step.counter.to > (step.counter.from ?? 0) && !controls.some(({ number }) => number === 1);
  const ahead = new Map<string | undefined, number[]>();
  for (const option of options.filter(isAhead)) append(ahead, seriesOf(option), option.step?.counter?.to ?? 0);
  for (const values of ahead.values()) values.sort((a, b) => a - b);
  const isPlainlyNext = (option: NextOption) => saysPlainly(NEXT)(option) || any(isSingleArrow)(option);
  const plain = new Set(options.filter((option) => option.url && isPlainlyNext(option)));
  const scripted = options.filter(({ url, controls }) => !url && controls[0]?.number === undefined).length;
  const sayings = new Map<string, NextOption[]>();
  const sayingOf = ({ controls }: NextOption) => controls.at(-1)?.text || `${controls.at(-1)?.name}`;
  for (const option of options) append(sayings, sayingOf(option), option);
  const rivals = family('rivals', (option: NextOption) => option, {
    nearestAhead: pro((option) => isAhead(option) && ahead.get(seriesOf(option))?.[0] === option.step?.counter?.to),
    furtherAhead: con((option) => isAhead(option) && ahead.get(seriesOf(option))?.[0] !== option.step?.counter?.to),
    plainerNext: con((option) => !plain.has(option) && plain.size > 0),
    // Each row of a list may have its own "2" or "More".
    sameText: con((option) => sayings.get(sayingOf(option))?.length),
    // Carousels and viewers each have a button of their own.
    scripted: con(({ url }) => !url && scripted),
    // The more links a page has, the likelier it is that one of them says "next" of something else.
    links: con(() => controls),
    deadNext: con(() => hasDeadNext),
  });
  return together(wording, plainly, markup, pager, address, rivals);
}
