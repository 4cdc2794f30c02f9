// Why an answer has no record, in words that say what to do next.
import { type Catalog, makerOf } from '../catalog/index.js';
import type { Query, SemanticType, SiteTemplate } from '../definition/model.js';
import { type DataRecord, own } from '../definition/record.js';
import type { SourceJob } from '../source/source.js';
import { SemoleError } from '../support/errors.js';
import { isFailure, overloaded } from '../support/status.js';
import { didYouMean } from '../support/suggest.js';
import type { Answer } from './answer.js';

/** Of one argument, in a message. */
const LONGEST_QUOTE = 200;

/** The error of an answer that failed. Where a source was lost by a fault of ours, the code says so. */
export function errorOf(answer: Answer): SemoleError {
  const { type, sources, whyEmpty } = answer;
  if (sources.some(({ status }) => status === 'STORE_UNAVAILABLE')) {
    const message = `The query for ${type.name} needs the store, which has failed. ${explainSources(answer)}`;
    return new SemoleError('STORE_UNAVAILABLE', message);
  }
  const waits = sources.flatMap(({ status, retryAfter = 0 }) => (status === 'OVERLOADED' ? retryAfter : []));
  if (waits.length === 0) return new SemoleError('SOURCES_FAILED', whyEmpty ?? explainSources(answer));
  const message = `There is no room for this query of ${type.name} now. Ask again later, or with a longer "timeout".`;
  return overloaded(`${message} ${explainSources(answer)}`, Math.min(...waits));
}

/** Why the sources that were asked gave no record. Undefined when one of them says that its list is empty. */
export function explainEmpty(answer: Answer, jobs: SourceJob[], catalog: Catalog): string | undefined {
  const [job] = jobs;
  const { type, sources } = answer;
  if (!job || sources.some(({ status }) => status === 'OK')) return undefined;
  const failed = sources.filter(({ status }) => isFailure(status));
  const lacking = sources.filter(({ status }) => status === 'NOT_FOUND' || status === 'MISMATCH');
  if (lacking.length === 0 && failed.length > 0) return explainFailure(answer, jobs);
  if (lacking.length === 0) {
    return `No source of ${type.name} applies to this query. ${sources.map(({ site, reason }) => `${site}: ${reason}`).join(' ')}`;
  }

  // The arguments of a login may hold a password, and messages reach logs and webhooks.
  const asked = jobs.some(({ template }) => template.login) ? '' : printArguments(job.args);
  const who = lacking.length === 1 ? `"${lacking[0]?.site}" has none` : `${lacking.length} sources have none`;
  const sentences = [`No ${type.name} was found${asked && ` for ${asked}`}: ${who}.`];
  const known = jobs.some(({ template }) => makerOf(template) === 'demo') && own(catalog.samples ?? {}, job.query.name);
  if (known) sentences.push(`The demo knows only ${known.map(printArguments).join(', ')}.`);
  if (failed.length > 0) {
    const others = failed.length === 1 ? 'One more source' : `${failed.length} more sources`;
    sentences.push(`${others} failed, and so could not tell. ${explainSources({ sources: failed })}`);
  }
  return sentences.join(' ');
}

function explainFailure(answer: Answer, jobs: SourceJob[]): string {
  const { type } = answer;
  const statuses = answer.sources.map(({ status }) => status).filter((status) => status !== 'SKIPPED');
  // A source that rests may have answered with errors, so it alone says nothing about the network.
  const tried = statuses.filter((status) => status !== 'SUSPENDED');
  const outOfReach = tried.length > 0 && tried.every((status) => status === 'UNREACHABLE' || status === 'TIMEOUT');
  if (!outOfReach) return `No source of ${type.name} gave an answer. ${explainSources(answer)}`;
  const advice = jobs.some(({ template }) => makerOf(template) === 'package')
    ? 'Check the network, or try the sample sites, which need none: "npm run demo", or the flag --demo. '
    : '';
  return `No source of ${type.name} could be reached. ${advice}${explainSources(answer)}`;
}

/** Why a query had no source to ask. */
export function explainUnserved(
  { type, query, templates }: { type: SemanticType; query: Query; templates: SiteTemplate[] },
  sites: string[] | undefined,
): string {
  if (sites && templates.length > 0)
    return 'No source was asked, since "sites" is empty. Leave it out to ask them all.';
  if (templates.length === 0) return `No source serves "${query.name}". ${howToAddSource(type)}`;
  const names = templates.map(({ site }) => site).join(', ');
  return `Every source of "${query.name}" is turned off: ${names}. Set "enabled: true" in its template.`;
}

/** Why a type, by the name that a caller gave, has no templates to list. */
export function explainNoSources(name: string | null | undefined, { types }: Catalog): string {
  if (!name) return 'There are no site templates. Add one with "semole add TYPE URL".';
  const type = types.get(name);
  if (type) return `${name} has no site template. ${howToAddSource(type)}`;
  return `There is no type "${name}".${didYouMean(name, types.keys()) || ` The types are: ${[...types.keys()].join(', ')}.`}`;
}

const howToAddSource = ({ name, queries }: SemanticType): string =>
  queries.length > 0
    ? `Add one with "semole add ${name} URL", or write its template under site-templates/.`
    : 'It has no query either, and is read from one page at a time, with "read" or "semole extract".';

/** Each source's status and reason; sources that share both are named together. */
export function explainSources({ sources }: Pick<Answer, 'sources'>): string {
  const sitesByOutcome = new Map<string, string[]>();
  for (const { site, status, reason } of sources) {
    const outcome = reason ? `${status} (${reason})` : status;
    if (status !== 'SKIPPED') sitesByOutcome.set(outcome, [...(sitesByOutcome.get(outcome) ?? []), site]);
  }
  return [...sitesByOutcome].map(([outcome, sites]) => `${sites.join(', ')}: ${outcome}`).join('; ');
}

/** As they are written in a query. */
function printArguments(args: DataRecord): string {
  const printed = Object.entries(args).map(([name, value]) => {
    const text = JSON.stringify(value);
    return `${name}: ${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}`;
  });
  return printed.length > 0 ? `(${printed.join(', ')})` : '';
}
