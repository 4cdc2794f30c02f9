import picomatch from 'picomatch';

/** A test of addresses. A glob may be of the path, with or without its first slash and its query, or of the whole address. */
export function addressGlob(globs: string | string[]): (url: URL) => boolean {
  // With `bash`, a star crosses slashes, as those who write `/tag/*` expect.
  const fits = picomatch(globs, { bash: true, dot: true, nonegate: true });
  return ({ origin, pathname, search, href }) => {
    const path = pathname.replace(/(?:%[\da-f]{2})+/gi, (escaped) =>
      Buffer.from(escaped.replaceAll('%', ''), 'hex').toString(),
    );
    return [pathname, pathname + search, path, path.slice(1), origin + pathname, href].some(
      (text) => text && fits(text),
    );
  };
}
