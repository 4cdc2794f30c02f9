import { dirname } from 'node:path';
import { closest } from '../../support/suggest.js';
import { linkFieldOf } from '../fields.js';
import type { Query, SemanticType, SiteTemplate } from '../model.js';
import type { Reporter } from '../reporter.js';
import { listOf } from '../shapes/parts.js';
import type { WrittenTemplate } from '../shapes/template.js';
import { parseRate, parseSpan } from '../spans.js';
import { resolveExample } from './example.js';
import { checkExpression, checkTexts, type VisibleNames, withNames } from './expressions.js';
import { fingerprintOf, type KnownDefinitions } from './known-definitions.js';
import { resolveLets } from './lets.js';
import { resolveBest, resolveItems, resolveNext, resolveSteps } from './navigation.js';
import { overlay } from './overlay.js';
import { namesOf } from './references.js';
import { hostsWrittenIn, resolveHost, resolveRequest } from './request.js';
import { checkTimeStamp } from './type.js';

/** Whose template it is, and where it was read from. */
export interface TemplateOrigin {
  site: string;
  type: SemanticType;
  file?: string;
}

/** Expands a template's shorthands, fills in its defaults, and reports every reference that leads nowhere. */
export function resolveTemplate(
  written: WrittenTemplate,
  origin: TemplateOrigin,
  reporter: Reporter,
  definitions: KnownDefinitions,
): SiteTemplate {
  const { site, type, file } = origin;
  const queries = servedQueries(written, type, reporter.at('query'));
  const secrets = listOf(written.secrets);
  // An object given to the library may be used with no query, and so with arguments that nobody has declared.
  const args = file === undefined && queries.length === 0 ? undefined : queries.flatMap((query) => namesOf(query.args));
  const atStart: VisibleNames = { names: args, secrets, tables: definitions.tables };
  const afterLets = withNames(atStart, ...Object.keys(written.let ?? {}));
  const inRequest = written.each === undefined && !reporter.lost.has('each') ? afterLets : withNames(afterLets, 'item');
  const afterReply = withNames(inRequest, 'reply', 'response');
  checkConditions(written, afterLets, afterReply, reporter);
  checkSettings(written, afterReply, reporter, definitions);

  if (written.capture !== undefined) checkCapture(written, reporter.at('capture'));
  if (written.details) checkDetails(written, type, queries, reporter.at('details'));

  const request = resolveRequest(written, inRequest, reporter);
  const served = request ? queries : [];
  const template = {
    ...copiedKeys(written),
    ...resolveHosts(written, reporter.at('hosts')),
    site,
    ...withTimeStamp(
      written.asOf,
      typeWith(written, type, reporter.at('fields'), definitions),
      afterReply,
      reporter.at('asOf'),
      definitions,
    ),
    queries: namesOf(served),
    request,
    secrets,
    lets: resolveLets(written.let ?? {}, atStart, reporter.at('let'), definitions),
    items: written.items && resolveItems(written.items, reporter.at('items'), definitions),
    best: resolveBest(written.best, reporter.at('best'), definitions),
    steps: resolveSteps(written.steps ?? [], afterReply, reporter.at('steps')),
    login: written.login && {
      when: written.login.when,
      steps: resolveSteps(written.login.steps, afterReply, reporter.at('login', 'steps')),
    },
    next:
      written.next === undefined
        ? undefined
        : resolveNext(written.next, withNames(afterReply, 'page'), reporter.at('next'), definitions),
    details: written.details || undefined,
  };
  const examples = (written.examples ?? []).map((example, index) =>
    resolveExample(example, served, dirname(file ?? '.'), reporter.at('examples', index)),
  );
  const tables = JSON.stringify(template).includes('$table') ? definitions.tables : null;
  return { ...template, examples, file, fingerprint: fingerprintOf(template, tables) };
}

function copiedKeys(written: WrittenTemplate) {
  const { description, when, prefer, data, notFound, locale, timezone, upstream, credit } = written;
  const { render, images = false, robots = true, trust = 1, fallback = false, enabled = true } = written;
  return {
    ...{ description, when, prefer, data, notFound, locale, timezone, upstream, credit },
    ...{ images, robots, trust, fallback, enabled },
    each: eachOf(written),
    render: render === 'default' ? undefined : render,
    capture: written.capture,
    rate: parseRate(written.rate ?? ''),
    concurrency: written.concurrency,
    needsContact: written.needsContact,
    cacheFor: parseSpan(written.cacheFor ?? ''),
  };
}

/** JSON is JSONata, so a list that is written out needs no case of its own. */
const eachOf = ({ each }: WrittenTemplate): string | undefined => (Array.isArray(each) ? JSON.stringify(each) : each);

function servedQueries(written: WrittenTemplate, type: SemanticType, reporter: Reporter): Query[] {
  const [wanted, known] = [listOf(written.query), namesOf(type.queries)];
  const strangers = wanted.filter((name) => !known.includes(name));
  for (const name of strangers)
    reporter.at(wanted.indexOf(name)).unknown(`${type.name} has no query "${name}".`, name, known);
  const all = written.query === undefined || strangers.length > 0;
  return type.queries.filter(({ name }) => all || wanted.includes(name));
}

function typeWith(
  written: WrittenTemplate,
  type: SemanticType,
  reporter: Reporter,
  definitions: KnownDefinitions,
): SemanticType {
  if (!written.fields) return type;
  const fields = overlay(type.fields, written.fields, reporter, { owner: type.name, definitions });
  return { ...type, fields, fingerprint: fingerprintOf(type.fingerprint, written.fields) };
}

/** `asOf` is a time, with or without `{{ }}`; a field, as in a type; or a bare expression. */
function withTimeStamp(
  asOf: string | undefined,
  type: SemanticType,
  visible: VisibleNames,
  reporter: Reporter,
  definitions: KnownDefinitions,
): Pick<SiteTemplate, 'type' | 'asOf'> {
  if (asOf === undefined || asOf.includes('{{') || /^[^$]*\b\d{4}\b/.test(asOf)) {
    checkTexts(asOf, visible, reporter);
    return { type, asOf };
  }
  const [first = ''] = asOf.split('.');
  if (/^[\w.]+$/.test(asOf) && (namesOf(type.fields).includes(first) || !seesName(visible, first))) {
    checkTimeStamp(asOf, type, reporter, definitions);
    return { type: { ...type, asOf, fingerprint: fingerprintOf(type.fingerprint, asOf) }, asOf: undefined };
  }
  checkExpression(asOf, visible, reporter);
  return { type, asOf: `{{ ${asOf} }}` };
}

const seesName = ({ names }: VisibleNames, name: string): boolean => names?.includes(name) ?? true;

function resolveHosts(written: WrittenTemplate, reporter: Reporter): Pick<SiteTemplate, 'hosts' | 'anyHost'> {
  const listed = listOf(written.hosts);
  const addresses = [
    written.url,
    typeof written.next === 'object' ? written.next.url : undefined,
    Object.values(written.let ?? {}).map(({ url, value }) => [url, value]),
    [...(written.steps ?? []), ...(written.login?.steps ?? [])].map(({ open }) => open),
    written.each && `{{ ${eachOf(written)} }}`,
  ];
  const named = listed.flatMap((host, index) => (host === 'any' ? [] : resolveHost(host, reporter.at(index))));
  return { hosts: [...new Set([...hostsWrittenIn(addresses), ...named])], anyHost: listed.includes('any') };
}

function checkConditions(
  written: WrittenTemplate,
  afterLets: VisibleNames,
  afterReply: VisibleNames,
  reporter: Reporter,
): void {
  checkExpression(written.when, afterLets, reporter.at('when'));
  if (!Array.isArray(written.each)) checkExpression(written.each, afterLets, reporter.at('each'));
  else if (eachOf(written)?.includes('{{')) {
    reporter
      .at('each')
      .report('A list that is written out cannot hold {{ }}. Make it all an expression, as in \'[a, "b"]\'.');
  }
  if (written.prefer !== undefined && written.each === undefined && !reporter.lost.has('each')) {
    reporter.at('prefer').report('"prefer" goes with "each".', 'key');
  }
  checkExpression(written.prefer, withNames(afterLets, 'item'), reporter.at('prefer'));
  for (const key of ['data', 'notFound'] as const) checkExpression(written[key], afterReply, reporter.at(key));
  checkExpression(written.login?.when, afterReply, reporter.at('login', 'when'));
}

function checkCapture({ capture = '', render, best }: WrittenTemplate, reporter: Reporter): void {
  if (render !== 'browser')
    reporter.report('"capture" needs "render: browser", which runs the scripts that make the request.', 'key');
  else if (typeof best === 'object')
    reporter.report('"capture" reads no page, so there are no links for "best". Use "best: row".', 'key');
  else if (capture.trim() === '' || capture.includes('{{'))
    reporter.report('"capture" is a glob, as in /api/search*. Write * for the part of the address that changes.');
}

function checkDetails({ data }: WrittenTemplate, type: SemanticType, queries: Query[], reporter: Reporter): void {
  if (queries.length > 0 && !queries.some(({ list }) => list))
    reporter.report('"details" is for a list, and the template serves no query with "list: true".', 'key');
  else if (data !== undefined && !linkFieldOf(type.fields))
    reporter.report(
      `With "data" there are no rows to find links in, so "details" needs a field "url: Url" in ${type.name}.`,
      'key',
    );
}

function checkSettings(
  written: WrittenTemplate,
  visible: VisibleNames,
  reporter: Reporter,
  definitions: KnownDefinitions,
): void {
  const { locale, timezone, rate, render } = written;
  checkTexts({ locale, timezone }, visible, reporter);
  if (isRefused(locale, Intl.getCanonicalLocales)) {
    reporter.at('locale').report(`"${locale}" is not a language tag, such as "de-DE".`);
  }
  if (isRefused(timezone, useZone)) {
    reporter
      .at('timezone')
      .unknown(`There is no time zone "${timezone}".`, timezone, Intl.supportedValuesOf('timeZone'));
  }
  if (rate !== undefined && !parseRate(rate)) reporter.at('rate').report('"rate" must be more than nothing.');
  const renderers = ['browser', 'default', ...(definitions.renderers ?? [])];
  if (render !== undefined && !renderers.includes(render) && (definitions.renderers || closest(render, renderers))) {
    reporter.at('render').unknown(`There is no renderer "${render}".`, render, new Set(renderers));
  }
}

/** The list lacks aliases and offsets, but is far quicker to load than the first formatter. */
const useZone = (timeZone: string): unknown =>
  Intl.supportedValuesOf('timeZone').includes(timeZone) || new Intl.DateTimeFormat('en', { timeZone });

/** Whether a setting is written out, and `Intl` rejects it. */
function isRefused(setting: string | undefined, use: (setting: string) => unknown): setting is string {
  try {
    if (setting !== undefined && !setting.includes('{{')) use(setting);
    return false;
  } catch {
    return true;
  }
}
