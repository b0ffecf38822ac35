// Shows one page of a batch's jobs with their results, and the form that filters them.

import { card, dropdown, el, keyedList, labelled, setText, setVisible, statusLine, table } from '../common/dom.js';
/** @import { StatusStore } from './batch-view.js' */
/** @import { Result } from '../types.js' */
import { formatRows, plural } from '../common/format.js';
import { batchLink, queryString } from '../common/routes.js';
import { describeResult } from '../kinds/kinds.js';
import { batchPath, fetchText, parseResult } from '../service/client.js';
import { describeUnanswered, hasEnded } from './batch-progress.js';
import { poll } from './requests.js';

const PAGE_SIZE = 50;
const OUTCOMES = ['ok', 'solvable', 'unsolvable', 'unproven', 'invalid', 'failed', 'cancelled'];

/** These columns hold no grid, so a page of results is small however large its boards are. */
export const BRIEF_COLUMNS =
  'index,id,kind,status,answer,optimal,lowerBound,attemptWorks,largest,windsHorizontally,windsVertically,windsInDepth,spansHorizontally,spansVertically,spansInDepth,part,random,error';

/** With a filter, skipped is the number of matches before the page, or -1 if the page was not reached from the first.
 * @typedef {{only: string, id: string, from: number, skipped: number}} Filter
 */

/** @type {(filter: Filter) => boolean} */
const isUnfiltered = ({ only, id }) => only === '' && id === '';

/** @type {(filter: Filter) => Parameters<typeof queryString>[0]} */
const filterParams = (filter) => ({
  only: filter.only,
  id: filter.id,
  from: filter.from || '',
  skipped: isUnfiltered(filter) || filter.skipped <= 0 ? '' : filter.skipped,
});

/** @param {URLSearchParams} params */
function filterOf(params) {
  const filter = {
    only: params.get('only') ?? '',
    id: params.get('id') ?? '',
    from: Number(params.get('from')) || 0,
    skipped: 0,
  };
  return { ...filter, skipped: isUnfiltered(filter) || filter.from === 0 ? filter.from : Number(params.get('skipped')) || -1 };
}

/** A cancelled search's best answer is asked for without its presses, and so comes under nested names.
 * @param {string} line
 * @returns {Result}
 */
function parseRow(line) {
  const { 'best.answer': answer, 'best.lowerBound': lowerBound } = JSON.parse(line);
  return { ...parseResult(line), best: answer === undefined ? undefined : { answer, lowerBound } };
}

/** @typedef {{index: number, id?: string, text: string, isError: boolean, href: string, isSelected: boolean}} Row */

/** @param {Row} initial */
function jobRow({ index }) {
  const link = el('a', { ariaLabel: `Job ${index}` }, String(index));
  const [idCell, answer] = [el('td'), el('td')];
  const element = el('tr', {}, el('th', { scope: 'row' }, link), idCell, answer);
  element.addEventListener('click', ({ target }) => target !== link && getSelection()?.isCollapsed && link.click());
  /** @param {Row} current */
  function update({ id = '', text, isError, href, isSelected }) {
    setText(idCell, id);
    setText(answer, text, isError);
    link.href = href;
    element.ariaCurrent = isSelected ? 'true' : null;
  }
  return { element, update };
}

/**
 * @param {string} batch
 * @param {StatusStore} statusStore
 * @param {AbortSignal} signal
 * @param {() => void} onSample
 */
export function resultListView(batch, statusStore, signal, onSample) {
  const only = dropdown('only', { '': 'all', ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, outcome])) });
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
  const range = el('span', { id: 'rows-in-view', className: 'muted' });
  const pageLinks = ['First', 'Previous', 'Next', 'Last'].map((name) => el('a', { id: name.toLowerCase(), hidden: true }, name));
  const scroller = table('Jobs', ['Index', 'Id', 'Result'], rows);
  const drawRows = keyedList(rows, (/** @type {Row} */ job) => job.index, jobRow);

  /** @type {Filter} */
  let filter = { only: '', id: '', from: -1, skipped: 0 };
  let selectedIndex = '';
  /** This has the page's results and the first of the next page, once they have been read.
   * @type {Result[] | undefined}
   */
  let found;
  /** With a filter, the previous page's start can't be calculated, so it is remembered from the visit to that page.
   * @type {Map<string, Filter>}
   */
  const previousPages = new Map();
  let pageRequests = new AbortController();

  const applyFilter = () => {
    location.hash = batchLink(batch, { only: only.value, id: id.value, from: from.valueAsNumber || '' });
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

  /** Returns the first, previous, next and last page, where each exists and is known.
   * @param {number} total
   */
  function otherPages(total) {
    const startingAt = (/** @type {number} */ index, skipped = index) => ({ ...filter, from: index, skipped });
    const first = filter.from > 0 && startingAt(0);
    if (isUnfiltered(filter)) {
      const hasMore = filter.from + PAGE_SIZE < total;
      const last = startingAt(total - 1 - ((total - 1) % PAGE_SIZE));
      return [
        first,
        first && startingAt(Math.max(0, filter.from - PAGE_SIZE)),
        hasMore && startingAt(filter.from + PAGE_SIZE),
        hasMore && last,
      ];
    }
    const nextResult = found?.[PAGE_SIZE];
    const next = nextResult && startingAt(nextResult.index, filter.skipped < 0 ? -1 : filter.skipped + PAGE_SIZE);
    if (next) {
      previousPages.set(JSON.stringify(next), filter);
    }
    return [first, previousPages.get(JSON.stringify(filter)), next, undefined];
  }

  /** @type {(shown: number, total: number) => string} */
  function describeRange(shown, total) {
    const { statistics } = statusStore.state;
    if (isUnfiltered(filter)) {
      return formatRows(filter.from, shown, total);
    }
    const counted = filter.id === '' && statistics?.caughtUp ? statistics.counts[filter.only] : undefined;
    const matches = found?.[PAGE_SIZE] ? counted && Math.max(counted, filter.skipped + shown + 1) : filter.skipped + shown;
    return filter.skipped < 0
      ? `${plural(shown, 'row')} from index ${filter.from}${counted ? `, of ${plural(counted, 'match', 'matches')} in all` : ''}`
      : formatRows(filter.skipped, shown, matches || undefined);
  }

  function draw() {
    const { status } = statusStore.state;
    if (!status) {
      return;
    }
    const results = new Map(found?.slice(0, PAGE_SIZE).map((result) => [result.index, result]));
    const length = Math.min(PAGE_SIZE, status.total - filter.from);
    const indexes =
      found && isUnfiltered(filter) ? Array.from({ length }, (_, offset) => filter.from + offset) : [...results.keys()];
    drawRows(
      indexes.map((index) => {
        const result = results.get(index);
        return {
          index,
          id: result?.id,
          text: result ? describeResult(result) : describeUnanswered(status, index),
          isError: result?.error !== undefined,
          href: batchLink(batch, { ...filterParams(filter), row: index }),
          isSelected: selectedIndex === String(index),
        };
      }),
    );
    setText(range, indexes.length === 0 ? '' : describeRange(indexes.length, status.total));
    const pages = otherPages(status.total);
    pageLinks.forEach((link, position) => {
      const page = pages[position];
      link.href = batchLink(batch, page ? filterParams(page) : {});
      setVisible(link, Boolean(page), scroller);
    });
  }

  /** @param {AbortSignal} pageSignal */
  async function load(pageSignal) {
    const { status } = statusStore.state;
    const { only, id, from } = filter;
    const columns = `${BRIEF_COLUMNS},best.answer,best.lowerBound`;
    const query = queryString({ only, id, from, limit: PAGE_SIZE + 1, wait: 'false', output: 'jsonl', columns });
    found = (await fetchText(batchPath(batch, `/results${query}`), { signal: pageSignal }))
      .split('\n')
      .filter(Boolean)
      .map(parseRow);
    draw();
    if (found.some((result) => result.random)) {
      onSample();
    }
    const isComplete = (status !== undefined && hasEnded(status)) || (isUnfiltered(filter) && found.length > PAGE_SIZE);
    const emptyMessage = isUnfiltered(filter) ? 'There is no job here.' : `No result matches${isComplete ? '' : ' so far'}.`;
    setText(messages, rows.hasChildNodes() ? '' : emptyMessage);
    return !isComplete;
  }

  /** @param {URLSearchParams} params */
  function navigate(params) {
    selectedIndex = params.get('row') ?? '';
    if (JSON.stringify(filterOf(params)) !== JSON.stringify(filter)) {
      filter = filterOf(params);
      only.value = filter.only;
      id.value = filter.id;
      from.value = String(filter.from || '');
      found = undefined;
      setText(messages, 'Looking…');
      pageRequests.abort();
      pageRequests = new AbortController();
      const pageSignal = AbortSignal.any([signal, pageRequests.signal]);
      statusStore.when(({ status }) => status !== undefined).then(() => poll(pageSignal, 1000, messages, () => load(pageSignal)));
    }
    draw();
  }

  statusStore.watch(draw, signal);
  return {
    element: card('Jobs', form, el('div', { className: 'row pages' }, range, ...pageLinks), scroller, messages),
    navigate,
  };
}
