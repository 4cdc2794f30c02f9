import type { Draft, OpenPage, Pin, Preview } from '../protocol.js';
import { call } from './api.js';

const NOTHING: Preview = { fields: [], files: [], warnings: [] };

/** What the user is working on. It tells its listeners of every change. */
export class Workbench {
  readonly pages: OpenPage[] = [];
  page: OpenPage | undefined;
  draft: Draft = { type: 'Item', site: '', url: '', list: false, added: [], lessons: {}, paths: {} };
  preview = NOTHING;
  /** The last two selections on this page, the latest first. */
  selections: Pin[] = [];
  /** What the tried LPath selects. */
  highlights: Pin[] = [];
  readonly #listeners: (() => void)[] = [];
  #latest = 0;

  get selection(): Pin | undefined {
    return this.selections[0];
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  select(pin: Pin): void {
    // A narrower look at the same line is still one selection.
    this.selections = [pin, ...this.selections.filter(({ box }) => box !== pin.box)].slice(0, 2);
    this.#changed();
  }

  highlight(pins: Pin[]): void {
    this.highlights = pins;
    this.#changed();
  }

  turnTo(page: OpenPage): Promise<void> {
    if (!this.pages.includes(page)) this.pages.push(page);
    Object.assign(this, { page, preview: NOTHING, selections: [], highlights: [] });
    this.#changed();
    return this.edit(() => {});
  }

  /** The examples of a field on this page; undefined when it was not taught here. */
  lessonOf(path: string): Pin[] | undefined {
    return this.page && this.draft.lessons[this.page.id]?.[path];
  }

  /** Changes the draft, and reads the page again. A change that the server refuses is undone. */
  async edit(change: (draft: Draft, lesson: Record<string, Pin[]>) => void): Promise<void> {
    const before = this.draft;
    const draft = structuredClone(before);
    const lesson = (this.page && draft.lessons[this.page.id]) ?? {};
    if (this.page) draft.lessons[this.page.id] = lesson;
    change(draft, lesson);
    this.draft = draft;
    const turn = ++this.#latest;
    try {
      const preview = this.page ? await call('preview', { draft, page: this.page.id }) : NOTHING;
      if (turn === this.#latest) this.preview = preview;
    } catch (error) {
      if (turn === this.#latest) this.draft = before;
      throw error;
    } finally {
      this.#changed();
    }
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}
