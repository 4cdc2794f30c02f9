const functions: unknown[] = [];

/**
 * The same function, called by way of a table. The engine then compiles it once, and does not copy it into each of its
 * callers. For a large function that many call, compiling those copies costs more over hundreds of pages than running
 * it does.
 */
export function compiledAlone<A extends unknown[], R>(work: (...args: A) => R): (...args: A) => R {
  const slot = functions.push(work) - 1;
  return (...args) => (functions[slot] as typeof work)(...args);
}
