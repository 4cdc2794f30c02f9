import { attempt, byId } from './dom.js';
import { startFieldList } from './field-list.js';
import { showHealth } from './health-view.js';
import { startPagePane } from './page-pane.js';
import { startPathTools } from './path-tools.js';
import { startTemplatePane } from './template-pane.js';
import { Workbench } from './workbench.js';

async function showView(): Promise<void> {
  const view = location.hash === '#health' ? 'health' : 'teach';
  for (const name of ['teach', 'health']) byId(`${name}-view`).hidden = name !== view;
  for (const link of document.querySelectorAll('nav a'))
    link.ariaCurrent = link.getAttribute('href') === `#${view}` ? 'page' : null;
  if (view === 'health') await showHealth();
}

const bench = new Workbench();
startPagePane(bench);
startFieldList(bench);
startPathTools(bench);
addEventListener('hashchange', () => attempt(showView));
await attempt(async () => {
  await startTemplatePane(bench);
  await bench.edit(() => {});
  await showView();
});
