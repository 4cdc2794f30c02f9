import { setPath } from './draft.js';
import { reveal } from './page-pane.js';
import { type Props, submits } from './parts.js';
import { h } from './preact.js';

const SHOWN_ITEMS = 5;

/** The three buttons of the LPath Wizard: a path from a selection, an iterated path from two, and trying a path. */
export function PathTools({ session }: Props) {
  const { pageId: page = '', tried, form, draft, preview } = session;

  async function tryPath(path: string): Promise<void> {
    const { items } = await session.call('selectedBy', { page, path });
    if (session.pageId !== page || session.form.path !== path) return;
    session.set({ tried: items });
    reveal(items[0]?.pins[0]);
  }

  const makePath = (count: number) =>
    session.attempt(async () => {
      const pins = session.selections.slice(0, count);
      if (pins.length < count)
        throw new Error(count === 1 ? 'Select a value first.' : 'Select two like values, one after the other.');
      const { path } = await session.call('pathOf', { page, pins });
      session.set({ tried: undefined }, { path });
      await tryPath(path);
    });

  const usePath = submits(session, async (text) => {
    const path = form.path.trim();
    if (!path || (!text('field') && !draft.list)) throw new Error('Give a path, and choose a field.');
    // A path with a mistake is refused here, where it can still be mended.
    await session.call('selectedBy', { page, path });
    session.edit((changed) => setPath(changed, text('field'), path));
    session.set({ tried: undefined });
  });

  const texts = tried?.slice(0, SHOWN_ITEMS).map(({ text }) => text.slice(0, 60));
  return (
    <details hidden={!page}>
      <summary>LPath</summary>
      <div class="bar">
        <button type="button" onClick={() => makePath(1)}>
          Path of the selection
        </button>
        <button type="button" onClick={() => makePath(2)}>
          Iterate the last two
        </button>
      </div>
      <form class="bar" onSubmit={submits(session, () => tryPath(form.path))}>
        <input
          type="text"
          class="code"
          aria-label="LPath"
          placeholder="/TABLE[0]/TR[%DELTA%]/TD[1]/TEXT/STR()"
          required
          spellcheck={false}
          value={form.path}
          onInput={(event) => session.set({ tried: undefined }, { path: event.currentTarget.value })}
        />
        <button type="submit">Try path</button>
      </form>
      <p id="path-result" aria-live="polite">
        {tried && (tried.length === 0 ? 'It selects nothing.' : `${tried.length} selected: ${texts?.join(' | ')}`)}
      </p>
      <form class="bar" onSubmit={usePath}>
        <select name="field" aria-label="Field for the path">
          {preview?.fields.map(({ path }) => (
            <option key={path}>{path}</option>
          ))}
          {draft.list && <option value="">(the rows)</option>}
        </select>
        <button type="submit">Use the path for this field</button>
      </form>
    </details>
  );
}
