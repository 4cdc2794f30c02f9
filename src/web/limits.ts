import type { PacingRate } from '../store/store.js';

/** One reply, before and after decompression. */
export const MAX_REPLY_BYTES = 16 * 1024 * 1024;

/** From sending a request to its last byte, however long the query may take. This is what ends a drip. */
export const MAX_REQUEST_TIME = 30_000;

export const MAX_REDIRECTS = 10;

/** As many as a browser opens. */
export const CONNECTIONS_PER_HOST = 6;
export const CONNECTIONS = 128;

/** A request that takes longer stops counting towards `CONNECTIONS`, or hosts that hang would hold them all. */
export const SLOW_REQUEST = 500;

/** For a host that is not loopback and for which no template states a rate. */
export const DEFAULT_RATE: PacingRate = { count: 1, per: 1000, burst: 5, advisory: true };

/** The wait before each retry, and so also how many there are. */
export const BACKOFF = [100, 400];

/** How long a source keeps away from a host whose 429 names no time. */
export const PAUSE_AFTER_429 = 30_000;

/** A longer `Retry-After` is not waited out: requests to the host fail at once until it is over. */
export const LONGEST_WAIT = 60_000;

/** A longer `Retry-After` counts as this. */
export const LONGEST_PAUSE = 24 * 3_600_000;

/** How many hosts' rules and rates stay in memory. */
export const REMEMBERED_HOSTS = 2000;
