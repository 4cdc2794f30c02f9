import type { Case } from '../case.js';
import { thing } from './helpers.js';

export const timeStamps: Case[] = [
  ['Moment', 'May 9, 2024 3:00 PM EDT', { 'updated.date': '2024-05-09', 'updated.time': '15:00' }],
  ['Moment', '2024-05-09 15:00', { 'updated.date': '2024-05-09', 'updated.time': '15:00' }],
  ['Moment', '15:00', { 'updated.time': '15:00' }],
  ['Date', '9 May 2024', { updated: '2024-05-09' }],
  ['Date', 'May 2024', { updated: '2024-05' }],
].map(([is, text, values]) =>
  thing(`the page's time stamp may be the ${is} ${text}`, { updated: is }, `<p>Updated: ${text}`, values, {
    keys: { asOf: 'updated' },
  }),
);
