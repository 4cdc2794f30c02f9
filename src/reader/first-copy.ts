import { LRUCache } from 'lru-cache';
import type { SemanticType } from '../definition/model.js';

const types = new LRUCache<string, SemanticType>({ max: 200 });

/** Each job brings a new copy of its type. With the first, what was compiled for its fields is used again. */
export function firstCopyOf(type: SemanticType): SemanticType {
  const key = JSON.stringify(type);
  const first = types.get(key) ?? type;
  if (first === type) types.set(key, type);
  return first;
}
