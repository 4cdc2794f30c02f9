import type { RequestListener } from 'node:http';
import type { GraphQLSchema } from 'graphql';
import type { Plugin } from 'graphql-yoga';
import { lazy } from '../support/memo.js';
import { withCode } from './errors.js';
import { runOperation } from './execute.js';
import { LIMIT_RULES, LIMITS, parseWithinLimits } from './limits.js';
import { Operation } from './operation.js';

export interface HttpOptions {
  /** Called for each request, so that the schema may be replaced while serving. */
  schema(request: Request): GraphQLSchema;
  /** The queries that GraphiQL opens with. */
  examples(): string[];
  clock(): Date;
  maxRequests?: number;
  /** Is told of faults of ours, which callers see only as "Unexpected error.". */
  onError(error: unknown): void;
}

export interface HttpHandler {
  fetch(input: Request | string | URL, init?: RequestInit): Promise<Response>;
  listener: RequestListener;
}

/** On a first visit GraphiQL's tabs keep an offset from their opening animation, which moves one when it is pressed. */
const STEADY_TABS = '<style>.graphiql-tab { transform: none !important }</style>';

/** Serves the API and GraphiQL at `/graphql`. Yoga is loaded at the first request, which most commands never get. */
export function createHttpHandler(options: HttpOptions): HttpHandler {
  const yoga = lazy(() => yogaWith(options));
  return {
    fetch: async (input, init) => (await yoga()).fetch(input as Request, init ?? {}),
    listener: async (request, response) => (await yoga()).requestListener(request, response),
  };
}

async function yogaWith(options: HttpOptions) {
  const { createYoga } = await import('graphql-yoga');
  const quiet = () => {};
  return createYoga({
    schema: ({ request }) => options.schema(request),
    plugins: [useLimits(), useOperations(options)],
    // Yoga's default would let any web page read answers through the user's browser.
    cors: false,
    landingPage: false,
    multipart: false,
    maxRequestBodySize: LIMITS.bodyBytes,
    logging: { debug: quiet, info: quiet, warn: quiet, error: options.onError },
    graphiql: () => {
      const examples = options.examples();
      return { title: 'semole', defaultQuery: examples[0], defaultTabs: examples.map((query) => ({ query })) };
    },
    // GraphiQL is 9 MB, so it is loaded on first use.
    renderGraphiQL: async (settings) => {
      const { renderGraphiQL } = await import('@graphql-yoga/render-graphiql');
      return renderGraphiQL(settings).replace('</head>', `${STEADY_TABS}</head>`);
    },
  });
}

function useLimits(): Plugin {
  return {
    onParse: ({ setParseFn }) => setParseFn(parseWithinLimits),
    onValidate: ({ addValidationRule }) => {
      for (const rule of LIMIT_RULES) addValidationRule(rule);
    },
  };
}

function useOperations({ clock, maxRequests }: HttpOptions): Plugin {
  return {
    onExecute: ({ args: { contextValue }, setExecuteFn }) => {
      const options = {
        maxRequests,
        // A request makes its signal on first use, and an answer from the cache needs none.
        get signal() {
          return contextValue.request.signal;
        },
      };
      setExecuteFn((args) => runOperation(args, new Operation(clock(), options)));
    },
    onSubscribe: () => ({
      onSubscribeResult: ({ result, setResult }) => {
        if ('errors' in result) setResult({ ...result, errors: result.errors?.map(withCode) });
      },
    }),
  };
}
