// One batch: its progress, its results, the chosen one's board and, for a sweep, its curves.

/** @import { Status, View } from './types.js' */
import { batchAddress, currentAddress } from './address.js';
import { batchSummary } from './batch-summary.js';
import { card, el, keptList, labelled, note, row, say, showOrPassFocus } from './dom.js';
import { resultView } from './result-view.js';
import { resultsView } from './results-view.js';
import { batchPath, brokeOff, request, statusOf } from './service.js';
import { hasEnded } from './standing.js';
import { Store } from './store.js';
import { sweepView } from './sweep-view.js';
import { actionButton, keepLoading } from './tasks.js';
import { enqueue, newBatchId, uploads } from './uploads.js';
import { workersLine } from './workers-view.js';

/** @typedef {Store<{status?: Status}>} Latest */

/** @param {string} batch */
function rerunForm(batch) {
  const seconds = el('input', { id: 'rerun-seconds', type: 'number', min: '1', max: '3600', value: '600', required: true });
  const messages = note('quiet');
  const button = actionButton('Rerun the unproven', 'rerun', messages, async () => {
    if (!seconds.reportValidity()) {
      return;
    }
    say(messages, 'Fetching their jobs…');
    const jobs = await request(batchPath(batch, `/jobs?only=unproven&wait=false&timeLimitMs=${1000 * seconds.valueAsNumber}`));
    const file = new File([await jobs.blob().catch(brokeOff)], `the unproven of ${batch}`);
    const upload = await enqueue(file, newBatchId(`${batch.replaceAll('.', '-')}-rerun`), '');
    say(messages, upload.outcome, upload.state !== 'sent');
    if (upload.state === 'sent' && currentAddress().path.endsWith(`/${batch}`)) {
      location.hash = batchAddress(upload.batch);
    }
  });
  return el('div', { className: 'stack', hidden: true }, row(labelled('Seconds for each', seconds), button), messages);
}

/** @type {(batch: string, signal: AbortSignal) => View} */
export function batchView(batch, signal) {
  /** @type {Latest} */
  const latest = new Store({});
  const summary = el('ul', { className: 'plain alone', tabIndex: -1 });
  const draw = keptList(summary, (/** @type {Status} */ status) => status.batch, batchSummary);
  const messages = note('batch-note');
  const doubts = el('p', { className: 'quiet' }, uploads.state.all.find((upload) => upload.batch === batch)?.notes ?? '');
  const workers = el('div', { hidden: true }, workersLine(signal));
  const rerun = rerunForm(batch);
  const sweep = sweepView(batch, latest, signal);
  const results = resultsView(batch, latest, signal, sweep.start);
  const chosen = resultView(batch, latest, signal);
  const body = el(
    'div',
    { hidden: true },
    sweep.element,
    el('div', { className: 'columns results' }, chosen.element, results.element),
  );

  keepLoading(signal, 1000, messages, async () => {
    const status = await statusOf(batch, signal);
    draw([status]);
    body.hidden = false;
    workers.hidden = hasEnded(status);
    showOrPassFocus(rerun, status.unproven > 0, summary);
    latest.set({ status });
    return !hasEnded(status);
  });

  return {
    title: batch,
    element: el('div', {}, card('Batch', summary, messages, doubts, workers, rerun), body),
    go(address) {
      results.go(address);
      chosen.go(address.get('row'));
    },
  };
}
