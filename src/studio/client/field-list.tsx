// The selection, and the fields that it can be given to.
import type { Draft, ExampleValue, FieldPreview } from '../protocol.js';
import { changeField, lessonOf, removeField, resetField, teach } from './draft.js';
import { reveal } from './page-pane.js';
import { colourOf, counted, Lines, type Props, roundedPercent, submits } from './parts.js';
import { textOfExample } from './pins.js';
import { h } from './preact.js';
import type { StudioSession } from './session.js';

/** So many of a list's values are named beside its field. */
const VALUES_SHOWN = 20;

function checkFieldName(name: string, { preview, draft }: StudioSession): string {
  const names = [
    ...draft.fields.map((field) => field.name),
    ...(preview?.fields ?? []).map(({ path }) => path.split('.')[0]),
  ];
  if (names.includes(name))
    throw new Error(`There is a field "${name}" already. To give it this value, press its "Use" or "Add".`);
  if (/^[A-Za-z]\w*$/.test(name)) return name;
  throw new Error(`"${name}" cannot name a field: use a letter, then letters, digits or "_", as in "fullHeight".`);
}

const ValueTypes = ({ session, first, label }: Props & { first: string; label: string }) => (
  <select name="is" aria-label={label}>
    <option value="">{first}</option>
    {session.catalog.valueTypes.map((name) => (
      <option key={name}>{name}</option>
    ))}
  </select>
);

export function SelectionPane({ session }: Props) {
  const {
    selections: [selection],
    page,
    form,
  } = session;
  const add = submits(session, (text, element) => {
    if (!selection) throw new Error('Select the value on the page first.');
    const name = checkFieldName(text('name'), session);
    session.edit((draft) => {
      draft.fields.push({ name, is: text('is') || undefined, list: text('list') !== '' });
      teach(draft, session.pageId, { path: name, many: false }, [selection]);
    });
    element.reset();
    session.set({}, { name: '', isSuggested: true });
    // The keyboard goes on where it was.
    if (document.activeElement?.id === 'field-name') document.getElementById('frame')?.focus();
  });
  // Typing replaces a name that was only suggested.
  const selectSuggestion = (event: Event) => form.isSuggested && (event.currentTarget as HTMLInputElement).select();
  return (
    <section id="selection" aria-label="Selection">
      <p id="selected" aria-live="polite" class={selection ? '' : 'soft'}>
        {selection && page ? textOfExample(selection, page.boxes) : 'Click or select a value on the page.'}
      </p>
      <form class="bar" onSubmit={add}>
        <input
          id="field-name"
          name="name"
          type="text"
          aria-label="Name of the new field"
          placeholder="fieldName"
          autocomplete="off"
          required
          value={form.name}
          onFocus={selectSuggestion}
          onClick={selectSuggestion}
          onInput={(event) => session.set({}, { name: event.currentTarget.value, isSuggested: false })}
        />
        <ValueTypes session={session} first="Guess" label="Value type" />
        <label>
          <input name="list" type="checkbox" /> List
        </label>
        <button type="submit" class="primary">
          Add field
        </button>
      </form>
    </section>
  );
}

export function FieldList({ session }: Props) {
  const { preview, failure, isReading } = session;
  return (
    <section aria-label="Fields" aria-busy={isReading}>
      <h2>Fields</h2>
      <ul id="fields">
        {preview?.fields.map((field, index) => (
          <Row key={field.path} session={session} field={field} index={index} />
        ))}
      </ul>
      <Lines id="notes" lines={preview?.notes ?? []} kind="warn" />
      {failure && (
        <p class="bad">
          {failure}{' '}
          <button type="button" onClick={() => session.read()}>
            Try again
          </button>
        </p>
      )}
    </section>
  );
}

function Row({ session, field, index }: Props & { field: FieldPreview; index: number }) {
  const {
    draft,
    pageId,
    selections: [selection],
    preview,
    form,
  } = session;
  const { path, found, rivals, many } = field;
  const [first] = found;
  const page = draft.pages.find(({ id }) => id === pageId);
  const here = page && lessonOf(page, path);
  const isTaught = Object.hasOwn(draft.paths, path) || draft.pages.some((one) => lessonOf(one, path));
  const isOwn = !path.includes('.');
  const { columns = [], rows = [], count = 0 } = preview?.records ?? {};
  const column = columns.indexOf(path);
  const filled =
    draft.list && column >= 0
      ? `${rows.filter((row) => row[column] !== null).length} of ${rows.length}`
      : many && counted(found.length, 'value');
  const source = field.problem
    ? 'not learned'
    : field.isAbsent
      ? 'not on this site'
      : here?.length === 0
        ? 'not on this page'
        : isTaught
          ? 'taught'
          : field.isSaved && 'saved';
  const about = [
    field.list ? `list of ${field.is}` : field.is,
    first && !field.list && filled,
    first && !draft.list && roundedPercent(first.confidence),
    source,
  ];
  const printed = first
    ? found
        .slice(0, VALUES_SHOWN)
        .map(({ text }) => text)
        .join(' | ')
    : (field.reason ?? 'absent').toLowerCase();
  const value = !many && count > 0 ? rows[0]?.[column] : undefined;
  const action = (text: string, label: string, change: (draft: Draft) => void, disabled = false) => (
    <button type="button" aria-label={label} title={label} disabled={disabled} onClick={() => session.edit(change)}>
      {text}
    </button>
  );
  const use = (shown: ExampleValue[]) => (changed: Draft) => teach(changed, pageId, field, shown);
  return (
    <li style={{ '--colour': first || rivals.length > 0 ? colourOf(index) : undefined }}>
      <p>
        <b>{path}</b> <small>{about.filter(Boolean).join(' · ')}</small>
      </p>
      <div class="bar">
        <button
          type="button"
          class={first ? 'value' : 'value soft'}
          title={first ? `Show it on the page: ${printed}` : ''}
          disabled={!first?.pins[0]}
          onClick={() => reveal(first?.pins[0])}
        >
          <span>{printed}</span>
          {first && value && value !== printed && <small> → {value}</small>}
        </button>
        {action(many ? 'Add' : 'Use', `Use the selection for ${path}`, use(selection ? [selection] : []), !selection)}
        {(first || rivals.length > 0) && here?.length !== 0 && action('Not here', `This page has no ${path}`, use([]))}
        {(isTaught || field.isSaved) && action('Reset', `Reset ${path}`, (changed) => resetField(changed, path))}
        {isOwn && (
          <button
            type="button"
            aria-label={`Edit ${path}`}
            aria-expanded={form.editing === path}
            onClick={() => session.set({}, { editing: form.editing === path ? '' : path })}
          >
            Edit
          </button>
        )}
        {isOwn && action('×', `Remove ${path}`, (changed) => removeField(changed, path))}
      </div>
      {rivals.length > 0 && !here && (
        <div class="rivals">
          <small>{first ? 'Or is it' : 'Is it'}</small>
          {rivals.map(({ text, confidence, pins }) => (
            <button
              key={text}
              type="button"
              aria-label={`Use "${text}" for ${path}`}
              onFocus={() => reveal(pins[0])}
              onMouseEnter={() => reveal(pins[0])}
              onClick={() =>
                session.edit(use(pins.length === 0 ? [text] : field.list ? pins.slice(0, 2) : joined(pins)))
              }
            >
              {text} <small>{roundedPercent(confidence)}</small>
            </button>
          ))}
        </div>
      )}
      {field.problem && <p class="bad">{field.problem}</p>}
      {form.editing === path && <Editor session={session} field={field} />}
    </li>
  );
}

/** One value that runs over several lines is one selection. */
function joined(pins: FieldPreview['rivals'][number]['pins']): ExampleValue[] {
  const [first, last] = [pins[0], pins.at(-1)];
  return first && last ? [{ ...first, end: last.end, endBox: last.box }] : [];
}

function Editor({ session, field: { path, is, list } }: Props & { field: FieldPreview }) {
  const apply = submits(session, (text) => {
    const name = text('name') === path ? path : checkFieldName(text('name'), session);
    session.edit((draft) =>
      changeField(draft, path, { name, list: text('list') !== '', ...(text('is') && { is: text('is') }) }),
    );
    session.set({}, { editing: '' });
  });
  return (
    <form class="bar" onSubmit={apply}>
      <input name="name" type="text" aria-label={`Name of ${path}`} defaultValue={path} required />
      <ValueTypes session={session} first={`Keep ${is}`} label={`Value type of ${path}`} />
      <label>
        <input name="list" type="checkbox" aria-label={`${path} is a list`} defaultChecked={list} /> List
      </label>
      <button type="submit">Apply</button>
    </form>
  );
}
