// Shows the selected job, with its board and its result or progress.

/** @import { StatusStore } from './batch-view.js' */
/** @import { PickStore } from './layer-view.js' */
/** @import { Job, Result } from '../types.js' */
import { boardFigure } from '../board/drawing.js';
import { fitsEditor, loadJob } from '../board/editor-state.js';
import { el, setText, statusLine } from '../common/dom.js';
import { jobTitle, plural } from '../common/format.js';
import { queryString } from '../common/routes.js';
import { Store } from '../common/store.js';
import { describeResult, KINDS } from '../kinds/kinds.js';
import { batchPath, fetchLayer, fetchText, parseResult, RefusedError } from '../service/client.js';
import { describeUnanswered, hasEnded } from './batch-progress.js';
import { layerView } from './layer-view.js';
import { regionTable } from './region-table.js';
import { poll } from './requests.js';
import { BRIEF_COLUMNS } from './result-list-view.js';

const MAX_JOB_CHARACTERS = 2000;

/** Only the labels are left out, because they are fetched a layer at a time. */
const COLUMNS = `${BRIEF_COLUMNS},meta,best,nullity,presses,witness,attemptPresses,attemptError,shape,sizes,openCells,connectedHorizontally,connectedVertically,connectedInDepth,windingRank,regions`;

/** @typedef {{batch: string, index: number, signal: AbortSignal}} Selection */

/** @type {(selection: Selection, resource: string, query?: Record<string, string>) => Promise<string>} */
const fetchLine = async ({ batch, index, signal }, resource, query) =>
  (
    await fetchText(batchPath(batch, `/${resource}${queryString({ wait: 'false', limit: 1, from: index, ...query })}`), {
      signal,
    })
  ).trim();

/** @param {Job} job */
function playLink(job) {
  const link = el('a', { className: 'play', href: '#/try' }, 'Play or edit this board');
  link.addEventListener('click', () => loadJob(job));
  return fitsEditor(job) ? [link] : [];
}

/** @type {(line: string) => HTMLElement} */
const asText = (line) => el('pre', {}, line.length > MAX_JOB_CHARACTERS ? `${line.slice(0, MAX_JOB_CHARACTERS)}…` : line);

/** With no result, only the service can tell. The job itself may be too large to fetch just for its kind.
 * @type {(selection: Selection, result?: Result) => Promise<boolean>}
 */
async function hasRegions({ batch, index, signal }, result) {
  if (result) {
    return Boolean(KINDS.get(result.kind ?? '')?.hasRegions) && result.status !== 'invalid' && !result.random && !result.part;
  }
  return fetchLayer(batch, { index }, signal).then(Boolean, (failure) => {
    if (failure instanceof RefusedError && failure.status === 409) {
      return false;
    }
    throw failure;
  });
}

/** @type {(selection: Selection, result?: Result) => HTMLElement[]} */
function drawRegions({ batch, index, signal }, result) {
  /** @type {PickStore} */
  const pick = new Store({ label: 0 });
  const picked = statusLine('picked');
  pick.watch(({ label }) => {
    const size = result?.regions?.find((region) => region.label === label)?.size;
    const detail = size ? `It has ${plural(size, 'cell')}.` : result?.regions ? 'It is not among those in the table.' : '';
    setText(
      picked,
      label ? `Region ${label} is marked. ${detail}` : 'Click a region to mark it, or use the arrow keys in the picture.',
    );
  }, signal);
  const missing = [!result?.shape && '“Measure porosity and sizes”', !result?.regions && '“Regions to list”'].filter(Boolean);
  return [
    el(
      'div',
      { className: 'columns' },
      el('div', { className: 'stack' }, layerView(batch, index, pick, signal), picked),
      ...(result?.regions?.length ? [regionTable(batch, result, pick, signal)] : []),
    ),
    el(
      'p',
      { className: 'muted' },
      result?.answer && missing.length ? `To learn more, submit it with ${missing.join(' and ')}.` : '',
    ),
  ];
}

/** @type {(selection: Selection, result?: Result) => Promise<HTMLElement[]>} */
async function drawJob(selection, result) {
  if (await hasRegions(selection, result)) {
    return drawRegions(selection, result);
  }
  const line = await fetchLine(selection, 'jobs');
  try {
    /** @type {Job} */
    const job = JSON.parse(line);
    const kind = KINDS.get(job.kind);
    if (kind && !kind.hasRegions && job.grid && result?.status !== 'invalid') {
      const found = result && { ...result, ...result.best };
      const legend = el('p', { className: 'muted' }, found ? kind.legend(found, job) : '');
      return [...kind.scenes(job, found).map(boardFigure), legend, ...playLink(job)];
    }
  } catch {
    // An invalid job that has no result yet may be any text.
  }
  return [asText(line)];
}

/** @param {Result} result */
const factsOf = (result) => [
  ...(result.status === 'ok' && !result.random ? (KINDS.get(result.kind ?? '')?.facts(result) ?? []) : []),
  ...(result.meta === undefined ? [] : [`Its meta is ${JSON.stringify(result.meta)}`]),
];

/**
 * @param {string} batch
 * @param {StatusStore} statusStore
 * @param {AbortSignal} signal
 */
export function resultView(batch, statusStore, signal) {
  const heading = el('h2');
  const answer = statusLine('answer');
  const facts = el('ul', { className: 'facts' });
  const boards = el('div', { className: 'stack' });
  const messages = statusLine('muted');
  const element = el(
    'section',
    { id: 'selected-result', className: 'card', ariaLabel: 'The chosen job', hidden: true },
    heading,
    answer,
    facts,
    boards,
    messages,
  );
  /** @type {string | null} */
  let selectedIndex = null;
  let resultRequests = new AbortController();

  /** @param {Selection} selection */
  function show(selection) {
    const { index } = selection;
    /** @type {'nothing' | 'job' | 'result'} */
    let drawn = 'nothing';
    poll(selection.signal, 300, messages, async () => {
      const { status } = statusStore.state;
      if (!status || drawn === 'result') {
        return !status;
      }
      if (!(index < status.total)) {
        setText(answer, 'There is no such job.');
        return status.state === 'submitting';
      }
      const line = await fetchLine(selection, 'results', { output: 'jsonl', columns: COLUMNS });
      const result = line === '' ? undefined : parseResult(line);
      setText(heading, jobTitle(index, result?.id));
      setText(answer, result ? describeResult(result) : describeUnanswered(status, index), result?.error !== undefined);
      facts.replaceChildren(...(result ? factsOf(result) : []).map((fact) => el('li', {}, fact)));
      if (result || drawn === 'nothing') {
        const parts = await drawJob(selection, result);
        selection.signal.throwIfAborted();
        boards.replaceChildren(...parts);
        if (drawn === 'nothing') {
          element.scrollIntoView({ block: 'nearest' });
        }
        drawn = result ? 'result' : 'job';
      }
      return !result && !hasEnded(status);
    });
  }

  /** @param {string | null} index */
  function navigate(index) {
    if (index === selectedIndex) {
      return;
    }
    selectedIndex = index;
    resultRequests.abort();
    element.hidden = index === null;
    if (index !== null) {
      resultRequests = new AbortController();
      setText(heading, jobTitle(Number(index)));
      for (const part of [answer, facts, boards, messages]) {
        part.replaceChildren();
      }
      element.scrollIntoView({ block: 'nearest' });
      show({ batch, index: Number(index), signal: AbortSignal.any([signal, resultRequests.signal]) });
    }
  }

  return { element, navigate };
}
