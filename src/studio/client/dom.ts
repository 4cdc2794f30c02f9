/** One of the page's own elements. */
export const byId = <T extends HTMLElement = HTMLInputElement>(id: string): T => document.getElementById(id) as T;

type Child = Node | string | false | null | undefined;

/** Makes an element. Text is always set as text, since it comes from foreign pages. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => typeof child === 'string' || child instanceof Node));
  return element;
}

/** Replaces a list's options, keeping the choice if it is still there. */
export function setOptions(select: HTMLSelectElement, options: [value: string, text: string][]): void {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}

export const percent = (share: number | null): string => (share === null ? '–' : `${Math.round(share * 100)}%`);

/** Runs what the user asked for, and shows that it is running, or why it failed. */
export async function attempt(work: () => unknown): Promise<void> {
  const say = (textContent: string, className: string) => Object.assign(byId('status'), { textContent, className });
  say('Working…', 'soft');
  try {
    await work();
    if (byId('status').className === 'soft') say('', '');
  } catch (error) {
    say(error instanceof Error ? error.message : String(error), 'bad');
  }
}

export function on(id: string, event: 'click' | 'change' | 'submit', work: () => unknown): void {
  byId(id).addEventListener(event, (happened) => {
    if (event === 'submit') happened.preventDefault();
    void attempt(work);
  });
}
