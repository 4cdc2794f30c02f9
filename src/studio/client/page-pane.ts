import type { Calls, OpenPage, Pin } from '../protocol.js';
import { call } from './api.js';
import { attempt, byId, make, on, percent } from './dom.js';
import { colourOf } from './field-list.js';
import { type Mark, PageFrame } from './page-frame.js';
import { meantByClick, nextMatch, suggestName, valueIn } from './pins.js';
import type { Workbench } from './workbench.js';

const SELECTED = '#1c2430';
const HIGHLIGHTED = '#d99a00';

/** The left half: opening pages, and pointing at them by mouse or keyboard. */
export function startPagePane(bench: Workbench): void {
  const boxes = () => bench.page?.boxes ?? [];
  const frame: PageFrame = new PageFrame(byId<HTMLIFrameElement>('frame'), {
    onClick: (run, isLink) => select(meantByClick(run, isLink, bench.selection, boxes())),
    onSelect: (pin) => select(pin),
    onKey(event) {
      const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
      if (event.key === 'Enter') byId('field-name').focus();
      else if (step) move(step);
      if (step || event.key === 'Enter') event.preventDefault();
    },
  });

  function select(pin: Pin): void {
    const taken = bench.preview.fields.map(({ path }) => path);
    byId('field-name').value = suggestName(pin, boxes(), frame.isHeading(pin), taken);
    frame.reveal(pin);
    bench.select(pin);
  }

  function move(step: number): void {
    let box = (bench.selection?.box ?? -1) + step;
    while (boxes()[box] !== undefined && !frame.isVisible(box)) box += step;
    if (boxes()[box] !== undefined) select(valueIn(box, boxes()));
  }

  async function turnTo(page: OpenPage): Promise<void> {
    byId('welcome').hidden = true;
    byId('page-tools').hidden = false;
    await frame.show(page);
    frame.setPlain(byId('plain').checked);
    await bench.turnTo(page);
  }

  async function open(source: Parameters<Calls['open']>[0]): Promise<void> {
    const page = await call('open', source);
    bench.draft.site ||= page.site;
    bench.draft.url ||= page.url ?? '';
    await turnTo(page);
  }

  on('open', 'submit', () => {
    const address = byId('address').value.trim();
    return open({ url: /^[a-z]+:\/\//i.test(address) ? address : `https://${address}` });
  });
  on('file', 'change', async () => {
    const file = byId('file').files?.[0];
    if (file) await open({ name: file.name, base64: await base64Of(file) });
    byId('file').value = '';
  });
  on('plain', 'change', () => frame.setPlain(byId('plain').checked));
  byId('find').addEventListener('keydown', ({ key }) => {
    const sought = byId('find').value;
    if (key !== 'Enter' || sought.trim() === '') return;
    void attempt(() => {
      const pin = nextMatch(sought, bench.selection, boxes());
      if (!pin) throw new Error(`"${sought}" is not on this page.`);
      select(pin);
    });
  });

  const tabs = new Map<OpenPage, HTMLButtonElement>();
  bench.onChange(() => {
    frame.mark(marksOf(bench));
    for (const page of bench.pages) {
      const onclick = () => attempt(() => turnTo(page));
      const tab =
        tabs.get(page) ?? byId('pages').appendChild(make('button', { onclick, title: page.url ?? '' }, page.name));
      tabs.set(page, Object.assign(tab, { ariaPressed: String(page === bench.page) }));
    }
  });
}

function marksOf({ preview, highlights, selections }: Workbench): Mark[] {
  const found = preview.fields.flatMap((field, index) =>
    field.found.map(({ pins, label, confidence }, item) => {
      const caption = [field.path, label && `“${label}”`, percent(confidence)].filter(Boolean).join(' · ');
      return { pins, colour: colourOf(index), caption: item === 0 ? caption : undefined };
    }),
  );
  return [...found, { pins: highlights, colour: HIGHLIGHTED }, { pins: selections.slice(0, 1), colour: SELECTED }];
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
