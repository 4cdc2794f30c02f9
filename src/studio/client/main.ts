import { attempt, byId } from './dom.js';
import { startFieldList } from './field-list.js';
import { startPagePane } from './page-pane.js';
import { startPathTools } from './path-tools.js';
import { startTemplatePane } from './template-pane.js';
import { Workbench } from './workbench.js';

function showView(): void {
  const view = location.hash === '#health' ? 'health' : 'teach';
  for (const name of ['teach', 'health']) byId(`${name}-view`).hidden = name !== view;
  for (const link of document.querySelectorAll('nav a'))
    link.ariaCurrent = link.getAttribute('href') === `#${view}` ? 'page' : null;
}

const bench = new Workbench();
startPagePane(bench);
startFieldList(bench);
startPathTools(bench);
addEventListener('hashchange', showView);
showView();
await attempt(async () => {
  await startTemplatePane(bench);
  await bench.edit(() => {});
});
