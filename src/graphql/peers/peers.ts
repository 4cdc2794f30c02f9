import { type GraphQLSchema, printSchema } from 'graphql';
import { messageOf } from '../../support/errors.js';
import { listingEnumValues } from '../errors.js';
import { Remote } from '../remote.js';
import { borrowQueries, readForwardedData, withoutInputArguments } from './borrow.js';

/** Marks a request from a peer. It is answered from our own schema alone, so nothing travels a second hop. */
const FORWARDED_HEADER = 'x-semole-forwarded';
/** Its values. A server that sends the first cannot borrow a query that takes an input type, such as a filter. */
const BORROWS = { plainArguments: '1', all: '2' };

/** In milliseconds: how often a peer is asked for its schema, how long it may take, and how long start-up waits. */
const EVERY = { up: 5000, down: 1000 };
const PATIENCE = 10_000;
const START_WAIT = 1500;

interface Peer {
  remote: Remote;
  /** Its last known schema, which stays while it is down, so that callers get a clear error and not a changed API. */
  schema?: GraphQLSchema;
  printed?: string;
  up?: boolean;
  timer?: NodeJS.Timeout;
}

/** Other servers, whose queries this one offers beside its own. */
export class Peers {
  readonly #peers: Peer[];
  readonly #closing = new AbortController();
  readonly #plain = new WeakMap<GraphQLSchema, GraphQLSchema>();
  #extended = new WeakMap<GraphQLSchema, GraphQLSchema>();

  /** `onChange` hears when a peer comes up, and with the cause when it goes down. */
  constructor(
    addresses: string[],
    private readonly onChange?: (peer: string, problem?: string) => void,
  ) {
    const options = { key: process.env.SEMOLE_PEER_KEY, headers: { [FORWARDED_HEADER]: BORROWS.all } };
    this.#peers = addresses.map((address) => ({ remote: new Remote(address, options) }));
  }

  /** Starts to follow the peers, and gives those that are up a moment to answer. */
  async start(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const enough = new Promise((resolve) => (timer = setTimeout(resolve, START_WAIT)));
    await Promise.race([Promise.all(this.#peers.map((peer) => this.#follow(peer))), enough]);
    clearTimeout(timer);
  }

  /** Our schema, with the queries that only the peers have. Of two peers with one query, the first named serves it. */
  extend(own: GraphQLSchema): GraphQLSchema {
    if (!this.#peers.some(({ schema }) => schema)) return own;
    let extended = this.#extended.get(own);
    if (!extended) {
      extended = readForwardedData(this.#peers.reduce((schema, peer) => this.#borrow(schema, peer), own));
      this.#extended.set(own, listingEnumValues(extended));
    }
    return extended;
  }

  /** The schema by which a request is answered. */
  schemaFor(headers: Headers, own: GraphQLSchema): GraphQLSchema {
    const borrows = headers.get(FORWARDED_HEADER);
    if (borrows !== BORROWS.plainArguments) return borrows === null ? this.extend(own) : own;
    const plain = this.#plain.get(own) ?? withoutInputArguments(own);
    this.#plain.set(own, plain);
    return plain;
  }

  close(): void {
    this.#closing.abort();
    for (const { timer } of this.#peers) clearTimeout(timer);
  }

  #borrow(schema: GraphQLSchema, { remote, schema: theirs }: Peer): GraphQLSchema {
    try {
      return theirs ? borrowQueries(schema, theirs, remote) : schema;
    } catch (error) {
      this.onChange?.(remote.url, `Its schema cannot be joined to ours: ${messageOf(error)}`);
      return schema;
    }
  }

  async #follow(peer: Peer): Promise<void> {
    const attempt = new AbortController();
    const stop = () => attempt.abort();
    const timeout = setTimeout(stop, PATIENCE).unref();
    this.#closing.signal.addEventListener('abort', stop);
    const problem = await this.#refresh(peer, attempt.signal).catch(messageOf);
    this.#closing.signal.removeEventListener('abort', stop);
    clearTimeout(timeout);
    if (this.#closing.signal.aborted) return;
    if (peer.up !== !problem) this.onChange?.(peer.remote.url, problem);
    peer.up = !problem;
    peer.timer = setTimeout(() => this.#follow(peer), peer.up ? EVERY.up : EVERY.down).unref();
  }

  async #refresh(peer: Peer, signal: AbortSignal): Promise<undefined> {
    const schema = await peer.remote.schema(signal);
    const printed = printSchema(schema);
    if (printed === peer.printed) return;
    Object.assign(peer, { schema, printed });
    this.#extended = new WeakMap();
  }
}
