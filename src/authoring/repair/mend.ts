import { readFile } from 'node:fs/promises';
import { templateOf } from '../../catalog/index.js';
import type { Field, SiteTemplate } from '../../definition/model.js';
import type { Relearned } from '../../learn/relearn.js';
import type { LearnedFields } from '../../learn/types.js';
import type { Parts } from '../../parts.js';
import type { ReadInput } from '../../reader/tasks/read.js';
import { fold } from '../../values/fold.js';
import type { SourceSurvey } from '../ask-sources.js';
import { type Consensus, compareWithConsensus, consensusOf, type FieldComparison } from './consensus.js';

export interface RepairResult {
  /** How many of the source's pages could be compared with other sources. */
  compared: number;
  /** The keys to lay over the template's, when some help. */
  patch?: Relearned;
  mended: string[];
  /** Fields in which it still differs from the others. */
  dissenting: string[];
  /** Fields that the others give, and that were not found on its pages. */
  lacking: string[];
}

/** A page of the source, and what the others say that it holds. */
export interface Case {
  read: ReadInput;
  consensus: Consensus;
}

export function casesOf(template: SiteTemplate, surveys: SourceSurvey[]): Case[] {
  return surveys.flatMap((survey) => {
    const { reads, result } = survey.runs.find(({ job }) => job.template === template) ?? {};
    const read = reads?.[0];
    const others = survey.without(template);
    // A page that reads well, and is about something else, has nothing to say of these values.
    const isAbout = result?.status === 'OK' || result?.status === 'NO_MATCH' || result?.status === 'MISMATCH';
    return read && isAbout && others.length > 0 ? [{ read, consensus: consensusOf(others) }] : [];
  });
}

/** Finds the smallest change to a template with which it agrees more with the other sources, and nowhere less. */
export async function mend(template: SiteTemplate, cases: Case[], parts: Parts): Promise<RepairResult> {
  const before = await comparisonsWith({ fields: {} }, template, cases, parts);
  const wordings = await savedWords(template);
  let [patch, comparisons]: [Relearned, FieldComparison[]] = [{ fields: {} }, before];
  for (const list of [false, true]) {
    const pages = cases.flatMap(({ read, consensus }, at) =>
      Boolean(read.list) === list
        ? [{ read, agreed: consensus.offered, broken: brokenIn(before.slice(at, at + 1)) }]
        : [],
    );
    if (pages.every(({ broken }) => broken.length === 0)) continue;
    const learned = await parts.reader.run('relearn', { type: template.type, pages });
    const attempt = async (next: Relearned) => {
      const tried = await comparisonsWith(next, template, cases, parts);
      if (isBetter(tried, comparisons, before)) [patch, comparisons] = [next, tried];
    };
    const broken = brokenIn(before);
    const labels = (keep: boolean) =>
      labelsOf(learned.fields, template.type.fields, broken, keep ? wordings : undefined);
    // New labels beside the old, which its saved examples still need; then in their place; then all that was learned.
    for (const keep of [true, false]) await attempt({ ...patch, fields: { ...patch.fields, ...labels(keep) } });
    for (const [path, keys] of Object.entries(labels(true)))
      await attempt({ ...patch, fields: { ...patch.fields, [path]: keys } });
    if (list) await attempt({ ...learned, fields: { ...patch.fields, ...learned.fields } });
    for (const [path, keys] of list ? [] : Object.entries(learned.fields))
      await attempt({ ...patch, fields: { ...patch.fields, [path]: keys } });
    await attempt({ ...learned, fields: { ...patch.fields, ...learned.fields } });
  }
  const still = brokenIn(comparisons);
  const dissenting = [...new Set(comparisons.flatMap(({ wrong }) => wrong))];
  return {
    compared: cases.length,
    patch: comparisons === before ? undefined : patch,
    mended: brokenIn(before).filter((path) => rightIn(comparisons, path) > rightIn(before, path)),
    dissenting,
    lacking: still.filter((path) => !dissenting.includes(path) && rightIn(comparisons, path) === 0),
  };
}

/** How the template would compare with the others, were these keys laid over it. */
export async function comparisonsWith(
  patch: Relearned,
  template: SiteTemplate,
  cases: Case[],
  { catalog, reader, values }: Parts,
): Promise<FieldComparison[]> {
  const { type, items = template.items } = templateOf(catalog, template.type, patch);
  const comparisons: FieldComparison[] = [];
  for (const { read, consensus } of cases) {
    const { readings } = await reader.run('read', { ...read, type, items });
    comparisons.push(
      compareWithConsensus(
        type,
        read.list ?? false,
        readings.map(({ data }) => data),
        consensus,
        values,
      ),
    );
  }
  return comparisons;
}

const brokenIn = (comparisons: FieldComparison[]) => [
  ...new Set(comparisons.flatMap(({ missing, wrong }) => [...missing, ...wrong])),
];

const countIn = (comparisons: FieldComparison[], kind: 'right' | 'wrong', path?: string) =>
  comparisons.flatMap((comparison) => comparison[kind]).filter((other) => path === undefined || other === path).length;

const rightIn = (comparisons: FieldComparison[], path: string) => countIn(comparisons, 'right', path);

/** More is right, no field that was right is less so, and a change gives no field more wrong values than right ones. */
function isBetter(tried: FieldComparison[], best: FieldComparison[], first: FieldComparison[]): boolean {
  const paths = new Set([...tried, ...best].flatMap(({ right, wrong }) => [...right, ...wrong]));
  const hadRecords = first.some(({ right, wrong }) => right.length + wrong.length > 0);
  const isNoWorse = (path: string) =>
    rightIn(tried, path) >= rightIn(best, path) &&
    (!hadRecords || countIn(tried, 'wrong', path) <= countIn(best, 'wrong', path));
  return countIn(tried, 'right') > countIn(best, 'right') && [...paths].every(isNoWorse);
}

/** A field with no more labels than this keeps them all; of more, it keeps those on its saved pages. */
const FEW_LABELS = 3;

/** Of what was learned, only the labels of the broken fields, by dotted path. */
function labelsOf(
  learned: LearnedFields,
  fields: Field[],
  broken: string[],
  saved: string | undefined,
  prefix = '',
): LearnedFields {
  const found = Object.entries(learned).flatMap(([name, keys]): [string, LearnedFields[string]][] => {
    const field = fieldAt(fields, name.split('.'));
    if (field?.kind === 'record')
      return Object.entries(
        labelsOf((keys.fields ?? {}) as LearnedFields, field.fields, broken, saved, `${prefix}${name}.`),
      );
    const labels = [keys.label ?? []].flat() as string[];
    if (field?.kind !== 'value' || labels.length === 0 || !broken.includes(prefix + name)) return [];
    const old =
      saved === undefined
        ? []
        : field.labels.filter((label) => field.labels.length <= FEW_LABELS || saved.includes(` ${fold(label)} `));
    const all = [...new Set([...labels, ...old])];
    return [[prefix + name, { label: all.length === 1 ? all[0] : all }]];
  });
  return Object.fromEntries(found);
}

function fieldAt(fields: Field[], [name, ...rest]: string[]): Field | undefined {
  const field = fields.find((candidate) => candidate.name === name);
  return field?.kind === 'record' && rest.length > 0 ? fieldAt(field.fields, rest) : field;
}

/** The words on the pages that a template's examples replay. */
async function savedWords({ examples }: SiteTemplate): Promise<string> {
  const files = examples.flatMap(({ replies, har }) => [
    ...Object.values(replies).map(({ file }) => file),
    ...(har ? [har] : []),
  ]);
  const texts = await Promise.all(files.map((file) => readFile(file, 'utf8').catch(() => '')));
  return ` ${fold(texts.join(' ').replace(/<[^<>]*>/g, ' '))} `;
}
