// Shows the selected result, with its board.

/** @import { StatusStore } from './batch-view.js' */
/** @import { Job, Result } from '../types.js' */
import { boardFigure } from '../board/drawing.js';
import { fitsEditor, loadJob } from '../board/editor-state.js';
import { el, setText, statusLine } from '../common/dom.js';
import { describeResult, KINDS } from '../kinds/kinds.js';
import { batchPath, fetchText, parseResult, RefusedError, solve } from '../service/client.js';
import { hasEnded } from './batch-progress.js';
import { poll } from './requests.js';

const MAX_JOB_CHARACTERS = 2000;

/** @param {Job} job */
function playLink(job) {
  const link = el('a', { className: 'play', href: '#/try' }, 'Play or edit this board');
  link.addEventListener('click', () => loadJob(job));
  return fitsEditor(job) ? [link] : [];
}

/** @type {(line: string) => HTMLElement} */
const asText = (line) => el('pre', {}, line.length > MAX_JOB_CHARACTERS ? `${line.slice(0, MAX_JOB_CHARACTERS)}…` : line);

/**
 * @param {string} jobLine
 * @param {Result} result
 * @param {AbortSignal} signal
 */
async function drawResult(jobLine, result, signal) {
  const kind = KINDS.get(result.kind ?? '');
  if (!kind || result.status === 'invalid' || result.random) {
    return [asText(jobLine)];
  }
  /** @type {Job} */
  const job = JSON.parse(jobLine);
  let drawable = result.status === 'ok' ? result : undefined;
  if (drawable && !kind.isDrawable(drawable)) {
    const solvedAgain = await solve(kind.withDrawingFields(job), signal).catch((failure) => {
      if (!(failure instanceof RefusedError && failure.status === 413)) {
        throw failure;
      }
    });
    drawable = solvedAgain?.status === 'ok' ? solvedAgain : undefined;
  }
  const legend = drawable
    ? kind.legend(drawable, job)
    : result.status === 'ok'
      ? 'It is too large to mark here. puzzleq show draws it.'
      : '';
  const pictures = kind.scenes(job, drawable).map(boardFigure);
  return [
    ...(pictures.length > 2 ? [el('div', { className: 'layers' }, ...pictures)] : pictures),
    el('p', { className: 'muted' }, legend),
    ...playLink(job),
  ];
}

/**
 * @param {string} batch
 * @param {StatusStore} statusStore
 * @param {AbortSignal} signal
 */
export function resultView(batch, statusStore, signal) {
  const heading = el('h2');
  const answer = statusLine('answer');
  const boards = el('div', { className: 'stack' });
  const messages = statusLine('muted');
  const element = el(
    'section',
    { id: 'selected-result', className: 'card', ariaLabel: 'The chosen result', hidden: true },
    heading,
    answer,
    boards,
    messages,
  );
  /** @type {string | null} */
  let selectedIndex = null;
  let resultRequests = new AbortController();

  /** @param {string | null} index */
  function navigate(index) {
    if (index === selectedIndex) {
      return;
    }
    selectedIndex = index;
    resultRequests.abort();
    element.hidden = index === null;
    if (index === null) {
      return;
    }
    resultRequests = new AbortController();
    const resultSignal = AbortSignal.any([signal, resultRequests.signal]);
    const fetchLine = async (/** @type {string} */ resource) =>
      (
        await fetchText(batchPath(batch, `/${resource}?wait=false&limit=1&from=${encodeURIComponent(index)}`), {
          signal: resultSignal,
        })
      ).trim();
    setText(heading, `Result ${index}`);
    setText(answer, '');
    setText(messages, '');
    boards.replaceChildren();
    element.scrollIntoView({ block: 'nearest' });
    poll(resultSignal, 300, messages, async () => {
      const ended = statusStore.state.status !== undefined && hasEnded(statusStore.state.status);
      const line = await fetchLine('results');
      if (line === '') {
        setText(answer, ended ? 'There is no such result.' : 'Waiting for a worker…');
        return !ended;
      }
      const result = parseResult(line);
      setText(heading, `Result ${index}${result.id === undefined ? '' : `: ${result.id}`}`);
      setText(answer, describeResult(result), result.error !== undefined);
      const parts = await drawResult(await fetchLine('jobs'), result, resultSignal);
      resultSignal.throwIfAborted();
      boards.replaceChildren(...parts);
      return false;
    });
  }

  return { element, navigate };
}
