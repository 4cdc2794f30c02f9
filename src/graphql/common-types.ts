import { apiName, type Catalog } from '../catalog/index.js';
import type { Alike, Evidence, NullReason, Rival } from '../definition/record.js';
import type { SourceReport } from '../gateway/answer.js';
import { STATUSES } from '../support/status.js';
import type { Builder } from './builder.js';

/** Each part is worked out only when selected. */
export interface Meta {
  sources(): SourceReport[];
  evidence(): Evidence[];
}

const NULL_REASONS: Record<NullReason, string> = {
  ABSENT: 'No source has the value.',
  UNREADABLE: 'Something stands there, but it is not a value of this type.',
  AMBIGUOUS: 'Several values fit about as well, so none is given.',
};

export const META_DESCRIPTION = 'Where this answer came from.';

/** Adds the types that all answers share: those behind `_meta`, and `PageInfo`. */
export function addCommonTypes(builder: Builder, { types }: Catalog) {
  const status = describedEnum(builder, 'SourceStatus', 'What came of asking one source.', STATUSES);
  const reason = describedEnum(builder, 'NullReason', 'Why a value is null.', NULL_REASONS);

  const source = builder.objectRef<SourceReport>(apiName('Source', types)).implement({
    description: 'One site, and what happened to it in this query.',
    fields: (t) => ({
      site: t.exposeString('site', { nullable: false, description: "The template's name." }),
      url: t.exposeString('url', { description: 'The address that was read, with secrets masked.' }),
      status: t.expose('status', { type: status, nullable: false, description: 'What came of asking it.' }),
      reason: t.exposeString('reason', { description: 'What went wrong, in words.' }),
      score: t.exposeFloat('score', { description: 'Trust × accuracy × match × freshness, from 0 to 1.' }),
      accuracy: t.exposeFloat('accuracy', {
        description:
          'From 0 to 1: what it has earned in other queries by agreeing with independent sources. Null until there is evidence.',
      }),
      match: t.exposeFloat('match', {
        description: 'From 0 to 1: the share of fields found, their confidence, and agreement with the arguments.',
      }),
      freshness: t.exposeFloat('freshness', {
        description: "From 0 to 1, halving with each of the type's `freshFor`.",
      }),
      asOf: t.exposeString('asOf', { description: 'When its data was true, in RFC 3339, if it says.' }),
      partial: t.exposeBoolean('partial', {
        nullable: false,
        description: 'Its list, or a followed page, was cut short.',
      }),
      stale: t.exposeBoolean('stale', {
        nullable: false,
        description: 'It failed, and its last record served instead.',
      }),
      credit: t.exposeString('credit', { description: 'The attribution that its terms ask for.' }),
    }),
  });

  const dissent = builder.objectRef<Evidence['dissent'][number]>('Dissent').implement({
    description: 'A value that a site gave, and that is not the answer.',
    fields: (t) => ({
      site: t.exposeString('site', { nullable: false, description: 'The site that gave it.' }),
      value: t.field({
        type: 'JSON',
        description: 'The value, as it stands in a record.',
        resolve: ({ value }) => value,
      }),
    }),
  });

  const rival = builder.objectRef<Rival>(apiName('Rival', types)).implement({
    description: 'A value that could be right, and was not sure enough to be given.',
    fields: (t) => ({
      text: t.exposeString('text', { nullable: false, description: 'The value as it was printed.' }),
      confidence: t.exposeFloat('confidence', {
        nullable: false,
        description: 'From 0 to 1: its chance of being right.',
      }),
    }),
  });

  const alike = builder.objectRef<Alike>(apiName('Alike', types)).implement({
    description: "Why a site's record was taken for the same thing, although its value is not equal.",
    fields: (t) => ({
      site: t.exposeString('site', { nullable: false, description: 'The site whose record was joined.' }),
      text: t.exposeString('text', { nullable: false, description: 'Its value.' }),
      to: t.exposeString('to', { nullable: false, description: 'The value of the record that it joined.' }),
      likeness: t.exposeFloat('likeness', { nullable: false, description: 'How alike the two are, from 0.45 to 1.' }),
    }),
  });

  const evidence = builder.objectRef<Evidence>(apiName('Evidence', types)).implement({
    description: 'Where one value came from, or why it is null.',
    fields: (t) => ({
      path: t.exposeString('path', { nullable: false, description: 'The field, dotted: `items.0.name`.' }),
      site: t.exposeString('site', { description: 'The site whose value is the answer.' }),
      url: t.expose('url', { type: 'Url', description: 'The page that was read for it.' }),
      locator: t.exposeString('locator', { description: 'How it was found, such as `label`, `heading` or `data`.' }),
      label: t.exposeString('label', { description: 'The words beside it.' }),
      text: t.exposeString('text', { description: 'The value as it was printed.' }),
      confidence: t.exposeFloat('confidence', { description: 'From 0 to 1: how sure the reading is.' }),
      reason: t.expose('reason', { type: reason, description: 'Why the value is null.' }),
      rivals: t.field({
        type: [rival],
        nullable: false,
        description: 'For an `AMBIGUOUS` null, the values that could be right, the likeliest first.',
        resolve: ({ rivals = [] }) => rivals,
      }),
      agreedBy: t.exposeStringList('agreedBy', { nullable: false, description: 'The sites that give this value.' }),
      dissent: t.expose('dissent', { type: [dissent], nullable: false, description: 'What other sites give instead.' }),
      partly: t.field({
        type: [dissent],
        nullable: false,
        description: 'Values that say a part of this one, or more than it.',
        resolve: ({ partly = [] }) => partly,
      }),
      alike: t.field({
        type: [alike],
        nullable: false,
        description: 'For a `~` field of the identity, the records that were joined by likeness.',
        resolve: (entry) => entry.alike ?? [],
      }),
    }),
  });

  const meta = builder.objectRef<Meta>('Meta').implement({
    description: 'Where an answer came from.',
    fields: (t) => ({
      sources: t.field({
        type: [source],
        nullable: false,
        description: 'Every source that was asked, best first.',
        resolve: (parent) => parent.sources(),
      }),
      evidence: t.field({
        type: [evidence],
        nullable: false,
        description: 'An entry for each value and each null, selected or not.',
        resolve: (parent) => parent.evidence(),
      }),
    }),
  });

  const pageInfo = builder.objectRef<{ hasNextPage: boolean; endCursor: string | null }>('PageInfo').implement({
    description: 'Where one page of a list ends.',
    fields: (t) => ({
      hasNextPage: t.exposeBoolean('hasNextPage', { nullable: false, description: 'Whether more follows.' }),
      endCursor: t.exposeString('endCursor', { description: 'Give this as `after` for the next page.' }),
    }),
  });
  return { meta, status, pageInfo };
}

export type CommonTypes = ReturnType<typeof addCommonTypes>;

function describedEnum<Member extends string>(
  builder: Builder,
  name: string,
  description: string,
  members: Record<Member, string>,
) {
  const values = Object.fromEntries(
    Object.entries<string>(members).map(([value, about]) => [value, { value: value as Member, description: about }]),
  );
  return builder.enumType(name, { description, values });
}
