/** Keys come from pages, so the number remembered is bounded. */
const MOST_KEYS = 500;

/** Remembers what a costly function gave for each key. */
export function memo<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) {
      if (known.size >= MOST_KEYS) known.clear();
      known.set(key, compute(key));
    }
    return known.get(key) as T;
  };
}

/** Puts off costly work, such as loading a library, until its result is first wanted. */
export function lazy<T>(compute: () => T): () => T {
  let known: { value: T } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}
