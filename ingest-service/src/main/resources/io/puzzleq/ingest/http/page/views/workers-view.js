// Shows the workers: how many there are, how busy they are, and what each is running.

import { card, el, keyedList, setText, statusLine } from '../common/dom.js';
import { formatCount, joinPresent, plural } from '../common/format.js';
/** @import { View, Worker } from '../types.js' */
import { batchLink } from '../common/routes.js';
import { fetchText } from '../service/client.js';
import { describeRunning } from './batch-progress.js';
import { poll } from './requests.js';

/** @type {(signal: AbortSignal) => Promise<Worker[]>} */
const fetchWorkers = async (signal) => JSON.parse(await fetchText('v1/workers', { signal }));

/** @param {Worker[]} workers */
function summary(workers) {
  const sum = (/** @type {'busy' | 'threads'} */ field) => workers.reduce((total, worker) => total + worker[field], 0);
  return workers.length === 0
    ? 'No worker is running, so jobs wait. Start one with: puzzleq worker'
    : `${plural(workers.length, 'worker')}, ${sum('busy')} of ${plural(sum('threads'), 'thread')} busy`;
}

/** @param {AbortSignal} signal */
export function workersSummaryLine(signal) {
  const line = el('p', { className: 'workers-line muted' });
  poll(signal, 2000, line, async () => {
    const workers = await fetchWorkers(signal);
    setText(line, summary(workers), workers.length === 0);
    return true;
  });
  return line;
}

/** @param {Worker['running'][number]} initial */
function searchRow({ batch, index }) {
  const job =
    batch === undefined
      ? 'A job of no batch'
      : el('a', { href: batchLink(batch, { from: index, row: index }) }, `Job ${index} of ${batch}`);
  const age = el('span');
  /** @param {Worker['running'][number]} search */
  const update = (search) =>
    setText(
      age,
      `: ${search.waitingForMemory ? 'waiting for memory' : describeRunning({ ...search, progress: search.progress ?? { timeUsedMs: search.ageMs } })}`,
    );
  return { element: el('li', {}, job, age), update };
}

/** @param {Worker} initial */
function workerRow({ id, host }) {
  const load = el('meter', { ariaLabel: `Busy threads of worker ${id}` });
  const details = el('p', { className: 'muted' });
  const searches = el('ul');
  const drawSearches = keyedList(searches, (search) => (search.batch ? `${search.batch}/${search.index}` : search), searchRow);
  /** @param {Worker} worker */
  function update({ busy, threads, jobsPerSecond, waiting, heapUsedBytes, heapMaxBytes, running }) {
    const mebibytes = (/** @type {number} */ bytes) => formatCount(Math.round(bytes / 2 ** 20));
    load.value = busy / threads;
    setText(
      details,
      joinPresent([
        `${busy} of ${plural(threads, 'thread')} busy`,
        `${formatCount(Math.round(10 * jobsPerSecond) / 10)} jobs a second`,
        waiting && `${plural(waiting, 'slow job')} waiting`,
        `heap ${mebibytes(heapUsedBytes)} of ${mebibytes(heapMaxBytes)} MiB`,
      ]),
    );
    drawSearches(running);
  }
  return { element: el('li', { className: 'batch' }, el('strong', {}, `${id} on ${host}`), load, details, searches), update };
}

/** @type {(signal: AbortSignal) => View} */
export function workersView(signal) {
  const messages = statusLine('workers-line');
  const list = el('ul', { id: 'workers', className: 'unbulleted' });
  const draw = keyedList(list, (/** @type {Worker} */ worker) => worker.id, workerRow);
  poll(signal, 1000, messages, async () => {
    const workers = await fetchWorkers(signal);
    setText(messages, summary(workers), workers.length === 0);
    draw(workers);
    return true;
  });
  return { title: 'Workers', element: card('Workers', messages, list) };
}
