/** What a page tells of the person who uses it. */
export type Report =
  | { kind: 'arrived'; url: string; how: 'history' | 'unreferred' | 'other' }
  | { kind: 'filled'; url: string; label: string; value: string; secret: boolean }
  | { kind: 'clicked'; url: string; label: string; leads: boolean; href?: string }
  | { kind: 'entered'; url: string; posts: boolean }
  | { kind: 'shown'; url: string; html: string };

/** Runs in every page, and is sent there as text, so it may use nothing outside itself. */
export function listen(binding: string): void {
  const FIELD = 'input:not([type=submit], [type=button], [type=image], [type=reset], [type=file]), select, textarea';
  const PRESSABLE = 'a[href], button, input, summary, [role=button], [role=link], [role=tab], [onclick]';
  /** In milliseconds, and in characters. */
  const [SHOW_AFTER, LONGEST_LABEL] = [100, 80];
  const tell = (report: Report) => void Reflect.get(window, binding)(report).catch(() => {});
  const tidy = (text?: string | null) => text?.replace(/\s+/g, ' ').trim() ?? '';
  const attributes = (element: Element, ...names: string[]) => names.map((name) => tidy(element.getAttribute(name)));
  const oncePasswords = new WeakSet<Node>();
  let toggledAt = Number.NEGATIVE_INFINITY;
  let showing: ReturnType<typeof setTimeout> | undefined;

  function namesOf(element: Element): string[] {
    if (!element.matches(FIELD)) {
      const printed = tidy(element instanceof HTMLInputElement ? element.value : element.textContent);
      const pictured = tidy(element.querySelector('img')?.alt);
      return [printed, pictured, ...attributes(element, 'aria-label', 'alt', 'title', 'name', 'id')].filter(Boolean);
    }
    const label = (element as HTMLInputElement).labels?.[0]?.cloneNode(true) as Element | undefined;
    for (const inner of label?.querySelectorAll('select, textarea') ?? []) inner.remove();
    const names = [tidy(label?.textContent), ...attributes(element, 'aria-label', 'placeholder', 'name', 'id')];
    return names.filter(Boolean);
  }

  /** The first of its names that nothing else of its kind has. */
  function ownName(element: Element, kind: string): string | undefined {
    const isRival = (other: Element) =>
      other !== element && !(other.hasAttribute('href') && other.getAttribute('href') === element.getAttribute('href'));
    const taken = new Set([...document.querySelectorAll(kind)].filter(isRival).flatMap(namesOf));
    return namesOf(element).find((name) => !taken.has(name) && name.length <= LONGEST_LABEL);
  }

  const isSecret = (field: HTMLInputElement) =>
    field.type === 'password' ||
    oncePasswords.has(field) ||
    (field.type === 'text' && /passw(or)?d|passphrase|\bpwd\b/i.test(`${field.autocomplete} ${namesOf(field)}`));

  function onInput(event: Event) {
    const [field] = event.composedPath() as HTMLInputElement[];
    if (!field?.matches?.(FIELD) || field.type === 'hidden') return;
    const label = (field.type === 'radio' && field.name) || (ownName(field, FIELD) ?? namesOf(field)[0] ?? '');
    const value = field.type === 'checkbox' ? String(field.checked) : field.value;
    const report = { kind: 'filled', url: location.href, label, value, secret: isSecret(field) } as const;
    if (field.type === 'checkbox') unlessToggle(report);
    else tell(report);
  }

  function onClick(event: MouseEvent) {
    const [target] = event.composedPath();
    if (!event.isTrusted || event.button > 1 || !(target instanceof Element)) return;
    if (target.closest(`${FIELD}, label`) && !target.closest('a[href], button')) return;
    const control = target.closest(PRESSABLE) ?? (getComputedStyle(target).cursor === 'pointer' ? target : null);
    if (!control) return;
    const { form, type } = control as HTMLButtonElement;
    const submits = Boolean(form) && ['submit', 'image'].includes(type);
    const isLink =
      control instanceof HTMLAnchorElement && !/^(#|javascript:)/i.test(control.getAttribute('href') ?? '#');
    const own = ownName(control, PRESSABLE);
    const label = (submits ? undefined : own) ?? namesOf(control)[0] ?? '';
    const href = isLink && !own ? control.href : undefined;
    const report = { kind: 'clicked', url: location.href, label, leads: submits || isLink, href } as const;
    if (report.leads || !document.querySelector('input')) tell(report);
    else unlessToggle(report);
  }

  /** A control that shows or hides a password is no part of the way in. Its script has run by the next task. */
  function unlessToggle(report: Report) {
    const at = performance.now();
    const done = new AbortController();
    const decide = () => {
      if (!done.signal.aborted && toggledAt < at) tell(report);
      done.abort();
    };
    setTimeout(decide);
    for (const next of ['beforeunload', 'pointerdown', 'keydown', 'beforeinput'])
      addEventListener(next, decide, { capture: true, signal: done.signal });
  }

  function onSubmit({ submitter, target, isTrusted }: SubmitEvent) {
    const posts = /post/i.test((target as Element).getAttribute('method') ?? '');
    if (isTrusted && !submitter) tell({ kind: 'entered', url: location.href, posts });
  }

  function show() {
    showing = undefined;
    if (window === top) tell({ kind: 'shown', url: location.href, html: document.documentElement.outerHTML });
  }

  new MutationObserver((changes) => {
    for (const { target, attributeName, oldValue } of changes) {
      if (attributeName !== 'type' || ![oldValue, (target as HTMLInputElement).type].includes('password')) continue;
      oncePasswords.add(target);
      toggledAt = performance.now();
    }
    if (showing === undefined) showing = setTimeout(show, SHOW_AFTER);
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
  addEventListener('input', onInput, true);
  addEventListener('click', onClick, true);
  addEventListener('auxclick', onClick, true);
  addEventListener('submit', onSubmit, true);
  addEventListener('DOMContentLoaded', show);
  if (window !== top) return;

  const arrive = (how: 'history' | 'unreferred' | 'other') => tell({ kind: 'arrived', url: location.href, how });
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (entry?.type === 'back_forward') arrive('history');
  else arrive(document.referrer || entry?.type === 'reload' ? 'other' : 'unreferred');
  Reflect.get(window, 'navigation')?.addEventListener('currententrychange', (event: Event) => {
    if (Reflect.get(event, 'navigationType') === 'traverse') arrive('history');
  });
}
