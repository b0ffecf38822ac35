// The chosen result, with its board.

/** @import { Latest } from './batch-view.js' */
/** @import { Job, Result } from './types.js' */
import { picture } from './board.js';
import { el, note, say } from './dom.js';
import { answerOf, KINDS } from './kinds.js';
import { batchPath, parseResult, Refusal, solve, text } from './service.js';
import { hasEnded } from './standing.js';
import { keepLoading } from './tasks.js';
import { canTake, take } from './trial.js';

const SHOWN_CHARACTERS = 2000;

/** @param {Job} job */
function playLink(job) {
  const link = el('a', { className: 'play', href: '#/try' }, 'Play or edit this board');
  link.addEventListener('click', () => take(job));
  return canTake(job) ? [link] : [];
}

/** @type {(line: string) => HTMLElement} */
const asText = (line) => el('pre', {}, line.length > SHOWN_CHARACTERS ? `${line.slice(0, SHOWN_CHARACTERS)}…` : line);

/**
 * @param {string} jobLine
 * @param {Result} result
 * @param {AbortSignal} signal
 */
async function drawing(jobLine, result, signal) {
  const kind = KINDS.get(result.kind ?? '');
  if (!kind || result.status === 'invalid' || result.random) {
    return [asText(jobLine)];
  }
  /** @type {Job} */
  const job = JSON.parse(jobLine);
  let drawn = result.status === 'ok' ? result : undefined;
  if (drawn && !kind.isDrawable(drawn)) {
    const again = await solve(kind.forDrawing(job), signal).catch((failure) => {
      if (!(failure instanceof Refusal && failure.status === 413)) {
        throw failure;
      }
    });
    drawn = again?.status === 'ok' ? again : undefined;
  }
  const legend = drawn
    ? kind.legend(drawn, job)
    : result.status === 'ok'
      ? 'It is too large to mark here. puzzleq show draws it.'
      : '';
  const pictures = kind.scenes(job, drawn).map(picture);
  return [
    ...(pictures.length > 2 ? [el('div', { className: 'sheet' }, ...pictures)] : pictures),
    el('p', { className: 'quiet' }, legend),
    ...playLink(job),
  ];
}

/**
 * @param {string} batch
 * @param {Latest} latest
 * @param {AbortSignal} signal
 */
export function resultView(batch, latest, signal) {
  const heading = el('h2');
  const answer = note('answer');
  const boards = el('div', { className: 'stack' });
  const messages = note('quiet');
  const element = el(
    'section',
    { id: 'chosen', className: 'card', ariaLabel: 'The chosen result', hidden: true },
    heading,
    answer,
    boards,
    messages,
  );
  /** @type {string | null} */
  let chosen = null;
  let choice = new AbortController();

  /** @param {string | null} index */
  function go(index) {
    if (index === chosen) {
      return;
    }
    chosen = index;
    choice.abort();
    element.hidden = index === null;
    if (index === null) {
      return;
    }
    choice = new AbortController();
    const life = AbortSignal.any([signal, choice.signal]);
    const lineOf = async (/** @type {string} */ what) =>
      (await text(batchPath(batch, `/${what}?wait=false&limit=1&from=${encodeURIComponent(index)}`), { signal: life })).trim();
    say(heading, `Result ${index}`);
    say(answer, '');
    say(messages, '');
    boards.replaceChildren();
    element.scrollIntoView({ block: 'nearest' });
    keepLoading(life, 300, messages, async () => {
      const ended = latest.state.status !== undefined && hasEnded(latest.state.status);
      const line = await lineOf('results');
      if (line === '') {
        say(answer, ended ? 'There is no such result.' : 'Waiting for a worker…');
        return !ended;
      }
      const result = parseResult(line);
      say(heading, `Result ${index}${result.id === undefined ? '' : `: ${result.id}`}`);
      say(answer, answerOf(result), result.error !== undefined);
      const parts = await drawing(await lineOf('jobs'), result, life);
      life.throwIfAborted();
      boards.replaceChildren(...parts);
      return false;
    });
  }

  return { element, go };
}
