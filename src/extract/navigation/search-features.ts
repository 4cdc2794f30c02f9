// What tells a search box from a page's other inputs.
import type { Element } from 'domhandler';
import { attributeOf, roleOf } from '../../page/dom/element.js';
import { fold } from '../../support/fold.js';
import { con, family, pro } from '../features/feature.js';
import { ancestorsOf, attributesAsText, authorNameOf, isHidden, shortTextOf, walk } from './markup.js';
import { controlTypeOf, isNonResetButton, isTyped, type SearchOption } from './search-options.js';
import { LOGIN, MAIL, NAMED, NARROWING, SEARCH, SENDING } from './words.js';

const TELLING = ['placeholder', 'value', 'title', 'aria-label', 'alt'];
const MOST_FIELDS = 40;
const LONGEST_NAMES = 400;

/** What the author called an element and what is in it, such as an icon. */
function namesIn(element: Element): string {
  let names = authorNameOf(element) + attributesAsText(element, ['name', 'src']);
  walk(element, (inner) => {
    if (names.length < LONGEST_NAMES) names += authorNameOf(inner) + attributesAsText(inner, ['src']);
  });
  return names.toLowerCase();
}

function factsOf({ search, input, form, label, part, fields: all, place }: SearchOption) {
  const fields = all.slice(0, MOST_FIELDS);
  const buttons = fields.filter(isNonResetButton);
  const typed = fields.filter(isTyped);
  const around = ancestorsOf(input, 12);
  const action = URL.parse(attributeOf(form, 'action') ?? '', 'http://host/');
  const others = typed.filter((field) => field !== input);
  return {
    ...{ search, input, fields, typed, around, place },
    field: search.field.toLowerCase(),
    inputName: `${search.field.toLowerCase()} ${authorNameOf(input)}`,
    inputSays: fold(`${attributesAsText(input, TELLING)} ${label ? shortTextOf(label, 60) : ''}`),
    buttonName: buttons.map(namesIn).join(' '),
    buttonSays: fold(buttons.map((button) => attributesAsText(button, TELLING) + shortTextOf(button, 40)).join(' ')),
    formName: authorNameOf(part) + attributesAsText(part, ['name', 'aria-label']).toLowerCase(),
    formSays: fold(shortTextOf(part, 200)),
    action: part === form ? `${action?.host}${action?.pathname}${action?.search}`.toLowerCase() : '',
    aroundName: around.slice(0, 5).map(authorNameOf).join(' '),
    othersName: others
      .map((field) => attributesAsText(field, ['name', 'type', 'placeholder']))
      .join(' ')
      .toLowerCase(),
    hiddenName: fields
      .flatMap((field) =>
        controlTypeOf(field) === 'hidden' ? attributesAsText(field, ['name', 'value']).slice(0, 40) : [],
      )
      .join(' ')
      .toLowerCase(),
  };
}

type Facts = ReturnType<typeof factsOf>;

/** The places where a form shows what it is for, each as one feature. */
function signsOf(topic: string, direction: typeof pro<Facts>, words: RegExp, names: RegExp) {
  return {
    [`${topic}InputName`]: direction(({ inputName }) => names.test(inputName)),
    [`${topic}InputSays`]: direction(({ inputSays }) => words.test(inputSays)),
    [`${topic}Button`]: direction(({ buttonSays, buttonName }) => words.test(buttonSays) || names.test(buttonName)),
    [`${topic}FormName`]: direction(({ formName }) => names.test(formName)),
    [`${topic}FormSays`]: direction(({ formSays }) => words.test(formSays)),
    [`${topic}Action`]: direction(({ action }) => names.test(action)),
  };
}

const either = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'));
/** Logins, newsletters, comments and orders. */
const OTHER_WORDS = either(LOGIN, MAIL, SENDING);
const OTHER_NAMES = either(NAMED.login, NAMED.mail, NAMED.sending);

const signsIn = (facts: Facts, words: RegExp, names: RegExp): number =>
  [facts.inputSays, facts.buttonSays, facts.formSays].filter((text) => words.test(text)).length +
  [facts.inputName, facts.buttonName, facts.formName, facts.action].filter((text) => names.test(text)).length;
const countOf = (fields: Element[], type: RegExp) => fields.filter((field) => type.test(controlTypeOf(field))).length;

export const searchFeatures = family('search', factsOf, {
  ...signsOf('search', pro, SEARCH, NAMED.search),
  ...signsOf('other', con, OTHER_WORDS, OTHER_NAMES),
  searchSigns: pro((facts) => signsIn(facts, SEARCH, NAMED.search)),
  otherSigns: con((facts) => signsIn(facts, OTHER_WORDS, OTHER_NAMES)),
  searchType: pro(({ input }) => controlTypeOf(input) === 'search'),
  searchRole: pro(({ around }) => around.some((one) => roleOf(one) === 'search' || one.name === 'search')),
  searchAround: pro(({ aroundName }) => NAMED.search.test(aroundName)),
  searchHidden: pro(({ hiddenName }) => NAMED.search.test(hiddenName)),
  queryName: pro(({ field }) => NAMED.query.test(field)),
  shortName: ({ field }) => field.length <= 2,
  narrows: con(({ field, inputSays }) => NAMED.narrowing.test(field) || NARROWING.test(inputSays)),
  showsAddress: con(({ input }) => attributesAsText(input, TELLING).includes('@')),
  otherBeside: con(({ othersName }) => OTHER_NAMES.test(othersName) || /\btel\b/.test(othersName)),
  readOnly: con(({ input }) => attributeOf(input, 'readonly') !== undefined),
  posts: con(({ search }) => search.method === 'POST'),
  inputs: con(({ typed }) => typed.length),
  inputsBefore: con(({ typed, input }) => typed.indexOf(input)),
  menus: con(({ fields }) => countOf(fields, /select/)),
  ticks: con(({ fields }) => countOf(fields, /checkbox|radio/)),
  hidden: con(({ input }) => isHidden(input)),
  namedHidden: con(({ input, around }) =>
    NAMED.hidden.test([input, ...around.slice(0, 1)].map(authorNameOf).join(' ')),
  ),
  unreachable: con(
    ({ input }) => attributeOf(input, 'tabindex') === '-1' || attributeOf(input, 'aria-hidden') === 'true',
  ),
  prompts: pro(({ inputSays }) => inputSays !== ''),
  folded: con(({ around }) => around.some(isHidden)),
  inHeader: pro(({ around }) => around.some((one) => NAMED.header.test(`${one.name} ${authorNameOf(one)}`))),
  inFooter: con(({ around }) => around.some((one) => NAMED.footer.test(`${one.name} ${authorNameOf(one)}`))),
  second: con(({ formName, aroundName }) => NAMED.second.test(formName + aroundName)),
  place: con(({ place }) => place),
});
