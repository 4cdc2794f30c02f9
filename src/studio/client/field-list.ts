import type { FieldPreview } from '../protocol.js';
import { attempt, byId, make, on, percent } from './dom.js';
import { isSame, textOf } from './pins.js';
import type { Workbench } from './workbench.js';

/** Each is dark enough to carry white text. */
const COLOURS = ['#2456d6', '#14713d', '#b3261e', '#7b3fbf', '#935800', '#0b6e80', '#b0307a', '#4d5a12'];

export const colourOf = (index: number): string => COLOURS[index % COLOURS.length] as string;

/** The selection, and the fields that it can be given to. */
export function startFieldList(bench: Workbench): void {
  on('add', 'submit', () => {
    const [name, is] = [byId('field-name').value, byId('field-type').value || undefined];
    const { selection } = bench;
    if (!selection) throw new Error('Select the value on the page first.');
    if (bench.preview.fields.some(({ path }) => path === name)) throw new Error(`There is a field "${name}" already.`);
    const list = byId('field-list').checked;
    byId<HTMLFormElement>('add').reset();
    return bench.edit((draft, lesson) => {
      draft.added.push({ name, is, list });
      lesson[name] = [selection];
    });
  });

  bench.onChange(() => {
    const { selection, page, preview } = bench;
    const textContent = selection && page ? textOf(selection, page.boxes) : 'Click or select a value on the page.';
    Object.assign(byId('selected'), { textContent, className: selection ? '' : 'soft' });
    const focused = document.activeElement?.closest('#fields button')?.ariaLabel;
    byId('fields').replaceChildren(...preview.fields.map((field, index) => rowOf(field, index, bench)));
    [...byId('fields').querySelectorAll('button')].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
    byId('warnings').replaceChildren(...preview.warnings.map((text) => make('li', { className: 'warn' }, text)));
  });
}

function rowOf(field: FieldPreview, index: number, bench: Workbench): HTMLLIElement {
  const { path, found } = field;
  const [first] = found;
  const taught = bench.lessonOf(path) !== undefined || path in bench.draft.paths;
  const about = [field.is, first?.label && `“${first.label}”`, first && percent(first.confidence), taught && 'taught'];
  const value = first ? found.map(({ text }) => text).join(' | ') : (field.reason ?? 'absent').toLowerCase();
  const row = make(
    'li',
    {},
    make('p', {}, make('b', {}, path), ' ', make('small', {}, about.filter(Boolean).join(' · '))),
    make('p', { className: first ? '' : 'soft', title: value }, value),
    make('div', { className: 'bar' }, ...actionsOf(field, taught, bench)),
  );
  if (first) row.style.setProperty('--colour', colourOf(index));
  return row;
}

function actionsOf({ path, many, found }: FieldPreview, taught: boolean, bench: Workbench) {
  const { selection } = bench;
  const added = bench.draft.added.some(({ name }) => name === path);
  const action = (text: string, ariaLabel: string, change: Parameters<Workbench['edit']>[0]) =>
    make('button', { ariaLabel, title: ariaLabel, onclick: () => attempt(() => bench.edit(change)) }, text);

  const use = action(many ? 'Add' : 'Use', `Use the selection for ${path}`, (draft, lesson) => {
    if (!selection) return;
    const others = many ? (lesson[path] ?? []).filter((pin) => !isSame(pin, selection)) : [];
    lesson[path] = [...others, selection].sort((a, b) => a.box - b.box || a.start - b.start);
    delete draft.paths[path];
  });
  const absent = action('Not here', `This page has no ${path}`, (_draft, lesson) => {
    lesson[path] = [];
  });
  const forget = action(added ? 'Remove' : 'Reset', `${added ? 'Remove' : 'Reset'} ${path}`, (draft) => {
    for (const lesson of Object.values(draft.lessons)) delete lesson[path];
    delete draft.paths[path];
    draft.added = draft.added.filter(({ name }) => name !== path);
  });
  return [
    Object.assign(use, { disabled: !selection }),
    found.length > 0 && !taught && absent,
    (taught || added) && forget,
  ];
}
