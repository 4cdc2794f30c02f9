// Our tokenizer and parser take short cuts for speed. This checks that every real page still gets parse5's own tree.
import { parse, serialize } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { openCorpus } from '../../shared/corpus/harness.mjs';
import { htmlSourceOf } from '../dist/page/dom/document.js';
import { attributesOf } from '../dist/page/dom/element.js';
import { parseHtml } from '../dist/page/dom/html.js';

const corpus = openCorpus();
const cases = new Map(corpus.sets.flatMap((set) => corpus.cases(set)).map((each) => [each.page ?? each.id, each]));
const printed = (document) => serialize(document, { treeAdapter: { ...adapter, getAttrList: attributesOf } });

let compared = 0;
for (const [name, testCase] of cases) {
  const source = htmlSourceOf({ body: corpus.page(testCase), contentType: testCase.contentType });
  if (source === undefined) continue;
  compared += 1;
  const text = Buffer.from(source, 'latin1').toString();
  if (printed(parseHtml(source)) === serialize(parse(text))) continue;
  console.log(`${name} gets ANOTHER tree than parse5's`);
  process.exitCode = 1;
}
console.log(`${compared} pages compared with parse5`);
if (compared === 0) process.exitCode = 1;
