const functions: unknown[] = [];

/**
 * The same function, of up to four arguments, called by way of a table. The engine then compiles it once, and does not
 * copy it into each of its callers. For a large function that many call, compiling those copies costs more over
 * hundreds of pages than running it does.
 */
export function compiledAlone<F extends (a: never, b: never, c: never, d: never) => unknown>(work: F): F {
  const slot = functions.push(work) - 1;
  return ((a, b, c, d) => (functions[slot] as F)(a, b, c, d)) as F;
}
