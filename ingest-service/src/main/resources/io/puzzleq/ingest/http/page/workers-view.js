// The workers: how many, how busy, and what each is running.

/** @import { View, Worker } from './types.js' */
import { batchAddress } from './address.js';
import { card, el, keptList, note, say } from './dom.js';
import { Refusal, text } from './service.js';
import { keepLoading } from './tasks.js';
import { count, duration, listed, plural } from './words.js';

/** @type {(signal: AbortSignal) => Promise<Worker[]>} */
const liveWorkers = async (signal) => JSON.parse(await text('v1/workers', { signal }));

/** @param {Worker[]} workers */
function summary(workers) {
  const sum = (/** @type {'busy' | 'threads'} */ field) => workers.reduce((total, worker) => total + worker[field], 0);
  return workers.length === 0
    ? 'No worker is running, so jobs wait. Start one with: puzzleq worker'
    : `${plural(workers.length, 'worker')}, ${sum('busy')} of ${plural(sum('threads'), 'thread')} busy`;
}

/** @param {AbortSignal} signal */
export function workersLine(signal) {
  const line = el('p', { className: 'workers-line quiet' });
  keepLoading(signal, 2000, line, async () => {
    try {
      const workers = await liveWorkers(signal);
      say(line, summary(workers), workers.length === 0);
    } catch (failure) {
      // While scheduling is off they don't announce themselves, which their own view explains.
      if (!(failure instanceof Refusal)) {
        throw failure;
      }
    }
    return true;
  });
  return line;
}

/** @param {Worker['running'][number]} first */
function searchRow({ batch, index }) {
  const job =
    batch === undefined
      ? 'A job of no batch'
      : el('a', { href: batchAddress(batch, { from: index }) }, `Job ${index} of ${batch}`);
  const age = el('span');
  /** @param {Worker['running'][number]} search */
  const update = ({ ageMs, waitingForMemory }) =>
    say(age, `, for ${duration(ageMs / 1000)}${waitingForMemory ? ', waiting for memory' : ''}`);
  return { element: el('li', {}, job, age), update };
}

/** @param {Worker} first */
function workerRow({ id, host }) {
  const load = el('meter', { ariaLabel: `Busy threads of worker ${id}` });
  const facts = el('p', { className: 'quiet' });
  const searches = el('ul');
  const drawSearches = keptList(searches, (search) => (search.batch ? `${search.batch}/${search.index}` : search), searchRow);
  /** @param {Worker} worker */
  function update({ busy, threads, jobsPerSecond, waiting, heapUsedBytes, heapMaxBytes, running }) {
    const mebibytes = (/** @type {number} */ bytes) => count(Math.round(bytes / 2 ** 20));
    load.value = busy / threads;
    say(
      facts,
      listed([
        `${busy} of ${plural(threads, 'thread')} busy`,
        `${count(Math.round(10 * jobsPerSecond) / 10)} jobs a second`,
        waiting && `${plural(waiting, 'slow job')} waiting`,
        `heap ${mebibytes(heapUsedBytes)} of ${mebibytes(heapMaxBytes)} MiB`,
      ]),
    );
    drawSearches(running);
  }
  return { element: el('li', { className: 'batch' }, el('strong', {}, `${id} on ${host}`), load, facts, searches), update };
}

/** @type {(signal: AbortSignal) => View} */
export function workersView(signal) {
  const messages = note('workers-line');
  const list = el('ul', { id: 'workers', className: 'plain' });
  const draw = keptList(list, (/** @type {Worker} */ worker) => worker.id, workerRow);
  keepLoading(signal, 1000, messages, async () => {
    const workers = await liveWorkers(signal);
    say(messages, summary(workers), workers.length === 0);
    draw(workers);
    return true;
  });
  return { title: 'Workers', element: card('Workers', messages, list) };
}
