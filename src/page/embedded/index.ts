import type { Element } from 'domhandler';
import type { DataRecord } from '../../definition/record.js';
import { attributeOf } from '../dom/element.js';
import { ownText } from '../dom/nodes.js';
import type { DocumentSurvey } from '../dom/survey.js';
import type { Embedded } from '../page.js';
import { jsonLdThings } from './json-ld.js';
import { markedUpThings } from './microdata.js';
import { PageState } from './state.js';

const META_NAMES = ['property', 'name', 'http-equiv'];

/**
 * What a page tells programs. Each part is read when it is first asked for. It is a class because an object literal's
 * getter is made in the engine's old generation, from where it keeps the whole page alive until a full collection.
 */
export class EmbeddedData implements Embedded {
  readonly meta: Embedded['meta'];
  readonly #survey: DocumentSurvey;
  #things: Embedded['things'] | undefined;
  #state: PageState | undefined;

  constructor(survey: DocumentSurvey) {
    this.#survey = survey;
    this.meta = metaValues(survey.metas);
  }

  get things(): Embedded['things'] {
    this.#things ??= thingsIn(this.#survey);
    return this.#things;
  }

  state(holding?: string): DataRecord {
    this.#state ??= new PageState(this.#survey.scripts);
    return this.#state.read(holding);
  }
}

function thingsIn({ scripts, scopes, ids }: DocumentSurvey): Embedded['things'] {
  const sources = scripts
    .filter((script) => /ld(?:\+|&#x2b;| )json/i.test(attributeOf(script, 'type') ?? ''))
    .map(ownText);
  return [
    ...jsonLdThings(sources).map((data) => ({ syntax: 'json-ld' as const, data })),
    ...markedUpThings(scopes, (id) => ids.get(id)),
  ];
}

function metaValues(metas: Element[]): Map<string, string[]> {
  const values = new Map<string, string[]>();
  for (const meta of metas) {
    const content = (attributeOf(meta, 'content') ?? attributeOf(meta, 'value'))?.trim();
    if (!content) continue;
    for (const name of new Set(META_NAMES.map((attribute) => attributeOf(meta, attribute)))) {
      if (!name) continue;
      const key = name.trim().toLowerCase();
      const earlier = values.get(key);
      if (earlier) earlier.push(content);
      else values.set(key, [content]);
    }
  }
  return values;
}
