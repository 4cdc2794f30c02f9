import type { Field } from '../definition/model.js';
import { withoutIndexes } from '../gateway/rank.js';
import type { PageInput } from '../page/page.js';
import type { Parts } from '../parts.js';
import type { FieldPreview } from './protocol.js';
import type { Study } from './study.js';

/** What a draft's template finds on one page, field by field. */
export async function previewOf({ template, draft, warnings }: Study, page: PageInput, { reader, clock }: Parts) {
  const { type, items } = template;
  const { readings, fits } = await reader.run('inspect', { page, type, items, list: draft.list, now: clock() });
  const fields = leavesOf(type.fields, '', draft.list);
  const byPath = new Map(fields.map((field) => [field.path, field]));
  for (const { evidence, pins } of readings) {
    for (const { path, text, label, confidence, reason } of evidence) {
      const field = byPath.get(withoutIndexes(path));
      if (field && confidence !== null)
        field.found.push({ text: text ?? '', label, confidence, pins: pins[path] ?? [] });
      else if (field) field.reason ??= reason;
    }
  }
  const misfit = `This is not yet a page of ${type.name}: it must give every required field, and one set of "needsAny".`;
  return { fields, warnings: fits ? warnings : [...warnings, misfit] };
}

/** The fields whose values are printed on this page. */
function leavesOf(fields: Field[], prefix: string, inList: boolean): FieldPreview[] {
  return fields.flatMap((field) => {
    if (field.kind === 'ask' || field.compute || field.follow) return [];
    const [path, many] = [prefix + field.name, inList || field.list];
    if (field.kind === 'record') return leavesOf(field.fields, `${path}.`, many);
    return { path, is: field.list ? `list of ${field.is}` : field.is, many, found: [], reason: null };
  });
}
