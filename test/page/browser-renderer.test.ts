import { afterAll, expect, test } from 'vitest';
import { renderSnapshot } from '../../src/page/index.js';
import { openStore } from '../../src/store/index.js';
import { Deadline } from '../../src/support/deadline.js';
import { get } from '../../src/web/exchange.js';
import { createWeb } from '../../src/web/index.js';
import { describeWithBrowser } from '../support/browser.js';
import { rendererContract } from './contract.js';

describeWithBrowser('the browser renderer (needs Chromium)', async () => {
  const pages = new Map();
  const store = await openStore(':memory:');
  const transport = async ({ url }) => new Response(pages.get(url), { headers: { 'content-type': 'text/html' } });
  const web = createWeb({ store, transport });
  const deadline = new Deadline(600_000);
  let driver;

  async function render(html) {
    const url = `https://site${pages.size}.example/`;
    pages.set(url, html);
    driver ??= await web.browse(web.session({ deadline, robots: false }));
    await driver.open(get(url));
    return renderSnapshot({ url, ...(await driver.page()).rendered });
  }
  const texts = async (html) => (await render(html)).boxes.map(({ text }) => text);

  afterAll(async () => {
    deadline.end();
    await web.close();
    await store.close();
  });

  rendererContract(render);

  test('rectangles are true, whatever the order of the markup', async () => {
    const { boxes } = await render(
      '<style>p{position:absolute;margin:0;top:50px}</style><p style="left:300px">5<p style="left:20px">Wind',
    );
    expect(boxes.map(({ rect }) => [rect.x, Math.round(rect.y / 10)])).toEqual([
      [300, 5],
      [20, 5],
    ]);
  });

  test.each([
    [
      'what scripts write, after a pause too',
      '<p id=a></p><script>setTimeout(() => a.append("late"), 600)</script>',
      ['late'],
    ],
    ['a page whose timers never stop', '<p>a<script>(function tick() { setTimeout(tick, 20) })()</script>', ['a']],
    [
      'shadow trees',
      '<div id=a>slotted</div><script>a.attachShadow({ mode: "open" }).innerHTML = "<b>Own</b> <slot></slot>"</script>',
      ['Own slotted'],
    ],
    ['frames of its own origin', '<iframe srcdoc="<p>framed"></iframe>', ['framed']],
    ['generated text', '<style>p::before{content:"Price: "}</style><p>5', ['Price: 5']],
    [
      'text for screen readers',
      '<p><i style="position:absolute;width:1px;height:1px;overflow:hidden">Price</i>$5',
      ['Price $5'],
    ],
    ['class names by their own rules, not by convention', '<p class=hidden>a', ['a']],
  ])('it reads %s', async (_, html, expected) => {
    expect(await texts(html)).toEqual(expected);
  });
});
