// What the user can ask for that takes a call to the server, or a question.
import type { Draft, JobRequest, PageSource, StudioQuestion } from '../protocol.js';
import { addPage, changeType, EMPTY_DRAFT, replayed, siteOfDraft, taughtFields } from './draft.js';
import type { StudioSession } from './session.js';

/** The pause between two looks at a job, in milliseconds. */
const JOB_PAUSE = 500;

export async function openPage(session: StudioSession, source: { url: string } | PageSource): Promise<void> {
  const page = await session.call('open', source);
  session.hold([page]);
  session.edit((draft) => addPage(draft, page));
  session.turnTo(page.id);
}

export async function closePage(session: StudioSession, id: string): Promise<void> {
  const { lessons = {}, example } = session.draft.pages.find((page) => page.id === id) ?? {};
  const losses = [
    ...(Object.keys(lessons).length > 0
      ? [`Closing the page drops what was taught on it of ${Object.keys(lessons).join(', ')}.`]
      : []),
    ...(example === undefined ? [] : ['It is an example of the saved template, and will be one no longer.']),
  ];
  if (losses.length > 0 && !(await session.ask([...losses, 'Undo brings it back.'], ['Close the page']))) return;
  session.edit((draft) => Object.assign(draft, { pages: draft.pages.filter((page) => page.id !== id) }));
}

export async function refreshCatalog(session: StudioSession): Promise<void> {
  session.set({ catalog: await session.call('catalog', {}) });
}

const mayLeave = async (session: StudioSession) =>
  !session.isChanged ||
  session.draft.pages.length === 0 ||
  (await session.ask(['This draft has changes that are not saved. Undo brings it back.'], ['Leave it'])) !== undefined;

export async function startAfresh(session: StudioSession): Promise<void> {
  if (await mayLeave(session)) session.begin(EMPTY_DRAFT);
}

export async function openTemplate(session: StudioSession, type: string, site: string): Promise<void> {
  const { draft, pages } = await session.call('openTemplate', { type, site });
  if (!(await mayLeave(session))) return;
  session.hold(pages);
  session.begin(draft, draft);
}

/** With no name, a new type. */
export async function chooseType(session: StudioSession, name: string): Promise<void> {
  const savedType = name ? await session.call('openType', { type: name }) : undefined;
  const { fields: known = [], onlyLists = false } = session.catalog.types.find((type) => type.name === name) ?? {};
  const others = taughtFields(session.draft).filter((path) => !known.includes(path));
  const movable = others
    .filter((path) => !path.includes('.'))
    .map((path) => {
      const edit = session.draft.fields.find((field) => field.name === path);
      const { is, list = false } =
        edit && !edit.was ? edit : (session.preview?.fields.find((field) => field.path === path) ?? {});
      return { name: path, is, list };
    });
  const { savedTemplate, removed } = session.draft;
  const lines = [
    ...(others.length > 0 ? [`${name || 'A new type'} has no ${others.join(', ')}, which you have taught.`] : []),
    ...(removed.length > 0 ? [`The removal of ${removed.join(', ')} is dropped.`] : []),
    ...(savedTemplate
      ? [`The saved template "${savedTemplate.name}" stays as it is, and this becomes a new one.`]
      : []),
  ];
  const [keep, drop] = ['Add those fields to it', others.length > 0 ? 'Drop them' : 'Change the type'];
  const choice = lines.length > 0 ? await session.ask(lines, movable.length > 0 ? [keep, drop] : [drop]) : drop;
  if (!choice) return;
  const draft = structuredClone(session.draft);
  changeType(draft, savedType, known, choice === keep ? movable : []);
  session.begin({ ...draft, list: draft.list || onlyLists });
}

/** Takes the saved files as they are now, and does to them again what has changed since the draft was opened or saved. */
export async function reapplyToSaved(session: StudioSession): Promise<void> {
  const { clean, written } = session.disk;
  await refreshCatalog(session);
  const isSaved = (type: string, site: string) =>
    session.catalog.templates.some((one) => one.type === type && one.site === site);
  // Under a new name, the draft may have met another template than its own.
  const isAnother =
    siteOfDraft(session.draft) !== siteOfDraft(clean) && isSaved(session.draft.type, siteOfDraft(session.draft));
  const hasFiles = !isAnother && (clean.savedTemplate !== undefined || Object.keys(written).length > 0);
  const from = hasFiles ? clean : session.draft;
  const [type, site] = [hasFiles ? clean.type : (from.savedType?.name ?? from.type), siteOfDraft(from)];
  if (!hasFiles && !isSaved(type, site)) {
    const savedType = await session.call('openType', { type });
    return session.edit((draft) => Object.assign(draft, { savedType }));
  }
  const { draft: fresh, pages } = await session.call('openTemplate', { type, site });
  const twinOf = ({ id }: { id: string }) =>
    fresh.pages[pages.findIndex(({ source }) => source.base64 === session.pageOf(id)?.source.base64)];
  const before: Draft = hasFiles ? clean : { ...EMPTY_DRAFT, type };
  const shown = session.pageId && (twinOf({ id: session.pageId })?.id ?? session.pageId);
  const draft = replayed(session.draft, before, fresh, twinOf);
  const known = session.catalog.types.find(({ name }) => name === type)?.fields ?? [];
  for (const field of draft.fields) if (known.includes(field.name)) field.was = field.name;
  session.hold(pages);
  session.begin(draft, fresh);
  if (shown) session.turnTo(shown);
}

let saving: Promise<void> | undefined;

/** A second click joins the Save that is running. */
export function save(session: StudioSession): Promise<void> {
  saving ??= saveAsking(session).finally(() => {
    saving = undefined;
  });
  return saving;
}

async function saveAsking(session: StudioSession): Promise<void> {
  const [input, onSaved] = [session.work, session.beginSaving()];
  for (let questions: StudioQuestion[] = []; ; ) {
    const reply = await session.call('save', { ...input, agreed: questions.map(({ id }) => id) });
    if (!('questions' in reply)) {
      session.set({}, { removesOld: false });
      onSaved(reply);
      return refreshCatalog(session);
    }
    questions = reply.questions;
    const [merge, overwrite] = ['Lay my changes over the saved files', 'Save anyway'];
    const choices = questions.some(({ isStale }) => isStale) ? [merge, overwrite] : [overwrite];
    const choice = await session.ask([...questions.map(({ text }) => text), 'Nothing is saved yet.'], choices);
    if (choice !== overwrite) return choice ? reapplyToSaved(session) : undefined;
  }
}

export async function startJob(session: StudioSession, request: JobRequest): Promise<void> {
  session.set({ job: await session.call('startJob', { ...session.work, ...request }) });
  void followJob(session);
}

/** Shows the job's progress until it ends. After a reload, it finds one that is still there. */
export async function followJob(session: StudioSession): Promise<void> {
  do {
    const { job: last } = session;
    const job = await session
      .call('job', {})
      .catch((error: Error) => last && { ...last, state: 'failed' as const, text: error.message });
    session.set({
      job: job ?? (last && { ...last, state: 'failed', text: 'The server has restarted. Start it again.' }),
    });
    await new Promise((resolve) => setTimeout(resolve, JOB_PAUSE));
  } while (session.job?.state === 'running');
}

export async function keepJob(session: StudioSession): Promise<void> {
  session.set({ job: await session.call('keepJob', {}) });
  await refreshCatalog(session);
}
