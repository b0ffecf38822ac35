// A page of a batch's results, with its filters.

/** @import { Latest } from './batch-view.js' */
/** @import { Result } from './types.js' */
import { batchAddress, query } from './address.js';
import { card, el, keptList, labelled, menu, note, row, say, showOrPassFocus, table } from './dom.js';
import { answerOf } from './kinds.js';
import { batchPath, parseResult, text } from './service.js';
import { hasEnded } from './standing.js';
import { keepLoading } from './tasks.js';

const PAGE = 50;
const SORTS = { '': 'all', 'invalid,failed': 'broken', unproven: 'unproven', unsolvable: 'unsolvable', cancelled: 'cancelled' };

/** No grid is among them, so a page is small whatever its boards. */
const COLUMNS =
  'index,id,kind,status,answer,optimal,lowerBound,largest,windsHorizontally,windsVertically,windsInDepth,spansHorizontally,spansVertically,spansInDepth,part,random,error';

/** @typedef {{only: string, id: string, from: number}} Filter */

/** @type {(filter: Filter) => Parameters<typeof query>[0]} */
const asValues = ({ only, id, from }) => ({ only, id, from: from || '' });

/**
 * @param {string} batch
 * @param {Latest} latest
 * @param {AbortSignal} signal
 * @param {() => void} onSample
 */
export function resultsView(batch, latest, signal, onSample) {
  const only = menu('only', SORTS);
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
  const messages = note('results-note quiet');
  const previous = el('a', { id: 'previous', hidden: true }, 'Previous');
  const next = el('a', { id: 'next', hidden: true }, 'Next');
  const scroller = table('Results', ['Index', 'Id', 'Answer'], rows);

  /** @type {Filter} */
  let filter = { only: '', id: '', from: -1 };
  let chosen = '';
  /** @type {Result[]} */
  let shown = [];
  /** Under a filter, only having been there tells where the page before starts. @type {Map<string, number>} */
  const startsBefore = new Map();
  let page = new AbortController();

  const find = () => {
    location.hash = batchAddress(batch, asValues({ only: only.value, id: id.value, from: from.valueAsNumber }));
  };
  only.addEventListener('change', () => {
    from.value = '';
    find();
  });
  id.addEventListener('input', () => {
    from.value = '';
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    find();
  });

  const draw = keptList(
    rows,
    (/** @type {Result} */ result) => result.index,
    (result) => {
      const link = el('a', { ariaLabel: `Result ${result.index}` }, String(result.index));
      const answer = el('td', { className: result.error ? 'error' : '' }, answerOf(result));
      const element = el('tr', {}, el('th', { scope: 'row' }, link), el('td', {}, result.id ?? ''), answer);
      element.addEventListener('click', ({ target }) => target !== link && getSelection()?.isCollapsed && link.click());
      function update() {
        link.href = batchAddress(batch, { ...asValues(filter), row: result.index });
        element.ariaCurrent = chosen === String(result.index) ? 'true' : null;
      }
      return { element, update };
    },
  );

  /** @param {AbortSignal} life */
  async function load(life) {
    const { status } = latest.state;
    if (!status) {
      return true;
    }
    const path = batchPath(
      batch,
      `/results${query({ ...asValues(filter), limit: PAGE + 1, wait: 'false', output: 'jsonl', columns: COLUMNS })}`,
    );
    const found = (await text(path, { signal: life })).split('\n').filter(Boolean).map(parseResult);
    shown = found.slice(0, PAGE);
    draw(shown);
    if (shown.some((result) => result.random)) {
      onSample();
    }
    const plain = filter.only === '' && filter.id === '';
    const after = plain && filter.from + PAGE < status.total ? filter.from + PAGE : plain ? undefined : found[PAGE]?.index;
    if (after !== undefined) {
      next.href = batchAddress(batch, asValues({ ...filter, from: after }));
      startsBefore.set(JSON.stringify({ ...filter, from: after }), filter.from);
    }
    showOrPassFocus(next, after !== undefined, scroller);
    const whole = hasEnded(status) || (plain && shown.length === PAGE);
    const none = plain ? 'There is no result here.' : 'No result matches.';
    say(messages, whole ? (shown.length > 0 ? '' : none) : 'Results appear as they come.');
    return !whole;
  }

  /** @param {URLSearchParams} address */
  function go(address) {
    chosen = address.get('row') ?? '';
    const wanted = { only: address.get('only') ?? '', id: address.get('id') ?? '', from: Number(address.get('from')) || 0 };
    if (JSON.stringify(wanted) === JSON.stringify(filter)) {
      draw(shown);
      return;
    }
    filter = wanted;
    only.value = filter.only;
    id.value = filter.id;
    from.value = String(filter.from || '');
    const before = filter.only || filter.id ? startsBefore.get(JSON.stringify(filter)) : Math.max(0, filter.from - PAGE);
    say(previous, before === undefined ? 'First' : 'Previous');
    previous.href = batchAddress(batch, asValues({ ...filter, from: before ?? 0 }));
    showOrPassFocus(previous, filter.from > 0, scroller);
    shown = [];
    draw(shown);
    say(messages, 'Looking…');
    page.abort();
    page = new AbortController();
    const life = AbortSignal.any([signal, page.signal]);
    latest.when(({ status }) => status !== undefined).then(() => keepLoading(life, 1000, messages, () => load(life)));
  }

  return { element: card('Results', form, row(previous, next), scroller, messages), go };
}
