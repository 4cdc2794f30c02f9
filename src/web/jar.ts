import { CookieJar } from 'tough-cookie';

/** Loose, as a browser is: it takes a cookie that has no name. */
export const createJar = (): CookieJar => new CookieJar(null, { looseMode: true });
