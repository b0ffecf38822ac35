// The frame of the page, and which view an address shows.

/** @import { View } from './types.js' */
import { currentAddress } from './address.js';
import { batchView } from './batch-view.js';
import { connectionView } from './connection-view.js';
import { el } from './dom.js';
import { listView } from './list-view.js';
import { keepListening } from './service.js';
import { tryView } from './try-view.js';
import { takeDroppedFiles } from './upload-view.js';
import { workersView } from './workers-view.js';

const links = Object.entries({ '#/': 'Batches', '#/try': 'Try a board', '#/workers': 'Workers', 'openapi.json': 'API' }).map(
  ([href, label]) => el('a', { href }, label),
);
const main = el('main', { tabIndex: -1 });
const header = el('header', {}, el('h1', {}, 'puzzleq'), el('nav', {}, ...links));
document.body.append(header, ...connectionView(main), main);

/** @type {{path: string, view: View, life: AbortController} | undefined} */
let shown;

/** @type {(path: string, signal: AbortSignal) => View} */
function viewAt(path, signal) {
  const batch = /^\/batches\/([\w.-]+)$/.exec(path)?.[1];
  if (batch) {
    return batchView(batch, signal);
  }
  return path === '/try' ? tryView(signal) : path === '/workers' ? workersView(signal) : listView(signal);
}

function route() {
  const { path, query } = currentAddress();
  if (shown?.path !== path) {
    const moved = shown !== undefined;
    shown?.life.abort();
    const life = new AbortController();
    shown = { path, life, view: viewAt(path, life.signal) };
    main.replaceChildren(shown.view.element);
    document.title = `${shown.view.title} · puzzleq`;
    for (const link of links) {
      link.ariaCurrent = link.getAttribute('href') === `#${path}` ? 'page' : null;
    }
    if (moved) {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }
  shown.view.go?.(query);
}

addEventListener('hashchange', route);
route();
takeDroppedFiles();
keepListening();
