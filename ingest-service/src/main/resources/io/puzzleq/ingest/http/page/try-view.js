// A small board to click together, solved in one call.

/** @import { View } from './types.js' */
import { boardEditor } from './board-editor.js';
import { card, el, labelled, menu, note, row, say } from './dom.js';
import { answerOf, KINDS } from './kinds.js';
import { solve } from './service.js';
import { actionButton } from './tasks.js';
import { cellsOf, edit, jobOf, MOST_SIDE, toggle, trial } from './trial.js';

/** @type {(id: string, names: string[]) => HTMLSelectElement} */
const choice = (id, names) => menu(id, Object.fromEntries(names.map((name) => [name, name])));

/** The board follows each keystroke, so nothing moves under the click that leaves the field.
 * @param {'rows' | 'cols'} side
 */
function sideInput(side) {
  const input = el('input', {
    id: side,
    type: 'number',
    min: '1',
    max: String(MOST_SIDE),
    required: true,
    value: String(trial.state.board[side]),
  });
  input.addEventListener('input', () => input.validity.valid && edit({ [side]: input.valueAsNumber }));
  input.addEventListener('blur', () => {
    input.value = String(trial.state.board[side]);
  });
  return input;
}

/** @type {(signal: AbortSignal) => View} */
export function tryView(signal) {
  const kind = choice('kind', ['donut', 'lights-out']);
  const wrap = choice('wrap', ['both', 'horizontal', 'vertical', 'none']);
  const editor = boardEditor(toggle);
  const answer = note('answer');
  const legend = el('p', { className: 'quiet' });
  const solveButton = actionButton('Solve', 'primary solve', answer, async () => {
    const { board } = trial.state;
    say(answer, 'Solving…');
    const result = await solve(KINDS.get(board.kind)?.forDrawing(jobOf(board)) ?? {}, signal);
    if (board === trial.state.board) {
      trial.set({ result });
    }
  });
  const shuffle = el('button', { id: 'shuffle', type: 'button' }, 'Random');
  const clear = el('button', { id: 'clear', type: 'button' }, 'Clear');
  const controls = row(
    labelled('Puzzle', kind),
    labelled('Edges that join', wrap),
    labelled('Rows', sideInput('rows')),
    labelled('Columns', sideInput('cols')),
  );

  kind.addEventListener('change', () => edit({ kind: kind.value, wrap: KINDS.get(kind.value)?.wrap }));
  wrap.addEventListener('change', () => edit({ wrap: wrap.value }));
  shuffle.addEventListener('click', () => edit({ cells: cellsOf(() => Number(Math.random() < 0.5)) }));
  clear.addEventListener('click', () => edit({ cells: cellsOf(() => 0) }));
  controls.addEventListener(
    'keydown',
    ({ key, target }) => key === 'Enter' && target instanceof HTMLInputElement && solveButton.click(),
  );

  trial.watch(({ board, result }) => {
    const puzzle = KINDS.get(board.kind);
    const solved = result?.status === 'ok' ? result : undefined;
    kind.value = board.kind;
    wrap.value = board.wrap;
    puzzle?.scenes(jobOf(board), solved).slice(0, 1).forEach(editor.draw);
    say(answer, result ? answerOf(result) : '', result?.error !== undefined);
    say(legend, (solved && puzzle?.legend(solved)) ?? '');
  }, signal);

  const help = el('p', { className: 'quiet' }, 'Click a cell, or use the arrow keys and Space. Dashed edges are joined.');
  // With autocomplete off, Back doesn't put old values into the controls.
  const form = el(
    'form',
    { className: 'stack', autocomplete: 'off' },
    controls,
    help,
    editor.element,
    row(solveButton, shuffle, clear),
  );
  return { title: 'Try a board', element: card('Try a board', form, answer, legend) };
}
