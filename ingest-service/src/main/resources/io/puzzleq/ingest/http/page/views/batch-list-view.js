// Shows the start view: the upload form and one page of the batches.

import { card, dropdown, el, keyedList, labelled, row, setText, setVisible, statusLine } from '../common/dom.js';
/** @import { Status, View } from '../types.js' */
import { queryString } from '../common/routes.js';
import { fetchText } from '../service/client.js';
import { batchSummary } from './batch-summary.js';
import { poll } from './requests.js';
import { uploadCard } from './upload-view.js';
import { workersSummaryLine } from './workers-view.js';

const PAGE_SIZE = 20;
const STATES = {
  '': 'all',
  running: 'running',
  submitting: 'submitting',
  done: 'done',
  cancelled: 'cancelled',
  expired: 'expired',
};

/** @type {(signal: AbortSignal) => View} */
export function batchListView(signal) {
  const state = dropdown('state', STATES);
  const search = el('input', { id: 'search', type: 'search', size: 14 });
  const form = el(
    'form',
    { className: 'row', autocomplete: 'off' },
    labelled('State', state),
    labelled('Name or id', search),
    el('button', {}, 'Find'),
  );
  const list = el('ul', { id: 'batches', className: 'unbulleted' });
  const messages = statusLine('batches-note muted');
  const newest = el('a', { id: 'newest', hidden: true }, 'Newest');
  const older = el('a', { id: 'older', hidden: true }, 'Older');
  const draw = keyedList(list, (/** @type {Status} */ status) => status.batch, batchSummary);
  const applyFilter = () => {
    location.hash = `#/${queryString({ state: state.value, search: search.value.trim() })}`;
  };
  state.addEventListener('change', applyFilter);
  search.addEventListener('input', () => search.value === '' && applyFilter());
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    applyFilter();
  });

  let pageRequests = new AbortController();
  /** @param {URLSearchParams} params */
  function navigate(params) {
    pageRequests.abort();
    pageRequests = new AbortController();
    const pageSignal = AbortSignal.any([signal, pageRequests.signal]);
    const before = params.get('before');
    const filter = { state: params.get('state') ?? '', search: params.get('search') ?? '' };
    state.value = filter.state;
    search.value = filter.search;
    newest.href = `#/${queryString(filter)}`;
    setVisible(newest, before !== null, state);
    if (document.activeElement === older) {
      state.focus();
    }
    poll(pageSignal, 1000, messages, async () => {
      /** @type {Status[]} */
      const statuses = JSON.parse(
        await fetchText(`v1/batches${queryString({ ...filter, before, limit: PAGE_SIZE + 1 })}`, { signal: pageSignal }),
      );
      draw(statuses.slice(0, PAGE_SIZE));
      older.href = `#/${queryString({ ...filter, before: statuses[PAGE_SIZE - 1]?.batch })}`;
      setVisible(older, statuses.length > PAGE_SIZE, state);
      setText(messages, statuses.length > 0 ? '' : filter.state || filter.search || before ? 'No batch matches.' : 'None yet.');
      return true;
    });
  }

  const batches = card('Batches', form, workersSummaryLine(signal), list, messages, row(newest, older));
  return { title: 'Batches', element: el('div', { className: 'columns' }, uploadCard, batches), navigate };
}
