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
