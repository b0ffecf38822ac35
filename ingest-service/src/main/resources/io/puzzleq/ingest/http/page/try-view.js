// A small board to click together, solved in one call.

/** @import { View } from './types.js' */
import { picture } from './board.js';
import { boardEditor } from './board-editor.js';
import { card, el, labelled, menu, note, row, say } from './dom.js';
import { HOLE } from './grids.js';
import { answerOf, KINDS } from './kinds.js';
import { solve } from './service.js';
import { actionButton } from './tasks.js';
import { cellsOf, click, edit, isWon, jobOf, MOST_SIDE, reshape, statesOf, trial } from './trial.js';
import { PATTERNS } from './wiring.js';
import { plural } from './words.js';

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
  input.addEventListener('input', () => input.validity.valid && reshape({ [side]: input.valueAsNumber }));
  input.addEventListener('blur', () => {
    input.value = String(trial.state.board[side]);
  });
  return input;
}

/** @param {AbortSignal} signal */
function ruleControls(signal) {
  const pattern = choice('pattern', [...Object.keys(PATTERNS), 'own']);
  const states = choice('states', [...'23456789']);
  const tool = menu('tool', { light: 'changes a light', hole: 'makes or fills a hole', play: 'presses, as in play' });
  const element = row(labelled('A press reaches', pattern), labelled('States', states), labelled('A click', tool));
  pattern.addEventListener('change', () => edit({ pattern: pattern.value }));
  states.addEventListener('change', () => reshape({ states: Number(states.value) }));
  tool.addEventListener('change', () => edit({ tool: tool.value }));
  trial.watch(({ board }) => {
    element.hidden = board.kind !== 'lights-out';
    Object.assign(pattern.lastElementChild ?? {}, { disabled: !board.own.toggles && typeof board.own.pattern !== 'object' });
    pattern.value = board.pattern;
    states.value = String(board.states);
    tool.value = board.tool;
  }, signal);
  return element;
}

/** Holes stay. */
function shuffled() {
  const { board } = trial.state;
  return cellsOf((row, col) => (board.cells[row]?.[col] === HOLE ? HOLE : Math.floor(statesOf(board) * Math.random())));
}

/** @type {(signal: AbortSignal) => View} */
export function tryView(signal) {
  const kind = choice('kind', ['donut', 'lights-out']);
  const wrap = choice('wrap', ['both', 'horizontal', 'vertical', 'none']);
  const editor = boardEditor(click);
  const goal = el('div');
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

  kind.addEventListener('change', () => reshape({ kind: kind.value, wrap: KINDS.get(kind.value)?.wrap }));
  wrap.addEventListener('change', () => edit({ wrap: wrap.value }));
  shuffle.addEventListener('click', () => edit({ cells: shuffled() }));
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
    const scenes = puzzle?.scenes(jobOf(board), solved) ?? [];
    scenes.slice(0, 1).forEach(editor.draw);
    goal.replaceChildren(...scenes.slice(1).map(picture));
    const play =
      board.played === 0
        ? ''
        : `${isWon(board) ? 'Solved in ' : ''}${plural(board.played, 'press', 'presses')}${isWon(board) ? '' : ' so far'}`;
    say(answer, result ? answerOf(result) : play, result?.error !== undefined);
    say(legend, (solved && puzzle?.legend(solved, jobOf(board))) ?? '');
  }, signal);

  const help = el('p', { className: 'quiet' }, 'Click a cell, or use the arrow keys and Space. Dashed edges are joined.');
  // With autocomplete off, Back doesn't put old values into the controls.
  const form = el(
    'form',
    { className: 'stack', autocomplete: 'off' },
    controls,
    ruleControls(signal),
    help,
    editor.element,
    row(solveButton, shuffle, clear),
  );
  return { title: 'Try a board', element: card('Try a board', form, answer, legend, goal) };
}
