import { describe, expect, test } from 'vitest';
import { tableWithNulls } from '../../scripts/train/examples/lists.js';
import { recordWithNull } from '../../scripts/train/examples/nested.js';
import { textOf } from '../../src/locate/text/span.js';
import { readPage } from '../support/read-page.js';
import { readCase } from './read-case.js';

const height = (html) => readPage({ height: 'Int' }, html).evidence.height;

describe('the scorer', () => {
  test('says where a value came from', () => {
    expect(height('<p>Max. Height: 41 m')).toMatchObject({
      locator: 'label',
      label: 'Max. Height',
      text: '41',
      reason: null,
    });
  });

  test.each([
    ['ABSENT', '<p>Steps: 210'],
    ['ABSENT', '<p>Height:<p>Steps: 210'],
    ['ABSENT', '<p>Height: n/a'],
    ['UNREADABLE', '<p>Height: very tall'],
    ['AMBIGUOUS', '<p>Height: 41<p>Height: 38'],
    ['AMBIGUOUS', '<h1>Towers</h1><p>Height: 41<p>Height: 38<p>Height: 12'],
  ])('gives null with the reason %s for %s', (reason, html) => {
    expect(height(html)).toMatchObject({ reason, confidence: null });
  });

  test('is sure of a plainly labelled value, and less sure of one with a rival', () => {
    const alone = height('<p>Height: 41').confidence;
    expect(alone).toBeGreaterThan(0.9);
    expect(height('<p>Height: 41<p>Steps: 210<p>Height: 41').confidence).toBeGreaterThan(0.9);
    expect(height('<p>Height: 41<p>Lamp height: 38').confidence).toBeLessThan(alone);
  });

  test("takes an element's name for a weaker label than a printed one", () => {
    const confidenceIn = (html) =>
      readPage({ keeper: 'Text' }, `<title>Gull Point</title><h1>Gull Point</h1>${html}`).evidence.keeper.confidence;
    const named = confidenceIn('<div class=tower-keeper>Ann Lee</div>');
    expect(named).toBeGreaterThan(0.5);
    expect(named).toBeLessThan(confidenceIn('<div>Keeper: Ann Lee</div>'));
  });

  test('gives the places of values and labels when asked', () => {
    const [{ spans }] = readPage({ height: 'Int' }, '<p>Height: 41 m', { spans: true }).readings;
    expect([textOf(spans.height.label), ...spans.height.value.map(textOf)]).toEqual(['Height', '41']);
  });
});

test('the page gate says why it gave no record', () => {
  const keys = { needsAny: [['height', 'steps']] };
  const { data, evidence } = readPage({ height: 'Int', steps: 'Int' }, '<p>Height: 41', { keys });
  expect(data).toBeNull();
  expect(evidence.steps.reason).toBe('ABSENT');
});

test('a table has evidence for each value and each null', () => {
  const { evidence } = readCase(tableWithNulls).readings[0];
  expect(evidence.slice(3)).toMatchObject([
    { path: 'bills.1.number', locator: 'label', label: 'Invoice', text: 'A-2', reason: null },
    { path: 'bills.1.issued', text: 'soon', reason: 'UNREADABLE' },
    { path: 'bills.1.amount', reason: 'ABSENT' },
  ]);
});

test('a single nested record says why each of its fields is null', () => {
  const { evidence } = readCase(recordWithNull).readings[0];
  expect(evidence[1]).toMatchObject({ path: 'inlet.flow', reason: 'UNREADABLE', text: 'brisk' });
});
