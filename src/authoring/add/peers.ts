// What the type's other sources say of the same things: it teaches the new source, and checks it.
import { namingFieldOf } from '../../definition/fields.js';
import type { DataRecord } from '../../definition/record.js';
import { isRuled } from '../../gateway/merge-rules.js';
import { askAllSources } from '../ask-sources.js';
import { type Consensus, consensusOf } from '../repair/consensus.js';
import { type Case, comparisonsWith } from '../repair/mend.js';
import { StepFailure } from './failure.js';
import type { AddGoal } from './goals.js';
import { callOf, type NewSite, type TemplateDraft } from './site.js';

export interface PeerComparison {
  /** Values that the others give too, and that are the same or are not. */
  agreeing: number;
  differing: string[];
}

export const hasPeers = (site: NewSite, { query }: AddGoal): boolean =>
  site.parts.gateway.served(query.name).templates.some((other) => other.enabled && other.site !== site.name) &&
  // Things that belong to their site are never another's.
  !(site.type.identity.length > 0 && site.type.identity.every((set) => set.includes('_site')));

/** Undefined when no other source has an answer. */
export async function askPeers(site: NewSite, { query }: AddGoal, args: DataRecord): Promise<Consensus | undefined> {
  site.begin('compare with the other sources', callOf(query, args));
  const survey = await askAllSources({ query: query.name, args }, site.parts);
  // The template that is being replaced cannot vouch for its successor.
  const twin = survey.runs.find(({ job }) => job.template.site === site.name)?.job.template;
  const records = survey.without(twin ?? site.templateOf({}));
  // Where a field is merged by a rule, such as the least price, sites are expected to differ.
  const own = site.type.fields.filter(({ name }) => isRuled(site.type.fields, name));
  const blank = Object.fromEntries(own.map(({ name }) => [name, null]));
  return records.length > 0
    ? consensusOf(records.map((one) => ({ ...one, data: { ...one.data, ...blank } })))
    : undefined;
}

/** The draft as a template whose records can be paired with the others': by their name, if the type has no identity. */
export function pairable(site: NewSite, { fields, items }: TemplateDraft) {
  const template = site.templateOf({ fields, items });
  const name = namingFieldOf(site.type.fields)?.name;
  const identity = site.type.identity.length > 0 || !name ? site.type.identity : [[name]];
  return { ...template, type: { ...template.type, identity } };
}

/** Every value counts here, though only one other source gives it. */
export async function compareWithPeers(site: NewSite, draft: TemplateDraft, cases: Case[]) {
  const strict = cases.map(({ read, consensus: { offered } }) => ({ read, consensus: { offered, firm: offered } }));
  const verdicts = await comparisonsWith({ fields: {} }, pairable(site, draft), strict, site.parts);
  return { right: verdicts.flatMap(({ right }) => right), wrong: verdicts.flatMap(({ wrong }) => wrong) };
}

/** Refuses a site that agrees with the others in nothing but what the things were found by. */
export async function checkAgainstPeers(
  site: NewSite,
  goal: AddGoal,
  draft: TemplateDraft,
  cases: Case[],
): Promise<PeerComparison> {
  const { right, wrong } = await compareWithPeers(site, draft, cases);
  const keys = [...Object.values(goal.query.matches).flat(), ...pairable(site, draft).type.identity.flat()];
  const isKey = (path: string) =>
    path === namingFieldOf(site.type.fields)?.name || keys.some((key) => key.replace(/[~?]/g, '') === path);
  const asked = Object.keys(goal.args);
  const differing = [...new Set(wrong)];
  const firm = await comparisonsWith({ fields: {} }, pairable(site, draft), cases, site.parts);
  // One field against one other site, such as a price, does not show who is wrong.
  const isPlain = differing.length > 1 || right.length === 0 || firm.some((verdict) => verdict.wrong.length > 0);
  if (differing.length > 0 && isPlain && right.every((path) => isKey(path) || asked.includes(path))) {
    const cause = `It differs from them in ${differing.join(', ')}, and agrees in nothing that was not searched for.`;
    throw new StepFailure('compare with the other sources', cause, true);
  }
  return { agreeing: right.length, differing };
}
