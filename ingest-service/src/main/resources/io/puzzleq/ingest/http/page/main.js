// Builds the page's header, and shows the view that the route names.

import { el } from './common/dom.js';
/** @import { View } from './types.js' */
import { currentRoute } from './common/routes.js';
import { monitorConnection } from './service/client.js';
import { batchListView } from './views/batch-list-view.js';
import { batchView } from './views/batch-view.js';
import { callerView, connectionView } from './views/connection-view.js';
import { tryView } from './views/try-view.js';
import { submitDroppedFiles } from './views/upload-view.js';
import { workersView } from './views/workers-view.js';

const links = Object.entries({ '#/': 'Batches', '#/try': 'Try a board', '#/workers': 'Workers', 'openapi.json': 'API' }).map(
  ([href, label]) => el('a', { href }, label),
);
const main = el('main', { tabIndex: -1 });
const header = el('header', {}, el('h1', {}, 'puzzleq'), el('nav', {}, ...links), callerView());
document.body.append(header, ...connectionView(main), main);

/** @type {{path: string, view: View, controller: AbortController} | undefined} */
let current;

/** @type {(path: string, signal: AbortSignal) => View} */
function viewAt(path, signal) {
  const batch = /^\/batches\/([\w.-]+)$/.exec(path)?.[1];
  if (batch) {
    return batchView(batch, signal);
  }
  return path === '/try' ? tryView(signal) : path === '/workers' ? workersView(signal) : batchListView(signal);
}

function route() {
  const { path, query } = currentRoute();
  if (current?.path !== path) {
    const isNavigation = current !== undefined;
    current?.controller.abort();
    const controller = new AbortController();
    current = { path, controller, view: viewAt(path, controller.signal) };
    main.replaceChildren(current.view.element);
    document.title = `${current.view.title} · puzzleq`;
    for (const link of links) {
      link.ariaCurrent = link.getAttribute('href') === `#${path}` ? 'page' : null;
    }
    if (isNavigation) {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }
  current.view.navigate?.(query);
}

addEventListener('hashchange', route);
route();
submitDroppedFiles();
monitorConnection();
