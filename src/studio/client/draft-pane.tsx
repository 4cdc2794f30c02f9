// The draft as a whole: where it starts, its type, its url, and saving it.
import type { Saved } from '../protocol.js';
import { chooseType, openTemplate, reapplyToSaved, save, startAfresh } from './commands.js';
import { siteOfDraft } from './draft.js';
import { FileText, Lines, type Props, Records, scrolledTo, submits } from './parts.js';
import { Fragment, h } from './preact.js';

export function DraftBar({ session }: Props) {
  const { draft, catalog, disk, isChanged } = session;
  const { savedType, savedTemplate } = draft;
  const hasFiles = savedTemplate !== undefined || disk.saved !== undefined;
  const site = siteOfDraft(draft);
  const hasTwin =
    !hasFiles && savedType && catalog.templates.some((one) => one.type === savedType.name && one.site === site);
  const open = (index: string) => {
    const chosen = catalog.templates[Number.parseInt(index, 10)];
    return chosen && session.attempt(() => openTemplate(session, chosen.type, chosen.site));
  };
  return (
    <section id="draft">
      <div class="bar">
        <button type="button" disabled={!session.canMove(-1)} title="Ctrl+Z" onClick={() => session.move(-1)}>
          Undo
        </button>
        <button type="button" disabled={!session.canMove(1)} title="Ctrl+Shift+Z" onClick={() => session.move(1)}>
          Redo
        </button>
        <button type="button" onClick={() => session.attempt(() => startAfresh(session))}>
          New
        </button>
        <select
          aria-label="Open a saved template"
          value=""
          disabled={catalog.templates.length === 0}
          onChange={(event) => open(event.currentTarget.value)}
        >
          <option value="">Open saved…</option>
          {catalog.templates.map((one, at) => (
            <option key={`${one.type} ${one.site}`} value={at}>
              {one.type} / {one.site}
            </option>
          ))}
        </select>
        <small id="state" class={isChanged ? 'warn' : ''}>
          {isChanged ? 'Not saved' : hasFiles && 'Saved'}
        </small>
      </div>
      <div class="bar">
        <select
          id="type"
          aria-label="Type"
          value={savedType?.name ?? ''}
          onChange={({ currentTarget: { value } }) => session.attempt(() => chooseType(session, value))}
        >
          <option value="">A new type</option>
          {[...new Set([...catalog.types.map(({ name }) => name), ...(savedType ? [savedType.name] : [])])].map(
            (name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ),
          )}
        </select>
        {savedType?.hash !== null && (
          <input
            type="text"
            aria-label="Name of the type"
            placeholder="TypeName"
            value={draft.type}
            onInput={({ currentTarget: { value } }) =>
              session.edit((changed) => Object.assign(changed, { type: value }), 'type')
            }
          />
        )}
        <label>
          <input
            type="checkbox"
            checked={draft.list}
            onChange={() => session.edit((changed) => Object.assign(changed, { list: !draft.list }))}
          />{' '}
          Many on a page
        </label>
      </div>
      {hasTwin && (
        <p class="warn">
          {savedType.name} has a saved template for {site}.{' '}
          <button type="button" onClick={() => session.attempt(() => reapplyToSaved(session))}>
            Go on from it
          </button>
        </p>
      )}
    </section>
  );
}

export function SavePane({ session }: Props) {
  const { draft, preview, disk, form, isChanged, isReading } = session;
  const { args = [], problems = [], old = [], missingQuery } = preview ?? {};
  const typed = (key: 'site' | 'url') => (event: Event) =>
    session.edit((changed) => Object.assign(changed, { [key]: (event.currentTarget as HTMLInputElement).value }), key);
  const setArgument = (name: string, value: string) =>
    session.edit(({ pages: [first] }) => first && Object.assign(first.args, { [name]: value }), `args.${name}`);
  const url = draft.url ?? preview?.url ?? '';
  return (
    <section aria-label="Template">
      <h2>Template</h2>
      <form id="save" onSubmit={submits(session, () => save(session))}>
        <label for="url">Url</label>
        <input
          id="url"
          type="text"
          class="code"
          spellcheck={false}
          placeholder="https://shop.example/item/{{ id }}"
          value={url}
          onInput={typed('url')}
        />
        {args.map(({ name, value }) => (
          <Fragment key={name}>
            <label for={`argument-${name}`}>Example {name}</label>
            <input
              id={`argument-${name}`}
              type="text"
              placeholder={`The ${name} of the first page`}
              value={draft.pages[0] && Object.hasOwn(draft.pages[0].args, name) ? draft.pages[0].args[name] : value}
              onInput={(event) => setArgument(name, event.currentTarget.value)}
            />
          </Fragment>
        ))}
        <label for="site">Site</label>
        <div class="bar">
          <input id="site" type="text" value={siteOfDraft(draft)} onInput={typed('site')} />
          <button type="submit" class="primary">
            Save
          </button>
        </div>
      </form>
      <div aria-busy={isReading}>
        {preview && !url && draft.pages.length > 0 && (
          <p class="soft">
            {missingQuery
              ? `This page's address fits no query of ${draft.type}.`
              : 'What is the real address of this page?'}{' '}
            Give its url, with {'{{ id }}'} for the part that changes. Without one, the template answers no query.
          </p>
        )}
        <Lines id="problems" lines={problems} kind={isChanged ? 'bad' : 'soft'} />
        {missingQuery && (
          <button type="button" onClick={() => session.edit((changed) => Object.assign(changed, { addsQuery: true }))}>
            Add the query {missingQuery}
          </button>
        )}
        {old.length > 0 && (
          <label class="old">
            <input
              type="checkbox"
              checked={form.removesOld}
              onChange={() => {
                session.set({}, { removesOld: !form.removesOld });
                session.read();
              }}
            />{' '}
            On saving, remove what the draft no longer has: {old.join(', ')}
          </label>
        )}
      </div>
      <div id="saved" aria-live="polite">
        {disk.saved && !isChanged && <Outcome saved={disk.saved} />}
      </div>
      <div id="files" aria-busy={isReading}>
        {preview?.files.map((file) => (
          <FileText key={file.name} {...file} />
        ))}
      </div>
    </section>
  );
}

function Outcome({ saved: { files, removed, records, query, advice } }: { saved: Saved }) {
  return (
    <div ref={scrolledTo}>
      <p class="good">
        {files.length > 0 ? `Saved ${files.join(', ')}.` : 'The saved files say all of this already.'}
        {removed.length > 0 && ` Removed ${removed.join(', ')}.`}
      </p>
      {query ? (
        <p>
          <a href={`/graphql?query=${encodeURIComponent(query)}`} target="_blank" rel="noopener">
            Query it in GraphiQL
          </a>
        </p>
      ) : (
        <p class="warn">{advice}</p>
      )}
      {records.count > 0 && <Records table={records} label="The saved example" />}
    </div>
  );
}
