// What each argument of a source gave when it last answered, so that a page which has gone can be told from a typo.
import { hash } from 'node:crypto';
import type { Store } from '../store/store.js';
import type { IdentityTexts } from './naming.js';

/** An argument's last good answer. */
export interface LastAnswer {
  at: number;
  /** Of the template that read it. After an edit, only the fact that it answered still holds. */
  fingerprint?: string;
  /** How many fields its page gave. */
  size: number;
  names?: IdentityTexts;
  /** Another thing that it has shown since. */
  other?: IdentityTexts;
  /** It has shown one thing after another, as "the latest issue" does. */
  varies?: boolean;
}

/** A source's arguments are spread over many small documents, so that a run reads only one. */
const ROOM = { documents: 512, each: 64 };

export class LastAnswers {
  constructor(
    private readonly documents: Store['health'],
    private readonly room = ROOM,
  ) {}

  async recall(source: string, address: string): Promise<LastAnswer | undefined> {
    return (await this.documents.get<Record<string, LastAnswer>>(this.#keyOf(source, address)))?.[address];
  }

  /** Without an answer, it forgets the address. Those that answered longest ago make room. */
  async keep(source: string, address: string, answer: LastAnswer | undefined): Promise<void> {
    await this.documents.update<Record<string, LastAnswer>>(this.#keyOf(source, address), (known = {}) => {
      const entries = Object.entries(known).filter(([other]) => other !== address);
      if (answer) entries.push([address, answer]);
      return Object.fromEntries(entries.slice(-this.room.each));
    });
  }

  #keyOf(source: string, address: string): string {
    return `answered:${source}/${hash('sha256', address, 'buffer').readUInt32BE() % this.room.documents}`;
  }
}
