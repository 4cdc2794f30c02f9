import fc from 'fast-check';
import { parse, serialize } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { expect, test } from 'vitest';
import { isXmlDocument, parseDocument } from '../../src/page/index.js';
import { tagSoup } from './soup.js';

const printed = (document) => serialize(document, { treeAdapter: adapter });
const ours = (body) => printed(parseDocument({ body, contentType: 'text/html' }));
const reference = (body) => printed(parse(body, { treeAdapter: adapter }));

test('tag soup gives the same tree as an unchanged parse5', () => {
  fc.assert(
    fc.property(tagSoup, (body) => ours(body) === reference(body)),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  '<a title="<script>">x</a><p>after',
  '<script>if (a<b) write("<!--<script>x</script>-->")</script><p>after',
  '<!-- <script> --><p>after<!-- a --!><p>more',
  '<script><!-- a --></script/><style></styles></STYLE ><script></script><script>a</script',
  '<p>a<!-->b<!--->c<!----><!-- d -- e --><!-- f --->g',
  '<p>a<button><div><button>b</button><a><b>c<a>d</b></a><h1><h2>e</h1><ul><li><p><li>f&amp',
  '<p title=a/b c = \'d\' c=e "f"/>text<br/ ><p',
  '<pre>\r\nline\rnext</pre><textarea>\n&lt;b></textarea>',
  '<a href="?a=1&copy=2&amp;b=3">&copy 😀&notit;</a>',
])('%j is repaired as a browser does', (body) => {
  expect(ours(body)).toBe(reference(body));
});

test.each([
  ['application/rss+xml', '<rss><Item/></rss>', true],
  [undefined, '<?xml version="1.0"?><feed/>', true],
  [undefined, '<?xml version="1.0"?><!DOCTYPE html><html><p>x', false],
  ['application/xhtml+xml', '<html><p>x</p></html>', false],
  ['text/html', '<feed/>', false],
])('a page of type %s that holds %s is XML: %s', (contentType, body, isXml) => {
  expect(isXmlDocument(parseDocument({ body, contentType }))).toBe(isXml);
});
