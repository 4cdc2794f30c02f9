import { expect, test } from 'vitest';
import { readField } from '../support/read-page.js';

test('a page that says GB2312 may use all of GB18030', () => {
  const bytes = Buffer.concat([Buffer.from('<meta charset="gb2312"><p>Sign: '), Buffer.from('95328236', 'hex')]);
  expect(readField({ is: 'Text', label: 'Sign' }, bytes)).toBe('𠀀');
});
