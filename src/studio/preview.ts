import { relative } from 'node:path';
import { dataOf } from '../authoring/rewrite-yaml.js';
import { isRecord } from '../definition/record.js';
import { SemoleError } from '../support/errors.js';
import { missedRows } from './draft-rows.js';
import { flattened } from './draft-rules.js';
import { withFieldNames } from './draft-type.js';
import { fieldsOn } from './fields-on.js';
import type { Draft, DraftState, Preview } from './protocol.js';
import { NO_RECORDS, previewTableOf, readStudiedPage, type StudioContext } from './read-page.js';
import { study } from './study.js';

/** What a draft gives on one of its pages, and what saving it would write. */
export async function previewOf(work: DraftState, id: string | undefined, studio: StudioContext): Promise<Preview> {
  const { dir, values } = studio.parts;
  const { draft } = work;
  const { problems, pages, type, request, rules, files, old } = await study(work, studio);
  const page = pages.find((one) => one.id === id);
  const preview: Preview = {
    ...{ fields: [], records: NO_RECORDS, problems, missingQuery: request?.missingQuery },
    url: request?.url ?? draft.url ?? pages[0]?.input.url ?? '',
    args: request?.args ?? [],
    notes: [...(rules?.notes ?? []), ...(request?.notes ?? [])],
    files: [...files].map(([file, text]) => ({
      name: relative(dir, file),
      text: typeof text === 'string' ? text : undefined,
    })),
    old: old.map((file) => relative(dir, file)),
  };
  if (!type) return preview;
  if (draft.savedType?.hash === null && preview.files.some(({ name }) => name === draft.savedType?.file))
    preview.notes.push(
      `The shipped type ${draft.savedType.name} is copied to your folder, where it replaces the original.`,
    );

  const saved = savedRulesOf(draft);
  const describe = async (on: typeof page, keys = rules?.template ?? {}) =>
    (await fieldsOn(on, keys, type, draft.list, studio)).map((field) => ({
      ...field,
      isSaved: saved.includes(field.path),
      problem: rules?.problems.get(field.path),
    }));
  try {
    preview.fields = await describe(rules && page);
    if (!page || !rules) return preview;
    const { records, reason } = await readStudiedPage(page, rules.template, type, draft.list, studio);
    if (records.length === 0 && reason && !problems.some((text) => text.endsWith(reason)))
      preview.notes.unshift(reason);
    const missed = draft.list ? await missedRows(page, rules.template, type, studio) : undefined;
    return { ...preview, missed, records: previewTableOf(records, type.fields, values) };
  } catch (error) {
    if (!(error instanceof SemoleError)) throw error;
    // The fields stay in the list, so that the rule that fails can be reset.
    return {
      ...preview,
      fields: await describe(undefined, {}),
      problems: [...new Set([...problems, ...error.message.split('\n')])],
    };
  }
}

function savedRulesOf(draft: Draft): string[] {
  const { fields } = draft.savedTemplate ? dataOf(draft.savedTemplate.text) : {};
  const paths = flattened(withFieldNames(isRecord(fields) ? fields : {}, draft)).map(([path]) => path);
  return paths.filter((path) => !draft.reset.includes(path));
}
