// These functions are sent to the browser as text, so each may use nothing outside itself.

interface Activity {
  timers: Set<unknown>;
  changedAt: number;
}

/** Runs before a page's own scripts: shuts off what no request carries, keeps to one tab, and notes activity. */
export function prepareWindow(): void {
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport', 'SharedWorker']) {
    Reflect.deleteProperty(window, name);
  }

  // A window that a click opens takes this one's place. Any other is an advertisement.
  let pressedAt = Number.NEGATIVE_INFINITY;
  window.open = (url) => {
    if (url && performance.now() - pressedAt < 1000) location.assign(url);
    return null;
  };
  const press = ({ target }: Event): void => {
    pressedAt = performance.now();
    if (target instanceof Element) target.closest('[target=_blank]')?.removeAttribute('target');
  };
  for (const type of ['click', 'submit']) addEventListener(type, press, true);

  const activity: Activity = { timers: new Set(), changedAt: performance.now() };
  Reflect.set(window, Symbol.for('semole.activity'), activity);
  new MutationObserver(() => {
    activity.changedAt = performance.now();
  }).observe(document, { subtree: true, childList: true, characterData: true });

  // A page that fills itself in after a pause is waited for. A long timer, or a chain of them, is a clock or a poll.
  const [longestPause, longestChain] = [2500, 3];
  const { setTimeout: start, clearTimeout: cancel } = window;
  let chain = 0;
  Object.assign(window, {
    setTimeout(handler: TimerHandler, delay = 0, ...given: unknown[]) {
      if (typeof handler !== 'function') return start(handler, delay);
      const link = chain + 1;
      const id = start(() => {
        activity.timers.delete(id);
        chain = link;
        try {
          handler.apply(window, given);
        } finally {
          chain = 0;
        }
      }, delay);
      if (delay <= longestPause && link <= longestChain) activity.timers.add(id);
      return id;
    },
    clearTimeout(id: number) {
      activity.timers.delete(id);
      cancel(id);
    },
  });
}

/** Whether the page is still loading or has a timer running, and for how long its content has not changed. */
export function activityOf(): { busy: boolean; quietFor: number } {
  const activity: Activity | undefined = Reflect.get(window, Symbol.for('semole.activity'));
  return {
    busy: document.readyState !== 'complete' || (activity?.timers.size ?? 0) > 0,
    quietFor: performance.now() - (activity?.changedAt ?? 0),
  };
}

/** Whether the page shows a text, whatever its case and spacing, or has an element that it selects. */
export function shows(wanted: string): boolean {
  // biome-ignore lint/performance/useDomNodeTextContent: only text that is on show counts
  const [text = '', words = ''] = [document.body?.innerText ?? '', wanted].map((each) =>
    each.replace(/\s+/g, ' ').trim().toLowerCase(),
  );
  try {
    return text.includes(words) || document.querySelector(wanted) !== null;
  } catch {
    return false;
  }
}
