// Shows statistics over all of a batch's results, and keeps them in the store for the other views.

import { card, el, setText, statusLine } from '../common/dom.js';
import { formatCount, formatDuration, formatShare, jobTitle, plural } from '../common/format.js';
import { batchLink } from '../common/routes.js';
import { batchPath, fetchText } from '../service/client.js';
/** @import { Statistics } from '../types.js' */
import { hasEnded } from './batch-progress.js';
/** @import { StatusStore } from './batch-view.js' */
import { histogramFigure } from './histogram.js';
import { poll } from './requests.js';

/** @type {(batch: string, statistics: Statistics) => HTMLElement} */
function shares(batch, { results, counts }) {
  const hasSearches = Boolean(counts.solvable || counts.unsolvable);
  const items = ['solvable', 'unsolvable', 'unproven', 'invalid', 'failed', 'cancelled']
    .filter((only, position) => counts[only] || (hasSearches && position < 3))
    .map((only) => {
      const count = counts[only] ?? 0;
      const text = `${formatCount(count)} ${only}`;
      return el(
        'li',
        {},
        count ? el('a', { href: batchLink(batch, { only }) }, text) : text,
        ` (${formatShare(count, results)})`,
      );
    });
  return el(
    'div',
    {},
    el('h3', {}, `Of ${plural(results, 'result')}`),
    el('ul', { className: 'unbulleted' }, ...(items.length ? items : [el('li', {}, 'all are ok')])),
  );
}

/** @type {(batch: string, statistics: Statistics) => HTMLElement} */
function slowestJobs(batch, { slowest }) {
  const items = slowest.map(({ index, id, timeUsedMs }) =>
    el(
      'li',
      {},
      el('a', { href: batchLink(batch, { from: index, row: index }) }, jobTitle(index, id)),
      `: ${timeUsedMs < 10_000 ? `${(timeUsedMs / 1000).toFixed(2)} s` : formatDuration(timeUsedMs / 1000)}`,
    ),
  );
  return el(
    'div',
    {},
    el('h3', {}, 'Slowest jobs'),
    items.length ? el('ul', { className: 'unbulleted' }, ...items) : 'None was slow enough to be timed.',
  );
}

/** @type {(batch: string, statusStore: StatusStore, signal: AbortSignal) => HTMLElement} */
export function statisticsView(batch, statusStore, signal) {
  const body = el('div', { className: 'plots' });
  const messages = statusLine('muted');
  const element = Object.assign(card('Statistics', body, messages), { id: 'statistics', hidden: true });
  let drawnResults = 0;

  async function load() {
    const { status } = statusStore.state;
    /** @type {Statistics} */
    const statistics = JSON.parse(await fetchText(batchPath(batch, '/statistics'), { signal }));
    statusStore.set({ statistics });
    element.hidden = statistics.results < 2;
    // Drawing anew would take the focus from a link, or close a table that is being read.
    if (statistics.results !== drawnResults && !body.querySelector(':focus-visible, details[open]')) {
      drawnResults = statistics.results;
      const histograms = Object.entries(statistics.answers).map(([kind, histogram]) =>
        histogramFigure(`Answers of ${kind}`, histogram),
      );
      body.replaceChildren(shares(batch, statistics), ...histograms, slowestJobs(batch, statistics));
    }
    setText(messages, statistics.caughtUp ? '' : 'Reading more results…');
    return !status || !hasEnded(status) || !statistics.caughtUp || statistics.results !== drawnResults;
  }

  statusStore.when(({ status }) => status !== undefined).then(() => poll(signal, 1000, messages, load));
  return element;
}
