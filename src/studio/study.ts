import type { Files } from '../authoring/files.js';
import { templateOf } from '../catalog/index.js';
import type { SemanticType, SiteTemplate } from '../definition/model.js';
import type { LearnedTemplate, Pin } from '../learn/index.js';
import type { LearnedFields } from '../learn/teach-record.js';
import type { PageInput } from '../page/page.js';
import type { Parts } from '../parts.js';
import { learnPages } from '../source/learn-pages.js';
import { textOf } from './client/pins.js';
import { draftType } from './draft-type.js';
import type { Draft } from './protocol.js';

/** An open page, and what was pointed at on it, by dotted field. */
export interface Lesson {
  input: PageInput;
  pins: Record<string, Pin[]>;
  texts: Map<string, string[]>;
}

/** A draft, worked out. */
export interface Study {
  draft: Draft;
  lessons: Lesson[];
  type: SemanticType;
  /** The type's file, when it is new or has new fields. */
  typeFiles: Files;
  learned: LearnedTemplate;
  template: SiteTemplate;
  warnings: string[];
}

/** Learns a template from a draft. Undefined while a new type has no field. */
export async function study(
  draft: Draft,
  pageOf: (id: string) => { input: PageInput; boxes: string[] },
  parts: Parts,
): Promise<Study | undefined> {
  const lessons = Object.entries(draft.lessons).map(([id, pins]) => {
    const { input, boxes } = pageOf(id);
    const texts = Object.entries(pins).map(([path, all]) => [path, all.map((pin) => textOf(pin, boxes))] as const);
    return { input, pins, texts: new Map(texts) };
  });
  const drafted = await draftType(draft, lessons, parts);
  if (!drafted) return undefined;
  const { type, files: typeFiles } = drafted;

  const taught = lessons.filter(({ pins }) => Object.keys(pins).length > 0);
  const examples = taught.map(({ input, pins }) => ({ ...input, page: input.body, values: pins }));
  const anyValue = taught.some(({ pins }) => Object.values(pins).flat().length > 0);
  const { template: learned, warnings } = anyValue
    ? await learnPages(type, examples, { reader: parts.reader, now: parts.clock(), list: draft.list })
    : { template: { type: type.name, fields: {} }, warnings: [] };
  for (const [field, path] of Object.entries(draft.paths)) setPath(learned.fields, field.split('.'), path);
  return { draft, lessons, type, typeFiles, learned, template: templateOf(parts.catalog, type, learned), warnings };
}

/** A path that was set by hand replaces what was learned for its field. */
function setPath(fields: LearnedFields, [name = '', ...rest]: string[], path: string): void {
  const known = Object.hasOwn(fields, name) ? fields[name] : undefined;
  const inner = { ...(known?.fields as LearnedFields | undefined) };
  if (rest.length > 0) setPath(inner, rest, path);
  fields[name] = rest.length > 0 ? { ...known, fields: inner } : { path };
}
