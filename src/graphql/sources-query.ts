import type { SiteTemplate } from '../definition/model.js';
import { explainNoSources } from '../gateway/explain.js';
import { type HealthReport, type LostArgument, reportOf } from '../gateway/health.js';
import type { Builder } from './builder.js';
import type { CommonTypes } from './common-types.js';
import type { Services } from './services.js';

export type SourceHealth = Omit<HealthReport, 'fields'> &
  Pick<SiteTemplate, 'site' | 'queries' | 'enabled' | 'credit'> & {
    type: string;
    accuracy: number | null;
    fields: FieldHealth[];
  };

type FieldHealth = HealthReport['fields'][number] & { accuracy: number | null };

/** Adds `sources`, which shows how each template has been doing. */
export function addSourcesQuery(
  builder: Builder,
  { catalog, gateway, clock, allowRead }: Services,
  common: CommonTypes,
): void {
  const field = builder.objectRef<FieldHealth>('SourceHealthField').implement({
    description: 'A field that a source has given.',
    fields: (t) => ({
      path: t.exposeString('path', { nullable: false, description: 'The field, dotted.' }),
      foundRate: t.exposeFloat('foundRate', { nullable: false, description: 'The share of pages that gave it.' }),
      accuracy: t.exposeFloat('accuracy', { description: 'Its accuracy on this field, which weighs its vote there.' }),
    }),
  });
  // Arguments are other callers' business, so they are shown only where callers are trusted to use `read`.
  const lost = builder.objectRef<LostArgument>('SourceHealthLostArgument').implement({
    description: 'Arguments for which a source used to answer, and no longer does.',
    fields: (t) => ({
      query: t.exposeString('query', { nullable: false, description: 'The query that they were given to.' }),
      arguments: t.field({
        type: 'JSON',
        description: 'Null for a source with a login or a secret, and on a server that has turned "read" off.',
        resolve: ({ args }) => (allowRead ? args : null),
      }),
      status: t.expose('status', { type: common.status, nullable: false, description: 'What they give now.' }),
      reason: t.string({
        description: 'The cause. Null on a server that has turned "read" off.',
        resolve: ({ reason }) => (allowRead ? reason : null),
      }),
      since: t.string({
        nullable: false,
        description: 'When that was first seen, in RFC 3339.',
        resolve: ({ since }) => new Date(since).toISOString(),
      }),
    }),
  });
  const health = builder.objectRef<SourceHealth>('SourceHealth').implement({
    description: 'How one template has done since it was last edited.',
    fields: (t) => ({
      site: t.exposeString('site', { nullable: false, description: "The template's name." }),
      type: t.exposeString('type', { nullable: false, description: 'The type that it gives.' }),
      queries: t.exposeStringList('queries', { nullable: false, description: 'The queries that it serves.' }),
      enabled: t.exposeBoolean('enabled', { nullable: false, description: 'Whether it is asked at all.' }),
      credit: t.exposeString('credit', { description: 'The attribution that its terms ask for.' }),
      runs: t.exposeInt('runs', { nullable: false, description: 'How often it ran. Cached answers do not count.' }),
      successRate: t.exposeFloat('successRate', { description: 'The share of its latest runs that did not fail.' }),
      latency: t.exposeInt('latency', { description: 'The median time of its latest runs, in milliseconds.' }),
      accuracy: t.exposeFloat('accuracy', {
        description:
          'From 0 to 1: what it has earned by agreeing with independent sources. Null until there is evidence.',
      }),
      outvotedRate: t.exposeFloat('outvotedRate', {
        description: 'The share of its values that lost, among those on which two or more sources agreed.',
      }),
      fields: t.expose('fields', { type: [field], nullable: false, description: 'The fields that it has given.' }),
      flagged: t.exposeBoolean('flagged', {
        nullable: false,
        description: 'It has lost fields or arguments, or keeps dissenting.',
      }),
      lostArguments: t.expose('lostArguments', {
        type: [lost],
        nullable: false,
        description: 'Up to 100 arguments that used to answer, and whose page is gone or shows another thing.',
      }),
      lostFields: t.exposeStringList('lostFields', {
        nullable: false,
        description: 'Fields that it used to give, and has not given three times in a row.',
      }),
      dissentingFields: t.exposeStringList('dissentingFields', {
        nullable: false,
        description: 'Fields on which it was outvoted three times in a row.',
      }),
      lastRunAt: t.exposeString('lastRunAt', { description: 'When it last ran, in RFC 3339.' }),
      lastStatus: t.expose('lastStatus', { type: common.status, description: 'How its last run ended.' }),
      lastReason: t.exposeString('lastReason', { description: 'What went wrong in its last run.' }),
      suspendedUntil: t.exposeString('suspendedUntil', {
        description: 'When it is next tried, while it is suspended.',
      }),
    }),
  });
  builder.queryField('sources', (t) =>
    t.field({
      type: [health],
      description: 'Every site template, and its health.',
      args: { type: t.arg.string({ description: 'Only the templates of this type.' }) },
      resolve: (_root, { type }, context, info) => {
        const templates = catalog.templates.filter((template) => !type || template.type.name === type);
        if (templates.length === 0) context?.operation?.warn(info, explainNoSources(type, catalog));
        return templates.map(async (template) => {
          const { site, queries, enabled, credit } = template;
          const now = clock().getTime();
          const [health, accuracyOn] = await Promise.all([
            gateway.healthOf(template),
            gateway.accuracyOf(template, now),
          ]);
          const report = reportOf(health, now);
          const fields = report.fields.map((field) => ({ ...field, accuracy: accuracyOn(field.path) }));
          return {
            ...report,
            fields,
            accuracy: accuracyOn(),
            site,
            queries,
            enabled,
            credit,
            type: template.type.name,
          };
        });
      },
    }),
  );
}
