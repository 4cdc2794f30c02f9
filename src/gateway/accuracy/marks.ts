// What one answer shows about its sources: on each field, who agreed with independent others, and who shared an error.
import { hash } from 'node:crypto';
import type { SiteTemplate } from '../../definition/model.js';
import type { Evidence } from '../../definition/record.js';
import { fold } from '../../values/fold.js';
import type { ValueTypes } from '../../values/value-type.js';
import type { Answer, Merged } from '../answer.js';
import { hasAll, termsOf } from '../identity.js';
import { mergeRecord } from '../merge-record.js';
import { isRuled } from '../merge-rules.js';
import { byRank, withoutIndexes } from '../rank.js';
import { type Voter, weightOfVoters } from '../vote.js';

/** A mark is one character. Any other than these two is an error, and equal errors have the same one. */
export const RIGHT = '+';
export const NO_MARK = '.';

/** So that one long list does not push out all that other queries have shown. */
const THINGS_OF_A_LIST = 50;
/** A value shows who is right only when it has more behind it than one source and its copies. */
const LEAST_SOURCES = 1.5;

/** The marks for one thing. It is stored, and holds no value. */
export interface MarkedThing {
  key: string;
  paths: string[];
  /** By the source's id, a mark for each of the paths. */
  marks: Record<string, string>;
}

/** A source of the answer, with the weight that it has in deciding the marks. */
export interface MarkedSource {
  template: SiteTemplate;
  voter: Voter;
}

export const shortHash = (text: string): string => hash('sha256', text, 'base64url').slice(0, 10);

const ids = new WeakMap<SiteTemplate, string>();

/** An edit changes it, so that a mended template starts anew. */
export function templateIdOf(template: SiteTemplate): string {
  const id = ids.get(template) ?? shortHash(`${template.site} ${template.fingerprint}`);
  ids.set(template, id);
  return id;
}

export function marksOf(answer: Answer, sources: Map<string, MarkedSource>, values: ValueTypes): MarkedThing[] {
  const shared = answer.records.filter(({ sites }) => sites.length > 1).slice(0, THINGS_OF_A_LIST);
  return shared.flatMap((record) => {
    const sourceRecords = record.bySite
      .flatMap(({ site, reading }) => {
        const voter = sources.get(site)?.voter;
        return voter ? [{ voter, reading }] : [];
      })
      .sort((a, b) => byRank(a.voter, b.voter));
    const columns = new Map<string, Map<string, string>>();
    for (const entry of mergeRecord(answer.type.fields, sourceRecords, values).evidence) {
      const path = withoutIndexes(entry.path);
      if (columns.has(path) || isRuled(answer.type.fields, path)) continue;
      const voters = entry.agreedBy.flatMap((site) => sources.get(site)?.voter ?? []);
      if (weightOfVoters(voters, () => 1) >= LEAST_SOURCES) columns.set(path, marksOn(entry));
    }
    const rows = [...sources]
      .map(([site, { template }]) => [
        templateIdOf(template),
        [...columns.values()].map((marks) => marks.get(site) ?? NO_MARK).join(''),
      ])
      .filter(([, row = '']) => row.replaceAll(NO_MARK, '') !== '');
    if (rows.length === 0) return [];
    return { key: keyOf(record, answer, values), paths: [...columns.keys()], marks: Object.fromEntries(rows) };
  });
}

/** A source that gives a part of the answer, or more than it, is neither right nor wrong. */
function marksOn({ agreedBy, dissent }: Evidence): Map<string, string> {
  const errors = dissent.map(({ value }) => (typeof value === 'string' ? fold(value) : JSON.stringify(value)));
  const markOf = (at: number) => String.fromCharCode('A'.charCodeAt(0) + errors.indexOf(errors[at] ?? ''));
  return new Map([
    ...dissent.map(({ site }, at) => [site, markOf(at)] as const),
    ...agreedBy.map((site) => [site, RIGHT] as const),
  ]);
}

/** The same for one thing, however it was asked for: its identity, or else what was read and where. */
function keyOf({ data, sites: [site = ''] }: Merged, { type, sources }: Answer, values: ValueTypes): string {
  const terms = termsOf(type, values).find((set) => hasAll(set, { data, site }));
  if (terms) return shortHash(terms.map(({ text }) => fold(text({ data, site }))).join('\n'));
  return shortHash(JSON.stringify([data, sources.map(({ url }) => url).sort()]));
}
