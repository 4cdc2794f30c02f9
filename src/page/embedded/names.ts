/** `https://schema.org/Book` and `schema:Book` both give `Book`. */
export function bareName(name: string): string {
  const trimmed = name.trim().replace(/\/$/, '');
  return trimmed.slice(Math.max(trimmed.lastIndexOf('/'), trimmed.lastIndexOf('#'), trimmed.lastIndexOf(':')) + 1);
}

/** Assigning to this name would change an object's prototype. */
export const isSafeName = (name: string): boolean => name !== '__proto__';
