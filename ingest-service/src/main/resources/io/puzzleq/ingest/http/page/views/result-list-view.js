// Shows one page of a batch's results, and the form that filters them.

import { card, dropdown, el, keyedList, labelled, row, setText, setVisible, statusLine, table } from '../common/dom.js';
/** @import { StatusStore } from './batch-view.js' */
/** @import { Result } from '../types.js' */
import { batchLink, queryString } from '../common/routes.js';
import { describeResult } from '../kinds/kinds.js';
import { batchPath, fetchText, parseResult } from '../service/client.js';
import { hasEnded } from './batch-progress.js';
import { poll } from './requests.js';

const PAGE_SIZE = 50;
const OUTCOME_FILTERS = {
  '': 'all',
  'invalid,failed': 'broken',
  unproven: 'unproven',
  unsolvable: 'unsolvable',
  cancelled: 'cancelled',
};

/** These columns hold no grid, so a page of results is small however large its boards are. */
const COLUMNS =
  'index,id,kind,status,answer,optimal,lowerBound,largest,windsHorizontally,windsVertically,windsInDepth,spansHorizontally,spansVertically,spansInDepth,part,random,error';

/** @typedef {{only: string, id: string, from: number}} Filter */

/** @type {(filter: Filter) => Parameters<typeof queryString>[0]} */
const filterParams = ({ only, id, from }) => ({ only, id, from: from || '' });

/**
 * @param {string} batch
 * @param {StatusStore} statusStore
 * @param {AbortSignal} signal
 * @param {() => void} onSample
 */
export function resultListView(batch, statusStore, signal, onSample) {
  const only = dropdown('only', OUTCOME_FILTERS);
  const id = el('input', { id: 'find-id', type: 'search', size: 12 });
  const from = el('input', { id: 'from', type: 'number', min: '0', max: '2000000000', className: 'wide' });
  const form = el(
    'form',
    { className: 'row', autocomplete: 'off' },
    labelled('Show', only),
    labelled('Id', id),
    labelled('From index', from),
    el('button', {}, 'Find'),
  );
  const rows = el('tbody', { id: 'results' });
  const messages = statusLine('results-note muted');
  const previous = el('a', { id: 'previous', hidden: true }, 'Previous');
  const next = el('a', { id: 'next', hidden: true }, 'Next');
  const scroller = table('Results', ['Index', 'Id', 'Answer'], rows);

  /** @type {Filter} */
  let filter = { only: '', id: '', from: -1 };
  let selectedIndex = '';
  /** @type {Result[]} */
  let shown = [];
  /** With a filter, the previous page's start can't be calculated, so it is remembered from the visit to that page.
   * @type {Map<string, number>}
   */
  const previousPageStarts = new Map();
  let pageRequests = new AbortController();

  const applyFilter = () => {
    location.hash = batchLink(batch, filterParams({ only: only.value, id: id.value, from: from.valueAsNumber }));
  };
  only.addEventListener('change', () => {
    from.value = '';
    applyFilter();
  });
  id.addEventListener('input', () => {
    from.value = '';
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    applyFilter();
  });

  const draw = keyedList(
    rows,
    (/** @type {Result} */ result) => result.index,
    (result) => {
      const link = el('a', { ariaLabel: `Result ${result.index}` }, String(result.index));
      const answer = el('td', { className: result.error ? 'error' : '' }, describeResult(result));
      const element = el('tr', {}, el('th', { scope: 'row' }, link), el('td', {}, result.id ?? ''), answer);
      element.addEventListener('click', ({ target }) => target !== link && getSelection()?.isCollapsed && link.click());
      function update() {
        link.href = batchLink(batch, { ...filterParams(filter), row: result.index });
        element.ariaCurrent = selectedIndex === String(result.index) ? 'true' : null;
      }
      return { element, update };
    },
  );

  /** @param {AbortSignal} pageSignal */
  async function load(pageSignal) {
    const { status } = statusStore.state;
    if (!status) {
      return true;
    }
    const path = batchPath(
      batch,
      `/results${queryString({ ...filterParams(filter), limit: PAGE_SIZE + 1, wait: 'false', output: 'jsonl', columns: COLUMNS })}`,
    );
    const found = (await fetchText(path, { signal: pageSignal })).split('\n').filter(Boolean).map(parseResult);
    shown = found.slice(0, PAGE_SIZE);
    draw(shown);
    if (shown.some((result) => result.random)) {
      onSample();
    }
    const isUnfiltered = filter.only === '' && filter.id === '';
    const nextStart =
      isUnfiltered && filter.from + PAGE_SIZE < status.total
        ? filter.from + PAGE_SIZE
        : isUnfiltered
          ? undefined
          : found[PAGE_SIZE]?.index;
    if (nextStart !== undefined) {
      next.href = batchLink(batch, filterParams({ ...filter, from: nextStart }));
      previousPageStarts.set(JSON.stringify({ ...filter, from: nextStart }), filter.from);
    }
    setVisible(next, nextStart !== undefined, scroller);
    const isComplete = hasEnded(status) || (isUnfiltered && shown.length === PAGE_SIZE);
    const emptyMessage = isUnfiltered ? 'There is no result here.' : 'No result matches.';
    setText(messages, isComplete ? (shown.length > 0 ? '' : emptyMessage) : 'Results appear as they come.');
    return !isComplete;
  }

  /** @param {URLSearchParams} params */
  function navigate(params) {
    selectedIndex = params.get('row') ?? '';
    const wanted = { only: params.get('only') ?? '', id: params.get('id') ?? '', from: Number(params.get('from')) || 0 };
    if (JSON.stringify(wanted) === JSON.stringify(filter)) {
      draw(shown);
      return;
    }
    filter = wanted;
    only.value = filter.only;
    id.value = filter.id;
    from.value = String(filter.from || '');
    const previousStart =
      filter.only || filter.id ? previousPageStarts.get(JSON.stringify(filter)) : Math.max(0, filter.from - PAGE_SIZE);
    setText(previous, previousStart === undefined ? 'First' : 'Previous');
    previous.href = batchLink(batch, filterParams({ ...filter, from: previousStart ?? 0 }));
    setVisible(previous, filter.from > 0, scroller);
    shown = [];
    draw(shown);
    setText(messages, 'Looking…');
    pageRequests.abort();
    pageRequests = new AbortController();
    const pageSignal = AbortSignal.any([signal, pageRequests.signal]);
    statusStore.when(({ status }) => status !== undefined).then(() => poll(pageSignal, 1000, messages, () => load(pageSignal)));
  }

  return { element: card('Results', form, row(previous, next), scroller, messages), navigate };
}
