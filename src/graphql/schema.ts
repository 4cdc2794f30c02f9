import { type GraphQLSchema, validateSchema } from 'graphql';
import { messageOf, UsageError } from '../support/errors.js';
import { createBuilder } from './builder.js';
import { addCommonTypes } from './common-types.js';
import { listingEnumValues } from './errors.js';
import { addHistoryQuery } from './history-query.js';
import { addQuery, addRead } from './queries.js';
import { RecordTypes } from './record-types.js';
import type { Services } from './services.js';
import { addSourcesQuery } from './sources-query.js';
import { addWatchSubscriptions } from './watch-subscriptions.js';

/** Builds the API from the catalog's types. Its types and fields come sorted by name. */
export function buildSchema(services: Services): GraphQLSchema {
  try {
    const schema = assemble(services);
    // Pothos accepts schemas that cannot be executed, such as one with an empty type.
    const [mistake] = validateSchema(schema);
    if (mistake) throw mistake;
    return listingEnumValues(schema);
  } catch (error) {
    throw new UsageError(`The types do not make a GraphQL schema: ${messageOf(error)}`, 'BAD_DEFINITION');
  }
}

function assemble(services: Services): GraphQLSchema {
  const builder = createBuilder();
  const common = addCommonTypes(builder, services.catalog);
  const records = new RecordTypes(builder, services, common);
  for (const type of services.catalog.types.values()) {
    for (const query of type.queries) addQuery(builder, records, services, type, query);
  }
  addRead(builder, records, services);
  addSourcesQuery(builder, services, common);
  addHistoryQuery(builder, services, common);
  addWatchSubscriptions(builder, services);
  return builder.toSchema();
}
