import { call } from './api.js';
import { byId, on, setOptions } from './dom.js';
import type { Workbench } from './workbench.js';

const SHOWN_ITEMS = 5;

/** The three buttons of the LPath Wizard: a path from a selection, an iterated path from two, and trying a path. */
export function startPathTools(bench: Workbench): void {
  const page = () => {
    if (!bench.page) throw new Error('Open a page first.');
    return bench.page.id;
  };

  async function tryPath(): Promise<void> {
    const { items } = await call('selectedBy', { page: page(), path: byId('path').value });
    const texts = items.slice(0, SHOWN_ITEMS).map(({ text }) => text.slice(0, 60));
    byId('path-result').textContent =
      items.length === 0 ? 'It selects nothing.' : `${items.length} selected: ${texts.join(' | ')}`;
    bench.highlight(items.flatMap(({ pins }) => pins));
  }

  async function makePath(count: number): Promise<void> {
    const pins = bench.selections.slice(0, count);
    if (pins.length < count)
      throw new Error(count === 1 ? 'Select a value first.' : 'Select two like values, one after the other.');
    byId('path').value = (await call('pathOf', { page: page(), pins })).path;
    await tryPath();
  }

  on('get-path', 'click', () => makePath(1));
  on('get-rule', 'click', () => makePath(2));
  on('try', 'submit', tryPath);
  on('use-path', 'click', async () => {
    const [field, path] = [byId('path-field').value, byId('path').value.trim()];
    if (!field || !path) throw new Error('Give a path, and choose a field.');
    await bench.edit((draft) => {
      draft.paths[field] = path;
    });
    bench.highlight([]);
  });
  bench.onChange(() =>
    setOptions(
      byId('path-field'),
      bench.preview.fields.map(({ path }) => [path, path]),
    ),
  );
}
