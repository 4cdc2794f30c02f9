import type { Case } from '../case.js';
import { about, nothing, thing } from './helpers.js';

const height = { height: 'Int' };

export const scorer: Case[] = about('the scorer', [
  ...[
    '<p>Height: 41',
    '<p>Height: 41 m',
    '<p>Max. Height: 41 m',
    '<p>Height: 41<p>Steps: 210<p>Height: 41',
    '<p>Height: 41<p>Lamp height: 38',
  ].map((html) => thing(`gives the height in ${html}`, height, html, { height: 41 })),
  ...[
    '<p>Steps: 210',
    '<p>Height:<p>Steps: 210',
    '<p>Height: n/a',
    '<p>Height: very tall',
    '<p>Height: 41<p>Height: 38',
    '<h1>Towers</h1><p>Height: 41<p>Height: 38<p>Height: 12',
  ].map((html) => thing(`gives null for ${html}`, height, html, nothing('height'))),
  thing(
    'does not take a longer wording of a value for a rival',
    { maker: 'Text' },
    '<p>Maker: Quay Works<p>Maker: Quay Works, Leeds',
    { maker: 'Quay Works' },
  ),
]);
