import { call } from './api.js';
import { followJob, refreshCatalog } from './commands.js';
import { DraftBar, SavePane } from './draft-pane.js';
import { FieldList, SelectionPane } from './field-list.js';
import { JobPane } from './job-pane.js';
import { PagePane, undoByKey } from './page-pane.js';
import type { Props } from './parts.js';
import { PathTools } from './path-tools.js';
import { Fragment, h, render } from './preact.js';
import { type Dialog, StudioSession } from './session.js';
import { openStorage } from './storage.js';

const byId = (id: string) => document.getElementById(id) as HTMLElement;

function showView(): void {
  const view = location.hash === '#health' ? 'health' : 'teach';
  for (const name of ['teach', 'health']) byId(`${name}-view`).hidden = name !== view;
  for (const link of document.querySelectorAll('header nav a'))
    link.ariaCurrent = link.getAttribute('href') === `#${view}` ? 'page' : null;
}

const Teach = ({ session }: Props) => (
  <>
    <PagePane session={session} />
    <aside aria-label="The draft">
      <div id="top">
        <DraftBar session={session} />
        <SelectionPane session={session} />
      </div>
      <FieldList session={session} />
      <PathTools session={session} />
      <JobPane session={session} />
      <SavePane session={session} />
    </aside>
    {session.dialog && <Question {...session.dialog} />}
  </>
);

const Question = ({ lines, choices, answer }: Dialog) => (
  <dialog
    aria-label="A question"
    onCancel={() => answer()}
    ref={(element) => void (element && queueMicrotask(() => element.isConnected && element.showModal()))}
  >
    {lines.map((line) => (
      <p key={line}>{line}</p>
    ))}
    <div class="bar">
      <button type="button" onClick={() => answer()}>
        Cancel
      </button>
      {choices.map((choice, at) => (
        <button key={choice} type="button" class={at === 0 ? 'primary' : ''} onClick={() => answer(choice)}>
          {choice}
        </button>
      ))}
    </div>
  </dialog>
);

function say(text: string, kind: string): void {
  const status = byId('status');
  if (status.textContent !== text) Object.assign(status, { textContent: text, className: kind });
}

async function start(): Promise<void> {
  const catalog = await call('catalog', {});
  // Where the browser keeps nothing, it asks before a reload.
  const storage = await openStorage(catalog.dir).catch(() => undefined);
  const session: StudioSession = new StudioSession(catalog, storage, () => {
    render(<Teach session={session} />, byId('teach-view'));
    const isBusy = (session.running > 0 || session.isReading) && !session.dialog;
    say(session.error ?? (isBusy ? 'Working…' : ''), session.error ? 'bad' : 'soft');
  });
  await session.restore();
  addEventListener('keydown', (event) => byId('teach-view').hidden || undoByKey(session, event));
  addEventListener('beforeunload', (event) => session.isAtRisk && event.preventDefault());
  // The files may have been edited in another window.
  document.addEventListener(
    'visibilitychange',
    () =>
      document.hidden ||
      refreshCatalog(session).then(
        () => session.read(),
        () => {},
      ),
  );
  void followJob(session);
}

addEventListener('hashchange', showView);
showView();
await start().catch((error) => say(error.message, 'bad'));
