import type { Tool } from '@modelcontextprotocol/server';
import type { Parameter } from '../calls/arguments.js';

/** A tool, with all that it takes. */
export interface Offered {
  name: string;
  description: string;
  parameters: Parameter[];
  /** It is one of `describe`, `query` and `read`, which are always listed whole. */
  isOwn?: boolean;
}

/** The bytes of the list's JSON. It has more than 3.5 to a token, so this is under 4,000 tokens. */
export const LIST_BYTES = 13_000;

const OWN_TOOLS = ['describe', 'query', 'read'];
/** They are taken, and `describe` tells of them. */
const UNLISTED = ['sites', 'timeout', 'maxAge'];
const SHORT_DESCRIPTION = 80;

/** A query with the name of one of our tools gains `get_`, as often as it takes to be no other query's. */
export function toolNameOf(query: string, isQuery: (name: string) => boolean): string {
  if (!OWN_TOOLS.includes(query)) return query;
  let name = `get_${query}`;
  while (isQuery(name)) name = `get_${name}`;
  return name;
}

/**
 * The tools as clients see them. When they are too many, the queries' tools say less: first of their options, then of
 * anything but their own arguments. If that is not enough the last are left out, though they may still be called.
 */
export function toolListOf(offered: Offered[]): Tool[] {
  const own = offered.filter(({ isOwn }) => isOwn).map(toolOf);
  const queries = offered
    .filter(({ isOwn }) => !isOwn)
    .map((tool) => ({ ...tool, parameters: tool.parameters.filter(({ name }) => !UNLISTED.includes(name)) }));
  const sizeOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value)) + 1;
  for (const form of [toolOf, withBareOptions, shortest]) {
    const tools = [...own, ...queries.map(form)];
    if (sizeOf(tools) <= LIST_BYTES) return tools;
  }
  const more = ' There are more queries than tools: run those with "query".';
  const first = own.map((tool) =>
    tool.name === 'describe' ? { ...tool, description: tool.description + more } : tool,
  );
  let room = LIST_BYTES - sizeOf(first);
  const fits = (tool: Tool) => {
    room -= sizeOf(tool);
    return room >= 0;
  };
  return [...first, ...queries.map(shortest).filter(fits)];
}

function toolOf({ name, description, parameters }: Offered): Tool {
  const properties = parameters.map(({ name, schema, description }) => [
    name,
    { ...schema, ...(description && { description }) },
  ]);
  const required = parameters.flatMap(({ name, required }) => (required ? name : []));
  return {
    name,
    description,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(properties),
      ...(required.length > 0 && { required }),
    },
    annotations: { readOnlyHint: true },
  };
}

const bare = (parameter: Parameter): Parameter => ({ ...parameter, description: undefined });

const withBareOptions = (tool: Offered): Tool =>
  toolOf({ ...tool, parameters: tool.parameters.map((each) => (each.isSubject ? each : bare(each))) });

function shortest(tool: Offered): Tool {
  const parameters = tool.parameters.filter(({ isSubject, option }) => isSubject || option === 'cursor').map(bare);
  const description = [...tool.description].slice(0, SHORT_DESCRIPTION).join('');
  const { annotations: _, ...listed } = toolOf({ ...tool, description, parameters });
  return listed;
}
