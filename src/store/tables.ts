// Times are epoch milliseconds, and documents are JSON text. The prefix lets a store share a database with other programs.

export interface Tables {
  semole_cache: { key: string; size: number; used_at: number; value: Uint8Array };
  /** `due_at` is when the host will have earned back every turn taken so far. */
  semole_pacing: { host: string; due_at: number; held_until: number };
  semole_health: { key: string; document: string };
}
