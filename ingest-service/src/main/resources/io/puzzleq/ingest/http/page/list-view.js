// The first view: the form, and a page of the batches.

/** @import { Status, View } from './types.js' */
import { query } from './address.js';
import { batchSummary } from './batch-summary.js';
import { card, el, keptList, labelled, menu, note, row, say, showOrPassFocus } from './dom.js';
import { text } from './service.js';
import { keepLoading } from './tasks.js';
import { uploadCard } from './upload-view.js';
import { workersLine } from './workers-view.js';

const PAGE = 20;
const STATES = {
  '': 'all',
  running: 'running',
  submitting: 'submitting',
  done: 'done',
  cancelled: 'cancelled',
  expired: 'expired',
};

/** @type {(signal: AbortSignal) => View} */
export function listView(signal) {
  const state = menu('state', STATES);
  const list = el('ul', { id: 'batches', className: 'plain' });
  const messages = note('batches-note quiet');
  const newest = el('a', { id: 'newest', hidden: true }, 'Newest');
  const older = el('a', { id: 'older', hidden: true }, 'Older');
  const draw = keptList(list, (/** @type {Status} */ status) => status.batch, batchSummary);
  state.addEventListener('change', () => {
    location.hash = `#/${query({ state: state.value })}`;
  });

  let page = new AbortController();
  /** @param {URLSearchParams} address */
  function go(address) {
    page.abort();
    page = new AbortController();
    const life = AbortSignal.any([signal, page.signal]);
    const before = address.get('before');
    state.value = address.get('state') ?? '';
    newest.href = `#/${query({ state: state.value })}`;
    showOrPassFocus(newest, before !== null, state);
    if (document.activeElement === older) {
      state.focus();
    }
    keepLoading(life, 1000, messages, async () => {
      /** @type {Status[]} */
      const found = JSON.parse(
        await text(`v1/batches${query({ state: state.value, before, limit: PAGE + 1 })}`, { signal: life }),
      );
      draw(found.slice(0, PAGE));
      older.href = `#/${query({ state: state.value, before: found[PAGE - 1]?.batch })}`;
      showOrPassFocus(older, found.length > PAGE, state);
      say(messages, found.length > 0 ? '' : state.value || before ? 'There is none.' : 'None yet.');
      return true;
    });
  }

  const batches = card('Batches', row(labelled('State', state), workersLine(signal)), list, messages, row(newest, older));
  return { title: 'Batches', element: el('div', { className: 'columns' }, uploadCard, batches), go };
}
