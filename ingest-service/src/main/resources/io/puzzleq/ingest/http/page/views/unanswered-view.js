// Lists a batch's running jobs, and the first of those that wait.

import { card, el, keyedList, setText } from '../common/dom.js';
import { formatCount, jobTitle } from '../common/format.js';
import { batchLink } from '../common/routes.js';
import { describeUnanswered, finishedCount, hasEnded } from './batch-progress.js';

/** @import { StatusStore } from './batch-view.js' */

const MAX_WAITING = 5;

/** @type {(batch: string, statusStore: StatusStore, signal: AbortSignal) => HTMLElement} */
export function unansweredView(batch, statusStore, signal) {
  const list = el('ul', { className: 'unbulleted' });
  const rest = el('p', { className: 'muted' });
  const element = Object.assign(card('Running and waiting', list, rest), { id: 'unanswered' });
  const draw = keyedList(
    list,
    (/** @type {{index: number, text: string}} */ job) => job.index,
    ({ index }) => {
      const state = el('span');
      const link = el('a', { href: batchLink(batch, { from: index, row: index }) }, jobTitle(index));
      return { element: el('li', {}, link, ': ', state), update: ({ text }) => setText(state, text) };
    },
  );
  statusStore.watch(({ status, statistics }) => {
    element.hidden = !status || hasEnded(status) || finishedCount(status) >= status.total;
    if (status) {
      const running = status.running?.map(({ index }) => index) ?? [];
      const waiting = statistics?.unanswered.filter((index) => !running.includes(index)).slice(0, MAX_WAITING) ?? [];
      draw([...running, ...waiting].map((index) => ({ index, text: describeUnanswered(status, index) })));
      const others = status.total - finishedCount(status) - running.length - waiting.length;
      setText(rest, others > 0 ? `${formatCount(others)} more ${others === 1 ? 'is' : 'are'} waiting.` : '');
    }
  }, signal);
  return element;
}
