// Shows an editor for a small board, which the service solves in one request.

/** @import { View } from '../types.js' */
import { boardFigure } from '../board/drawing.js';
import { boardEditor } from '../board/editor.js';
import { clickCell, edit, editorStore, fillCells, isWon, jobOf, MAX_SIDE, reshape, statesOf } from '../board/editor-state.js';
import { card, dropdown, el, labelled, row, setText, statusLine } from '../common/dom.js';
import { plural } from '../common/format.js';
import { HOLE } from '../kinds/grids.js';
import { describeResult, KINDS } from '../kinds/kinds.js';
import { PATTERNS } from '../kinds/press-patterns.js';
import { solve } from '../service/client.js';
import { actionButton } from './requests.js';

/** @type {(id: string, names: string[]) => HTMLSelectElement} */
const dropdownOfNames = (id, names) => dropdown(id, Object.fromEntries(names.map((name) => [name, name])));

/** The board is resized on each keystroke. If it were resized on blur, it would move under the click that leaves the field.
 * @param {'rows' | 'cols'} side
 */
function sideInput(side) {
  const input = el('input', {
    id: side,
    type: 'number',
    min: '1',
    max: String(MAX_SIDE),
    required: true,
    value: String(editorStore.state.board[side]),
  });
  input.addEventListener('input', () => input.validity.valid && reshape({ [side]: input.valueAsNumber }));
  input.addEventListener('blur', () => {
    input.value = String(editorStore.state.board[side]);
  });
  return input;
}

/** @param {AbortSignal} signal */
function ruleControls(signal) {
  const pattern = dropdownOfNames('pattern', [...Object.keys(PATTERNS), 'own']);
  const states = dropdownOfNames('states', [...'23456789']);
  const tool = dropdown('tool', { light: 'changes a light', hole: 'makes or fills a hole', play: 'presses, as in play' });
  const element = row(labelled('A press reaches', pattern), labelled('States', states), labelled('A click', tool));
  pattern.addEventListener('change', () => edit({ pattern: pattern.value }));
  states.addEventListener('change', () => reshape({ states: Number(states.value) }));
  tool.addEventListener('change', () => edit({ tool: tool.value }));
  editorStore.watch(({ board }) => {
    element.hidden = board.kind !== 'lights-out';
    Object.assign(pattern.lastElementChild ?? {}, { disabled: !board.own.toggles && typeof board.own.pattern !== 'object' });
    pattern.value = board.pattern;
    states.value = String(board.states);
    tool.value = board.tool;
  }, signal);
  return element;
}

/** Keeps the holes where they are. */
function randomCells() {
  const { board } = editorStore.state;
  return fillCells((row, col) => (board.cells[row]?.[col] === HOLE ? HOLE : Math.floor(statesOf(board) * Math.random())));
}

/** @type {(signal: AbortSignal) => View} */
export function tryView(signal) {
  const kind = dropdownOfNames('kind', ['donut', 'lights-out']);
  const wrap = dropdownOfNames('wrap', ['both', 'horizontal', 'vertical', 'none']);
  const editor = boardEditor(clickCell);
  const goal = el('div');
  const answer = statusLine('answer');
  const legend = el('p', { className: 'muted' });
  const solveButton = actionButton('Solve', 'primary solve', answer, async () => {
    const { board } = editorStore.state;
    setText(answer, 'Solving…');
    const result = await solve(KINDS.get(board.kind)?.withDrawingFields(jobOf(board)) ?? {}, signal);
    if (board === editorStore.state.board) {
      editorStore.set({ result });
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
  shuffle.addEventListener('click', () => edit({ cells: randomCells() }));
  clear.addEventListener('click', () => edit({ cells: fillCells(() => 0) }));
  controls.addEventListener(
    'keydown',
    ({ key, target }) => key === 'Enter' && target instanceof HTMLInputElement && solveButton.click(),
  );

  editorStore.watch(({ board, result }) => {
    const puzzle = KINDS.get(board.kind);
    const solved = result?.status === 'ok' ? result : undefined;
    kind.value = board.kind;
    wrap.value = board.wrap;
    const scenes = puzzle?.scenes(jobOf(board), solved) ?? [];
    scenes.slice(0, 1).forEach(editor.draw);
    goal.replaceChildren(...scenes.slice(1).map(boardFigure));
    const playStatus =
      board.played === 0
        ? ''
        : `${isWon(board) ? 'Solved in ' : ''}${plural(board.played, 'press', 'presses')}${isWon(board) ? '' : ' so far'}`;
    setText(answer, result ? describeResult(result) : playStatus, result?.error !== undefined);
    setText(legend, (solved && puzzle?.legend(solved, jobOf(board))) ?? '');
  }, signal);

  const help = el('p', { className: 'muted' }, 'Click a cell, or use the arrow keys and Space. Dashed edges are joined.');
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
