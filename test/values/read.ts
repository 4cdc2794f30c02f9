import { createValueTypes } from '../../src/values/index.js';

export const values = createValueTypes();
export const NOW = new Date('2026-03-01T12:00:00Z');

export const contextOf = (more = {}) => ({ locale: 'en-US', now: NOW, ...more });
export const typeNamed = (name) => values.get(name);
export const find = (name, text, more = {}) => typeNamed(name).find(text, contextOf(more));
export const from = (name, data, more = {}) => typeNamed(name).from(data, contextOf(more));

/** The values that can be believed with a label at most. */
export const read = (name, text, more = {}) =>
  find(name, text, more)
    .filter(({ fit }) => fit >= 0.5)
    .map(({ value }) => value);

export const agree = (name, a, b, within?, unit?) => typeNamed(name).equal(from(name, a), from(name, b), within, unit);
