import { CallError, call } from './api.js';
import { byId, make, on, setOptions } from './dom.js';
import type { Workbench } from './workbench.js';

/** A file's first line is for editors, and says nothing to a reader. */
const EDITOR_HINT = /^# yaml-language-server.*\n/;

/** The choice of type, the YAML as it stands, and saving it. */
export async function startTemplatePane(bench: Workbench): Promise<void> {
  async function listTypes(): Promise<void> {
    const { types, valueTypes } = await call('catalog', {});
    const named = (names: string[]) => names.map((name): [string, string] => [name, name]);
    setOptions(byId('type'), [['', 'A new type'], ...named(types)]);
    setOptions(byId('field-type'), [['', 'Guess'], ...named(valueTypes)]);
  }

  async function save(replace: boolean): Promise<void> {
    try {
      const { written, query } = await call('save', { draft: bench.draft, replace });
      const link = make(
        'a',
        { href: `/graphql?query=${encodeURIComponent(query)}`, target: '_blank' },
        'Query it in GraphiQL',
      );
      byId('saved').replaceChildren(make('span', { className: 'good' }, `Saved ${written.join(', ')}. `), link);
      await listTypes();
    } catch (error) {
      if (!(error instanceof CallError && error.code === 'FILE_EXISTS')) throw error;
      if (confirm(`${error.message} Replace it?`)) await save(true);
    }
  }

  on('type', 'change', () => {
    byId('type-name').hidden = byId('type').value !== '';
    const type = byId('type').value || byId('type-name').value;
    return bench.edit((draft) => Object.assign(draft, { type, added: [], lessons: {}, paths: {} }));
  });
  on('type-name', 'change', () => bench.edit((draft) => Object.assign(draft, { type: byId('type-name').value })));
  on('many', 'change', () => bench.edit((draft) => Object.assign(draft, { list: byId('many').checked })));
  for (const key of ['site', 'url'])
    on(key, 'change', () => bench.edit((draft) => Object.assign(draft, { [key]: byId(key).value.trim() })));
  on('save', 'submit', () => save(false));

  bench.onChange(() => {
    const { draft, preview } = bench;
    byId('many').checked = draft.list;
    for (const key of ['site', 'url'] as const) if (document.activeElement !== byId(key)) byId(key).value = draft[key];
    byId('files').replaceChildren(
      ...preview.files.flatMap(({ name, text }) => [
        make('small', {}, name),
        make('pre', { tabIndex: 0, ariaLabel: name }, text.replace(EDITOR_HINT, '')),
      ]),
    );
  });
  await listTypes();
}
