// The ways in which a template could ask a site: by its address, or by its search form.
import { isDeepStrictEqual } from 'node:util';
import { getDomain } from 'tldts';
import type { Query } from '../../definition/model.js';
import { own } from '../../definition/record.js';
import type { FoundForm, SearchField } from '../../forms/search-form.js';
import { encodeForm } from '../../support/encode.js';
import { SourceFailure } from '../../support/status.js';
import { fold, words } from '../../values/fold.js';
import { argumentsIn, generalised, literally } from '../request.js';
import { StepFailure } from './failure.js';
import type { AddGoal } from './goals.js';
import type { InspectedPage, NewSite, TemplateDraft } from './site.js';

export interface WayToAsk {
  draft: TemplateDraft;
  /** The arguments that are sent as free text, the search's own words first. */
  typed: string[];
  /** Every argument that is sent. */
  sent: string[];
  /** The page with the form, if there is one. */
  form?: InspectedPage;
}

/** A value that belongs to one visit, and so cannot be written into a template. */
const TOKEN = /token|csrf|xsrf|nonce|sess|^_*sid$|viewstate|validation|build_id|^_*(?:ts|timestamp)$/i;
const RANDOM = /^(?=.*\d)(?=.*[a-z])[\w+/=:.-]{16,}$/i;
/** What an argument or a form's field is called when it takes a place. */
const PLACE = /\b(?:near|where|location|loc|place|city|town|area|region|postcode|zip|ort|wo|ville|lieu|ciudad|donde)\b/;
const MOST_SEARCH_PAGES = 2;

/** The likeliest first. A page is fetched only when the ways before it have failed. Why one is not offered goes to `failures`. */
export async function* waysInto(site: NewSite, goal: AddGoal, failures: StepFailure[]): AsyncGenerator<WayToAsk> {
  const isPattern = argumentsIn(site.url).length > 0;
  const url = isPattern ? site.url : generalised(site.url, goal.args, true);
  const sent = Object.keys(goal.args).filter((name) => new RegExp(`\\{\\{[^{}]*\\b${name}\\b`).test(url));
  const isUsed = sent.length > 0 || Object.keys(goal.args).length === 0;
  const byAddress = isUsed && covers(goal, sent) ? [{ draft: { url }, typed: sent, sent }] : [];
  // A name that had to be reshaped to fit the address will not always be reshaped rightly, and a search forgives more.
  const isExact = argumentsIn(url).length === sent.length;
  if (isExact) yield* byAddress;
  if (isPattern && byAddress.length === 0) {
    const wanted = Object.keys(goal.args).map((name) => `{{ ${name} }}`);
    failures.push(new StepFailure('choose the arguments', `The address must have ${wanted.join(' and ')} in it.`));
  }
  if (!isPattern && Object.keys(goal.args).length > 0) yield* byForm(site, goal, failures);
  if (!isExact) yield* byAddress;
}

/** An argument that is not sent must be one that the records can be checked against. */
const covers = ({ query, args }: AddGoal, sent: string[]): boolean =>
  Object.keys(args).every((name) => sent.includes(name) || own(query.matches, name));

/** A source that cannot heed an optional argument must not answer as though it had. */
export function conditionFor({ args, matches }: Query, { sent }: WayToAsk): string | undefined {
  const unheeded = args.filter(({ name }) => !sent.includes(name) && !own(matches, name));
  return unheeded.map(({ name }) => `$not($exists(${name}))`).join(' and ') || undefined;
}

async function* byForm(site: NewSite, goal: AddGoal, failures: StepFailure[]): AsyncGenerator<WayToAsk> {
  const tried = new Set<string>();
  const looked: string[] = [];
  for await (const [address, seen] of pagesToSearchFrom(site, failures)) {
    site.begin('find the search form', seen.page.url);
    looked.push(seen.page.url);
    const form = await site.parts.reader.run('searchForm', { page: seen.page });
    const id = `${form?.sent.url.split('?')[0]} ${form?.fields.map(({ name }) => name)}`;
    if (!form || tried.has(id)) continue;
    tried.add(id);
    const ways = await waysBy(form, address, seen, goal, site);
    if (typeof ways === 'string') failures.push(new StepFailure('find the search form', ways));
    else yield* ways;
  }
  if (tried.size > 0 || looked.length === 0) return;
  const advice =
    'Search in a browser, and give the address of the results with the same --arg; or use "learn --browse".';
  failures.push(
    new StepFailure('find the search form', `There is no search form on ${looked.join(' or ')}. ${advice}`),
  );
}

/** The page that was given, the home page, and those that they call the search. */
async function* pagesToSearchFrom(site: NewSite, failures: StepFailure[]): AsyncGenerator<[string, InspectedPage]> {
  site.begin('open the page');
  const given = await site.open(site.url).catch((error) => {
    if (!(error instanceof SourceFailure)) throw error;
    failures.push(new StepFailure('open the page', `${error.status}: ${error.message}`));
  });
  if (!given) return;
  yield [site.url, given];
  const homeUrl = new URL('/', site.url).href;
  const home = homeUrl === given.page.url ? undefined : await site.tryOpen(homeUrl);
  if (home) yield [homeUrl, home];
  const links = [...given.links, ...(home?.links ?? [])].filter(({ url, saysSearch }) => {
    return saysSearch && new URL(url).host === new URL(given.page.url).host && url !== given.page.url;
  });
  for (const url of [...new Set(links.map((link) => link.url))].slice(0, MOST_SEARCH_PAGES)) {
    const seen = await site.tryOpen(url);
    if (seen) yield [url, seen];
  }
}

/** Or else why the form is of no use. */
async function waysBy(
  form: FoundForm,
  address: string,
  seen: InspectedPage,
  goal: AddGoal,
  site: NewSite,
): Promise<WayToAsk[] | string> {
  const action = new URL(form.sent.url);
  const hosts = [site.url, seen.page.url].map((url) => new URL(url));
  const domainOf = ({ hostname, host }: URL) => getDomain(hostname, { allowPrivateDomains: true }) ?? host;
  if (!hosts.some((host) => domainOf(host) === domainOf(action)))
    return `The search form on ${seen.page.url} leads to another site, ${action.host}.`;

  const filled = fieldsFor(form.fields, goal);
  const sent = [...filled.values()].flat();
  const typed = [...filled].flatMap(([field, names]) => (field.isMenu ? [] : names));
  const valueFor = (names: string[], blank = '') => names.map((name) => `{{ ${name}${blank} }}`).join(' ');
  const drafts: TemplateDraft[] = [];
  // A host that is written in a template may be private, so only one that has passed the address rule is written.
  if (hosts.some(({ host }) => host === action.host) && typed.length === sent.length) {
    const values = new Map([...filled].map(([{ name }, names]) => [name, valueFor(names)]));
    const request = requestFor(form, values);
    if (request.length > 0 && (await isSteady(form, address, site))) drafts.push(...request);
  }
  if (form.button !== undefined) {
    const isOptional = (name: string) => !goal.query.args.some((known) => known.name === name && known.required);
    const fill = [...filled].map(([{ name }, names]) => [
      name,
      valueFor(names, names.every(isOptional) ? ' ?? ""' : ''),
    ]);
    const steps = [{ fill: Object.fromEntries(fill) }, { click: literally(form.button) }];
    // A site may check that a posted form came from its own page, with that page's cookies.
    drafts[form.sent.post ? 'unshift' : 'push']({ url: inert(address), steps });
  }
  if (drafts.length === 0) return `The search form on ${seen.page.url} cannot be told from the page's other controls.`;
  return drafts.map((draft) => ({ draft, typed, sent, form: seen }));
}

/** A token may have any name, and then shows only by being another for the next visitor. */
async function isSteady({ sent }: FoundForm, address: string, site: NewSite): Promise<boolean> {
  const pairs = sent.post?.pairs ?? [...new URL(sent.url).searchParams];
  if (pairs.every(([, value]) => value === '')) return true;
  const page = await site.openAnew(address);
  return isDeepStrictEqual(page && (await site.parts.reader.run('searchForm', { page }))?.sent, sent);
}

const inert = (url: string): string => url.replace(/[{}]/g, encodeURIComponent);

/** The form as one request, where it is the same at every visit. */
function requestFor({ sent: { url, post, form }, fields }: FoundForm, values: Map<string, string>): TemplateDraft[] {
  const isBox = (name: string) => fields.some((field) => field.name === name && !field.isMenu);
  const pairs = (post?.pairs ?? [...new URL(url).searchParams]).map(([name, value]): [string, string] =>
    // What an earlier search left in a box is no part of ours.
    isBox(name) ? [name, ''] : [name, value],
  );
  const hasToken = pairs.some(([name, value]) => (TOKEN.test(name) && value !== '') || RANDOM.test(value));
  if (hasToken || /;\w*sess|[?&]\w*(?:sess|token)/i.test(post ? url : (url.split('?')[0] ?? ''))) return [];
  if (form?.encoding || post?.multipart) return [];
  if (!post) {
    const written = pairs.map(([name, value]) => {
      const filled = values.get(name);
      return filled ? encodeForm([[name, '']]) + filled.replaceAll('}} {{', '}}+{{') : encodeForm([[name, value]]);
    });
    return [{ url: `${url.split('?')[0]}?${written.join('&')}` }];
  }
  const body = Object.fromEntries(pairs.map(([name, value]) => [name, values.get(name) ?? literally(value)]));
  return Object.keys(body).length === pairs.length ? [{ url: inert(url), form: body }] : [];
}

/** The arguments that each field takes, the search box first. Those with no field of their own share the box. */
function fieldsFor([box, ...others]: SearchField[], { query, args }: AddGoal): Map<SearchField, string[]> {
  const filled = new Map<SearchField, string[]>(box ? [[box, []]] : []);
  const spelled = (name: string) => fold(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  const left: string[] = [];
  for (const { name } of query.args) {
    // A menu has no choice for an argument that is left out.
    const free = [box ?? [], others]
      .flat()
      .filter((field) => !filled.get(field)?.length && (!field.isMenu || name in args));
    const names = [name, ...(own(query.matches, name) ?? [])].map(spelled);
    const isCalled = ({ called }: SearchField) =>
      called.some((text) => names.some((one) => words(one).every((word) => words(text).includes(word))));
    const isPlace = ({ called }: SearchField) => PLACE.test(spelled(name)) && called.some((text) => PLACE.test(text));
    const isOpen = (field: SearchField) => field !== box || name in args;
    const field = free.filter(isOpen).find(isCalled) ?? free.filter(isOpen).find(isPlace);
    if (field) filled.set(field, [name]);
    else if (name in args) left.push(name);
  }
  const inBox = box && filled.get(box);
  const main = inBox?.length === 0 ? (left.find((name) => !PLACE.test(spelled(name))) ?? left[0]) : undefined;
  inBox?.push(...(main ? [main] : []), ...left.filter((name) => name !== main && !own(query.matches, name)));
  return new Map([...filled].filter(([, names]) => names.length > 0));
}
