// Shows one batch: its progress, its statistics, its jobs, the selected job's board and, for a sweep, its charts.

import { card, el, keyedList, labelled, row, setText, setVisible, statusLine } from '../common/dom.js';
/** @import { Statistics, Status, View } from '../types.js' */
import { batchLink, currentRoute } from '../common/routes.js';
import { Store } from '../common/store.js';
import { batchPath, fetchStatus, request, throwTruncatedReply } from '../service/client.js';
import { enqueueUpload, newBatchId, uploads } from '../service/uploads.js';
import { hasEnded } from './batch-progress.js';
import { batchSummary } from './batch-summary.js';
import { actionButton, poll } from './requests.js';
import { resultListView } from './result-list-view.js';
import { resultView } from './result-view.js';
import { statisticsView } from './statistics-view.js';
import { sweepView } from './sweep-view.js';
import { unansweredView } from './unanswered-view.js';
import { workersSummaryLine } from './workers-view.js';

/** @typedef {Store<{status?: Status, statistics?: Statistics}>} StatusStore */

/** @param {string} batch */
function rerunForm(batch) {
  const seconds = el('input', { id: 'rerun-seconds', type: 'number', min: '1', max: '3600', value: '600', required: true });
  const messages = statusLine('muted');
  const button = actionButton('Rerun the unproven', 'rerun', messages, async () => {
    if (!seconds.reportValidity()) {
      return;
    }
    setText(messages, 'Fetching their jobs…');
    const jobs = await request(batchPath(batch, `/jobs?only=unproven&wait=false&timeLimitMs=${1000 * seconds.valueAsNumber}`));
    const file = new File([await jobs.blob().catch(throwTruncatedReply)], `the unproven of ${batch}`);
    const upload = await enqueueUpload([file], newBatchId(`${batch.replaceAll('.', '-')}-rerun`), '');
    setText(messages, upload.outcome, upload.state !== 'sent');
    if (upload.state === 'sent' && currentRoute().path.endsWith(`/${batch}`)) {
      location.hash = batchLink(upload.batch);
    }
  });
  return el('div', { className: 'stack', hidden: true }, row(labelled('Seconds for each', seconds), button), messages);
}

/** @type {(batch: string, signal: AbortSignal) => View} */
export function batchView(batch, signal) {
  /** @type {StatusStore} */
  const statusStore = new Store({});
  const summary = el('ul', { className: 'unbulleted single-batch', tabIndex: -1 });
  const draw = keyedList(summary, (/** @type {Status} */ status) => status.batch, batchSummary);
  const messages = statusLine('batch-note');
  const uploadNotes = el('p', { className: 'muted' }, uploads.state.all.find((upload) => upload.batch === batch)?.notes ?? '');
  const workers = el('div', { hidden: true }, workersSummaryLine(signal));
  const rerun = rerunForm(batch);
  const sweep = sweepView(batch, statusStore, signal);
  const results = resultListView(batch, statusStore, signal, sweep.start);
  const selectedResult = resultView(batch, statusStore, signal);
  const body = el(
    'div',
    { hidden: true },
    sweep.element,
    statisticsView(batch, statusStore, signal),
    el(
      'div',
      { className: 'columns results' },
      selectedResult.element,
      el('div', {}, unansweredView(batch, statusStore, signal), results.element),
    ),
  );

  poll(signal, 1000, messages, async () => {
    const status = await fetchStatus(batch, signal);
    draw([status]);
    body.hidden = false;
    workers.hidden = hasEnded(status) || status.waitingFor !== undefined;
    setVisible(rerun, status.unproven > 0, summary);
    statusStore.set({ status });
    return !hasEnded(status);
  });

  return {
    title: batch,
    element: el('div', {}, card('Batch', summary, messages, uploadNotes, workers, rerun), body),
    navigate(params) {
      results.navigate(params);
      selectedResult.navigate(params.get('row') || null);
    },
  };
}
