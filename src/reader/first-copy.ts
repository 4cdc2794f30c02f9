import { LRUCache } from 'lru-cache';
import type { SemanticType } from '../definition/model.js';
import { asRead } from '../extract/records/plain.js';

const types = new LRUCache<string, SemanticType>({ max: 200 });

/**
 * A job's type as it is read. Each job brings a new copy; with the first, what was compiled for its fields is used again.
 */
export function firstCopyOf(type: SemanticType): SemanticType {
  const key = JSON.stringify(type);
  const first = types.get(key) ?? asRead(type);
  types.set(key, first);
  return first;
}
