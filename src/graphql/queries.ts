import type { Query, SemanticType } from '../definition/model.js';
import { type DataRecord, own } from '../definition/record.js';
import { SemoleError } from '../support/errors.js';
import { nodeOf, windowOf } from './answers.js';
import type { Builder, ResolverContext, SchemaTypes } from './builder.js';
import { LIMITS } from './limits.js';
import { argumentName, narrowingOf } from './narrowing/narrowing.js';
import { Operation, type RootQueryContext } from './operation.js';
import type { RecordTypes } from './record-types.js';
import { costOf } from './selection.js';
import type { Services } from './services.js';

type Root = PothosSchemaTypes.QueryFieldBuilder<SchemaTypes, object>;

interface CommonArguments {
  sites?: string[] | null;
  timeout?: number | null;
  maxAge?: number | null;
}

const FILTER = 'Give only the records that meet these conditions. It runs after merging, and before `first`.';
const ORDER_BY = 'Sort by these fields in turn, after merging and before `first`.';

/** Adds a field to `Query` for one of a type's queries. */
export function addQuery(builder: Builder, records: RecordTypes, services: Services, type: SemanticType, query: Query) {
  const ref = records.answer(type, query);
  const declared = query.args.map((argument) => ({ ...argument, type: records.values.input(argument.is) }));
  const filter = query.list && records.inputs.filter(type.name, type.fields);
  const order = query.list && records.inputs.order(type.name, type.fields);
  builder.queryField(query.name, (t) =>
    t.field({
      type: ref,
      description:
        query.description ?? `${query.list ? 'A list of' : 'One'} ${type.name}, from every site that has it.`,
      args: {
        ...Object.fromEntries(
          declared.map(({ name, is, type, required }) => [
            name,
            t.arg({ type, required, description: describeArgument(query, name, is) }),
          ]),
        ),
        ...(filter && { [argumentName('filter', query)]: t.arg({ type: filter, description: FILTER }) }),
        ...(order && { [argumentName('orderBy', query)]: t.arg({ type: [order], description: ORDER_BY }) }),
        ...(query.list && pagingArguments(t)),
        ...commonArguments(t),
      },
      resolve: async (_root, args, context, info) => {
        const queryContext = queryContextOf(context, args, services);
        const window = query.list ? windowOf(args) : undefined;
        const narrowing = window && narrowingOf(type, query, args as DataRecord, services, queryContext.now);
        // Any record of the list may be among the first that are given, so no source may stop early.
        const part = window && !narrowing && { first: window.end, continues: window.start > 0 };
        const answerOptions = {
          ...costOf(type, query.list, info, narrowing?.paths),
          sites: args.sites ?? undefined,
          ...part,
        };
        const pending = services.gateway.answer(query.name, args as DataRecord, queryContext, answerOptions);
        return nodeOf(
          await queryContext.settle(pending, info, narrowing),
          queryContext,
          window,
          args as DataRecord,
        ) as never;
      },
    }),
  );
}

/** Adds `read(url:)`, which has a field for every type. */
export function addRead(builder: Builder, records: RecordTypes, services: Services): void {
  const types = [...services.catalog.types.values()].map((type) => ({ type, ref: records.record(type) }));
  const read = builder.objectRef<{ url: string; sites?: string[]; queryContext: RootQueryContext }>('Read').implement({
    description: 'One page, to be read as any type.',
    fields: (t) =>
      Object.fromEntries(
        types.map(({ type, ref }) => [
          readFieldOf(type),
          t.field({
            type: ref,
            description: `The page as a ${type.name}.`,
            resolve: async ({ url, sites, queryContext }, _args, _context, info) => {
              const pending = services.gateway.read(type, url, queryContext, { ...costOf(type, false, info), sites });
              return nodeOf(await queryContext.settle(pending, info), queryContext, undefined) as never;
            },
          }),
        ]),
      ),
  });
  builder.queryField('read', (t) =>
    t.field({
      type: read,
      description: 'Reads any public page, by the template of its host where there is one.',
      args: { url: t.arg({ type: 'Url', required: true, description: "The page's address." }), ...commonArguments(t) },
      resolve: (_root, args, context) => {
        if (!services.allowRead) throw readDisabled();
        return {
          url: new URL(args.url).href,
          sites: args.sites ?? undefined,
          queryContext: queryContextOf(context, args, services),
        };
      },
    }),
  );
}

export const readDisabled = (): SemoleError =>
  new SemoleError(
    'READ_DISABLED',
    'This server does not offer "read". Start it with --allow-read, or without --no-read.',
  );

export const readFieldOf = ({ name }: SemanticType): string => name.charAt(0).toLowerCase() + name.slice(1);

function queryContextOf(
  context: ResolverContext | undefined,
  args: CommonArguments,
  { clock, values }: Services,
): RootQueryContext {
  return (context?.operation ?? new Operation(clock(), {})).contextFor(args, values);
}

function commonArguments(t: Root) {
  return {
    sites: t.arg.stringList({ description: 'Ask only these sites.' }),
    timeout: t.arg.float({
      description: `Seconds to wait, by default ${LIMITS.defaultTimeout}. A slower source is left behind.`,
    }),
    maxAge: t.arg.float({ description: 'Use nothing that was fetched more than so many seconds ago; 0 fetches anew.' }),
  };
}

function pagingArguments(t: Root) {
  return {
    first: t.arg.int({ defaultValue: LIMITS.defaultFirst, description: 'How many records to give.' }),
    after: t.arg.string({ description: 'The `endCursor` of the page before.' }),
  };
}

function describeArgument({ matches }: Query, name: string, is: string): string {
  const fields = own(matches, name)
    ?.map((path) => `\`${path}\``)
    .join(' and ');
  return `The ${name} to ask for, as ${is}.${fields ? ` A record's ${fields} must agree with it.` : ''}`;
}
