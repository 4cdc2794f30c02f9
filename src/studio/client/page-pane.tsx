// The left half: opening pages, and pointing at them by mouse or keyboard.
import type { OpenPage, Pin, Preview } from '../protocol.js';
import { closePage, openPage } from './commands.js';
import { makeFirst, setPath } from './draft.js';
import { type Highlight, PageFrame } from './page-frame.js';
import { colourOf, type Props, Records, roundedPercent, submits, typedAddress } from './parts.js';
import { meantByClick, nextMatch, pinOfValue, suggestName } from './pins.js';
import { Component, Fragment, h } from './preact.js';
import type { StudioSession } from './session.js';

const SELECTED = '#1c2430';
const HIGHLIGHTED = '#d99a00';

let frame: PageFrame | undefined;

export const reveal = (pin: Pin | undefined): void => pin && frame?.reveal(pin);

function select(session: StudioSession, pin: Pin): void {
  const taken = session.preview?.fields.map(({ path }) => path) ?? [];
  const name = suggestName(pin, session.page?.boxes ?? [], frame?.labelOf(pin), taken);
  reveal(pin);
  // A narrower look at the same line is still one selection.
  const selections = [pin, ...session.selections.filter(({ box }) => box !== pin.box)].slice(0, 2);
  const { isSuggested, name: typed } = session.form;
  session.set({ selections }, isSuggested || !typed ? { name, isSuggested: true } : {});
}

export function PagePane({ session }: Props) {
  const { page, preview, draft, form } = session;
  const openFile = (input: HTMLInputElement) =>
    session.attempt(async () => {
      const files = [...(input.files ?? [])];
      input.value = '';
      for (const file of files) await openPage(session, { name: file.name, base64: await base64Of(file) });
    });
  const find = submits(session, (text) => {
    const pin = nextMatch(text('find'), session.selections[0], page?.boxes ?? []);
    if (pin) return select(session, pin);
    session.set({ selections: [] });
    throw new Error(`"${text('find')}" is not on this page.`);
  });
  return (
    <section id="page-side" aria-label="The page">
      <form
        class="bar"
        onSubmit={submits(session, (text) => openPage(session, { url: typedAddress(text('address')) }))}
      >
        <input
          name="address"
          type="text"
          inputMode="url"
          aria-label="Address"
          placeholder="https://… the address of a page"
          required
        />
        <button type="submit" class="primary">
          Open
        </button>
        <label class="button">
          Open a file
          <input id="file" type="file" class="unseen" multiple onChange={(event) => openFile(event.currentTarget)} />
        </label>
      </form>
      {page ? (
        <>
          <Tabs session={session} />
          <form class="bar" onSubmit={find}>
            <input name="find" type="search" aria-label="Find text on the page" placeholder="Find text" required />
            <label>
              <input type="checkbox" checked={form.plain} onChange={() => session.set({}, { plain: !form.plain })} />{' '}
              Plain view
            </label>
            {draft.pages[0]?.id !== page.id && (
              <button
                type="button"
                title="The first page is the query's example, and gives the url and the site's name"
                onClick={() => session.edit((changed) => makeFirst(changed, page.id))}
              >
                Make it the first page
              </button>
            )}
          </form>
          <Frame key={page.id} session={session} page={page} />
          {draft.list && preview && preview.fields.length > 0 && (
            <div id="rows" aria-busy={session.isReading}>
              {preview.missed && <Missed session={session} missed={preview.missed} />}
              <Records table={preview.records} label="This page" />
            </div>
          )}
        </>
      ) : (
        <div id="welcome">
          <h2>Teach it by pointing</h2>
          <ol>
            <li>Open a page, and pick a type or name a new one.</li>
            <li>Click or select a value, to correct a field or add one.</li>
            <li>Open a second page of the site, to try what was learned.</li>
            <li>Save, and query it.</li>
          </ol>
        </div>
      )}
    </section>
  );
}

function Missed({
  session,
  missed: { field, read, count, paths },
}: Props & { missed: NonNullable<Preview['missed']> }) {
  const fields = Object.entries(paths);
  return (
    <p id="missed" class="warn">
      The page has {count} places like the {field} that you pointed at, and only {read} are read.{' '}
      {fields.some(([name, path]) => session.draft.paths[name] !== path) && (
        <button
          type="button"
          onClick={() => session.edit((draft) => fields.map(([name, path]) => setPath(draft, name, path)))}
        >
          Read them all
        </button>
      )}
    </p>
  );
}

function Tabs({ session }: Props) {
  return (
    <nav id="pages" aria-label="Open pages">
      {session.draft.pages.map(({ id }) => {
        const { name = '', url } = session.pageOf(id)?.source ?? {};
        return (
          <span key={id} class="tab">
            <button
              type="button"
              aria-pressed={id === session.pageId}
              title={`${name}\n${url ?? ''}`}
              onClick={() => session.turnTo(id)}
            >
              {name}
            </button>
            <button
              type="button"
              aria-label={`Close ${name}`}
              onClick={() => session.attempt(() => closePage(session, id))}
            >
              ×
            </button>
          </span>
        );
      })}
    </nav>
  );
}

/** One page's frame. It is made anew for each page, so that no click can fall on another. */
class Frame extends Component<Props & { page: OpenPage }> {
  #frame: PageFrame | undefined;
  /** The type whose values were last scrolled to. */
  #revealed: string | undefined;

  override async componentDidMount() {
    const { session, page } = this.props;
    const own = new PageFrame(this.base as HTMLIFrameElement, {
      onClick: (run, isLink) => select(session, meantByClick(run, isLink, session.selections[0], page.boxes)),
      onSelect: (pin) => select(session, pin),
      onKey(event) {
        const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
        if (event.key === 'Enter') document.getElementById('field-name')?.focus();
        else if (step) {
          let box = (session.selections[0]?.box ?? -1) + step;
          while (page.boxes[box] !== undefined && !own.isVisible(box)) box += step;
          if (page.boxes[box] !== undefined) select(session, pinOfValue(box, page.boxes));
        } else return undoByKey(session, event);
        event.preventDefault();
      },
    });
    await own.show(page);
    [frame, this.#frame] = [own, own];
    this.componentDidUpdate();
  }

  override componentDidUpdate() {
    const { preview, form, draft, isReading, selections } = this.props.session;
    this.#frame?.setPlain(form.plain);
    this.#frame?.highlight(highlightsOf(this.props.session));
    const type = draft.savedType?.name ?? '';
    if (!this.#frame || !preview || isReading || this.#revealed === type) return;
    this.#revealed = type;
    if (selections.length === 0) this.#frame.revealMost(preview.fields.flatMap(({ found }) => found[0]?.pins[0] ?? []));
  }

  render() {
    return (
      <iframe
        id="frame"
        title="The page. Arrow keys move the selection; Enter goes to the fields."
        sandbox="allow-same-origin"
      />
    );
  }
}

/** In an input, these keys undo typing. */
export function undoByKey(session: StudioSession, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y') || session.dialog) return;
  if ((event.target as Element).matches('input[type=text], input[type=search], input[type=number]')) return;
  event.preventDefault();
  session.move(key === 'y' || event.shiftKey ? 1 : -1);
}

function highlightsOf({ preview, tried = [], selections }: StudioSession): Highlight[] {
  const found = (preview?.fields ?? []).flatMap(({ path, found, rivals }, index): Highlight[] => [
    ...found.map(({ pins, label, confidence }, item) => {
      const caption = [path, label && `“${label}”`, roundedPercent(confidence)].filter(Boolean).join(' · ');
      return { pins, colour: colourOf(index), captions: item === 0 ? [caption, path] : [] };
    }),
    ...rivals.map(({ pins }) => ({ pins, colour: colourOf(index), captions: [`${path}?`], line: '2px dashed' })),
  ]);
  return [
    ...found,
    { pins: tried.flatMap(({ pins }) => pins), colour: HIGHLIGHTED },
    { pins: selections.slice(0, 1), colour: SELECTED, line: '3px solid' },
  ];
}

/** The bytes go to the server as they are, which finds their encoding as a browser would. */
function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
