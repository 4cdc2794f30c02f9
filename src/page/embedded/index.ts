import type { Element } from 'domhandler';
import type { Json } from '../../definition/record.js';
import { attributeOf } from '../dom/element.js';
import { ownText } from '../dom/nodes.js';
import type { Survey } from '../dom/survey.js';
import type { Embedded } from '../page.js';
import { jsonLdThings } from './json-ld.js';
import { markedUpThings } from './microdata.js';
import { stateIn } from './state.js';

/** What a page tells programs. Each part is read when it is first asked for. */
export function embeddedIn(survey: Survey): Embedded {
  let things: Embedded['things'] | undefined;
  let state: Json[] | undefined;
  return {
    get things() {
      things ??= thingsIn(survey);
      return things;
    },
    meta: metaValues(survey.metas),
    state(holding) {
      if (holding) return stateIn(survey.scripts.filter((script) => ownText(script).includes(holding)));
      state ??= stateIn(survey.scripts);
      return state;
    },
  };
}

function thingsIn({ scripts, scopes, ids }: Survey): Embedded['things'] {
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
  for (const { attribs } of metas) {
    const content = (attribs.content ?? attribs.value)?.trim();
    if (!content) continue;
    for (const name of new Set([attribs.property, attribs.name, attribs['http-equiv']])) {
      if (!name) continue;
      const key = name.trim().toLowerCase();
      const earlier = values.get(key);
      if (earlier) earlier.push(content);
      else values.set(key, [content]);
    }
  }
  return values;
}
