// All that the Teach view knows. The view is drawn from this after every change, and keeps nothing of its own.
import type { Calls, CatalogView, Draft, DraftState, OpenPage, Pin, Preview, Saved, StudioJob } from '../protocol.js';
import { CallError, call } from './api.js';
import { EMPTY_DRAFT, isEqual } from './draft.js';
import type { Storage } from './storage.js';

/** A draft, and which piece of work it is a state of. */
interface Step {
  draft: Draft;
  work: string;
}

/** What outlives a reload. */
interface Kept {
  steps: Step[];
  at: number;
  /** What each piece of work has written, and its draft when it was last opened or saved. Undoing changes neither. */
  works: Record<string, { written: DraftState['written']; clean: Draft; saved?: Saved }>;
  pageId?: string;
}

export interface Dialog {
  lines: string[];
  choices: string[];
  answer(choice?: string): void;
}

const MOST_STEPS = 100;
/** The pause in typing after which the page is read again, in milliseconds. */
const TYPING_PAUSE = 250;

export class StudioSession {
  #kept: Kept = { steps: [{ draft: EMPTY_DRAFT, work: '' }], at: 0, works: {} };
  #pages: Record<string, OpenPage> = {};
  #keptPages = '';
  #unkept = 0;
  /** The input whose keystrokes make one step. */
  #typing: string | undefined;
  #shown: { preview: Preview; pageId?: string; work: string } | undefined;
  #turn = 0;

  /** The preview is of an earlier draft, and a new one is on its way. */
  isReading = false;
  /** Why there is no preview. */
  failure: string | undefined;
  /** How many of the user's commands are running, and why the last one failed. */
  running = 0;
  error: string | undefined;
  dialog: Dialog | undefined;
  /** The last two selections on this page, the latest first. */
  selections: Pin[] = [];
  /** What the tried LPath selects. */
  tried: ReturnType<Calls['selectedBy']>['items'] | undefined;
  job: StudioJob | undefined;
  /** What is typed or ticked, and is no part of the draft. */
  form = { name: '', isSuggested: true, path: '', editing: '', plain: false, removesOld: false };

  constructor(
    public catalog: CatalogView,
    private readonly storage: Storage | undefined,
    readonly redraw: () => void,
  ) {}

  async restore(): Promise<void> {
    const [kept, pages] = await Promise.all([
      this.storage?.get<Kept>('work'),
      this.storage?.get<Record<string, OpenPage>>('pages'),
    ]);
    if (kept && pages) [this.#kept, this.#pages, this.#keptPages] = [kept, pages, Object.keys(pages).join()];
    this.read();
  }

  get #step(): Step {
    return this.#kept.steps[this.#kept.at] as Step;
  }

  get draft(): Draft {
    return this.#step.draft;
  }

  /** What this piece of work has on disk. */
  get disk(): Kept['works'][string] {
    return this.#kept.works[this.#step.work] ?? { written: {}, clean: EMPTY_DRAFT };
  }

  get work(): DraftState {
    return { draft: this.draft, written: this.disk.written, removesOld: this.form.removesOld };
  }

  get isChanged(): boolean {
    return !isEqual(this.draft, this.disk.clean);
  }

  /** Leaving now would lose something. */
  get isAtRisk(): boolean {
    return this.isChanged && (!this.storage || this.#unkept > 0);
  }

  get pageId(): string | undefined {
    const { pages } = this.draft;
    return (pages.find(({ id }) => id === this.#kept.pageId) ?? pages[0])?.id;
  }

  get page(): OpenPage | undefined {
    return this.pageOf(this.pageId ?? '');
  }

  /** Never that of another page, or of another piece of work. */
  get preview(): Preview | undefined {
    const shown = this.#shown;
    return shown && shown.pageId === this.pageId && shown.work === this.#step.work ? shown.preview : undefined;
  }

  pageOf(id: string): OpenPage | undefined {
    return this.#pages[id];
  }

  hold(pages: OpenPage[]): void {
    for (const page of pages) this.#pages[page.id] = page;
  }

  /** Changes a copy of the draft. Keystrokes in the input named `typing` are undone together. */
  edit(change: (draft: Draft) => unknown, typing?: string): void {
    const draft = structuredClone(this.draft);
    change(draft);
    if (!isEqual(draft, this.draft)) this.#push({ ...this.#step, draft }, typing);
  }

  /** Goes on with a draft that has written nothing yet. `clean` is what its saved files say. It can be undone too. */
  begin(draft: Draft, clean = EMPTY_DRAFT): void {
    const work = crypto.randomUUID();
    this.form.removesOld = false;
    this.#kept.works[work] = { written: {}, clean };
    this.#push({ draft, work });
  }

  canMove(steps: number): boolean {
    return this.#kept.steps[this.#kept.at + steps] !== undefined;
  }

  /** Undoes with -1, and redoes with 1. */
  move(steps: number): void {
    if (this.canMove(steps)) this.#change({ at: this.#kept.at + steps });
  }

  turnTo(pageId: string): void {
    this.#change({ pageId });
  }

  /** Takes the work as it is now, and gives the function that notes it as saved. */
  beginSaving(): (saved: Saved) => void {
    const { draft, work } = this.#step;
    return (saved) =>
      this.#change({ works: { ...this.#kept.works, [work]: { written: saved.written, clean: draft, saved } } });
  }

  #push(step: Step, typing?: string): void {
    const { steps, at } = this.#kept;
    const end = typing !== undefined && typing === this.#typing ? at : at + 1;
    const kept = [...steps.slice(0, end), step].slice(-MOST_STEPS);
    this.#change({ steps: kept, at: kept.length - 1 }, typing);
  }

  #change(change: Partial<Kept>, typing?: string): void {
    const before = this.pageId;
    Object.assign(this.#kept, change);
    Object.assign(this, { error: undefined }, this.pageId !== before && { selections: [], tried: undefined });
    this.#typing = typing;
    this.#keep();
    this.read(typing ? TYPING_PAUSE : 0);
  }

  #keep(): void {
    const { steps, works } = this.#kept;
    const only = <T>(map: Record<string, T>, keys: string[]) =>
      Object.fromEntries(Object.entries(map).filter(([key]) => keys.includes(key)));
    const pages = only(
      this.#pages,
      steps.flatMap(({ draft }) => draft.pages.map(({ id }) => id)),
    );
    const ids = Object.keys(pages).join();
    const work = {
      ...this.#kept,
      works: only(
        works,
        steps.map((step) => step.work),
      ),
    };
    const turn = ++this.#unkept;
    // After a failure the draft stays at risk, so the browser asks before it leaves.
    this.storage?.put({ work, ...(ids !== this.#keptPages && { pages }) }).then(
      () => {
        this.#keptPages = ids;
        if (turn === this.#unkept) this.#unkept = 0;
      },
      () => {},
    );
  }

  /** Asks for the preview. A reply that is not to the latest request is dropped. */
  read(pause = 0): void {
    const turn = ++this.#turn;
    const [input, pageId, { work }] = [this.work, this.pageId, this.#step];
    this.isReading = true;
    this.redraw();
    setTimeout(async () => {
      if (turn !== this.#turn) return;
      const reply = await this.call('preview', { ...input, page: pageId }).catch((error: Error) => error);
      if (turn !== this.#turn) return;
      const isFailure = reply instanceof Error;
      this.#shown = isFailure ? undefined : { preview: reply, pageId, work };
      this.failure = isFailure ? reply.message : undefined;
      this.isReading = false;
      this.redraw();
    }, pause);
  }

  /** A server that has restarted is given the draft's pages again. */
  async call<Name extends keyof Calls>(name: Name, input: Parameters<Calls[Name]>[0]) {
    const sources = this.draft.pages.flatMap(({ id }) => this.#pages[id]?.source ?? []);
    return call(name, input).catch(async (error) => {
      if (!(error instanceof CallError && error.code === 'PAGE_GONE')) throw error;
      for (const source of sources) await call('open', source);
      return call(name, input);
    });
  }

  /** Runs what the user asked for, and shows that it is running, or why it failed. */
  async attempt(command: () => unknown): Promise<void> {
    this.running++;
    this.error = undefined;
    this.redraw();
    try {
      await command();
    } catch (error) {
      this.error = error instanceof Error ? error.message : String(error);
    }
    this.running--;
    this.redraw();
  }

  /** The choice that the user makes, or undefined for "Cancel". */
  ask(lines: string[], choices: string[]): Promise<string | undefined> {
    this.dialog?.answer();
    return new Promise((resolve) => {
      const answer = (choice?: string) => {
        this.dialog = undefined;
        this.redraw();
        resolve(choice);
      };
      this.dialog = { lines, choices, answer };
      this.redraw();
    });
  }

  /** Changes what is no part of the draft. */
  set(
    change: Partial<Pick<StudioSession, 'selections' | 'tried' | 'job' | 'catalog'>>,
    form: Partial<StudioSession['form']> = {},
  ): void {
    Object.assign(this, change);
    Object.assign(this.form, form);
    this.redraw();
  }
}
