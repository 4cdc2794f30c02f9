import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Renderer, Renderers } from '../page/page.js';
import { messageOf, UsageError } from '../support/errors.js';
import { createValueTypes, type ValueTypeDefinition } from '../values/index.js';
import type { ValueTypes } from '../values/value-type.js';

interface Plugin {
  valueTypes: ValueTypeDefinition[];
  renderers: Renderer[];
}

/** The built-in renderers, which load the HTML parser only once they are used. */
const BUILT_IN_RENDERERS: Renderer[] = [
  {
    name: 'default',
    async render(input) {
      const { asMarkup, parsePage } = await import('../page/index.js');
      return parsePage(await asMarkup(input));
    },
  },
  { name: 'browser', render: async (input) => (await import('../page/index.js')).renderSnapshot(input) },
];

/** The built-in value types and renderers, with those that the modules at `paths` export. A later name wins. */
export async function loadPlugins(paths: readonly string[] = []): Promise<Tools> {
  const plugins = await Promise.all(paths.map(loadPlugin));
  const renderers = [...BUILT_IN_RENDERERS, ...plugins.flatMap((plugin) => plugin.renderers)];
  return {
    values: createValueTypes(plugins.flatMap((plugin) => plugin.valueTypes)),
    renderers: new Map(renderers.map((renderer) => [renderer.name, renderer])),
  };
}

/** A plugin's path as every thread will find it, whatever becomes of the current folder. */
export const addressOfPlugin = (path: string | URL): string =>
  String(path).startsWith('file:') ? String(path) : pathToFileURL(resolve(String(path))).href;

async function loadPlugin(path: string): Promise<Plugin> {
  const module = await import(addressOfPlugin(path)).catch((error) => {
    throw new UsageError(`The plugin "${path}" could not be loaded: ${messageOf(error)}`);
  });
  const { valueTypes, renderers } = { ...module.default, ...module };
  if (!valueTypes && !renderers)
    throw new UsageError(`The plugin "${path}" exports neither "valueTypes" nor "renderers".`);
  const plugin: Plugin = { valueTypes: listOf(valueTypes), renderers: listOf(renderers) };
  if (
    plugin.renderers.some((renderer) => typeof renderer?.name !== 'string' || typeof renderer.render !== 'function')
  ) {
    throw new UsageError(`Each renderer of the plugin "${path}" needs a "name" and a "render" function.`);
  }
  return plugin;
}

/** They may be exported as a list, or as an object with their names as keys. */
function listOf<T>(exported: T[] | Record<string, T> = []): T[] {
  return Array.isArray(exported) ? exported : Object.entries(exported).map(([name, item]) => ({ name, ...item }));
}

/** What every task is given beside its input: the built-in value types and renderers, with those of plugins. */
export interface Tools {
  values: ValueTypes;
  renderers: Renderers;
}
