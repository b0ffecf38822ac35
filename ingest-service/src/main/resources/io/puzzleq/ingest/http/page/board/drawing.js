// Draws a board: a small one with an element for each cell, and a large one on a canvas.

/** @import { Cell, Scene } from '../types.js' */
import { el } from '../common/dom.js';

const MAX_SIDE_AS_ELEMENTS = 24;
const CANVAS_SIDE = 800;
const DARK_TEXT = '#11171b';

/** @type {(board: HTMLElement, scene: Scene) => void} */
export function setBoardShape(board, { cols, wrap }) {
  board.style.setProperty('--cols', String(cols));
  board.dataset.wrap = wrap;
}

/** @type {(element: HTMLElement, cell: Cell, row: number, col: number) => void} */
export function paintCell(element, { colour, textColour = DARK_TEXT, mark = '', description }, row, col) {
  element.textContent = mark;
  element.style.setProperty('--letters', String(Math.max(2, mark.length)));
  Object.assign(element.style, { background: colour, color: textColour });
  element.ariaLabel = `Row ${row + 1}, column ${col + 1}, ${description}`;
}

/** @param {Scene} scene */
function drawAsElements(scene) {
  const board = el('div', { className: 'board', role: 'group', ariaLabel: scene.title });
  for (let row = 0; row < scene.rows; row++) {
    for (let col = 0; col < scene.cols; col++) {
      paintCell(board.appendChild(el('span', { role: 'img' })), scene.cell(row, col), row, col);
    }
  }
  return board;
}

/** @type {(scene: Scene, step: number) => HTMLElement} */
function drawOnCanvas({ title, rows, cols, cell }, step) {
  const scale = Math.max(1, Math.floor(CANVAS_SIDE / Math.max(rows, cols)));
  const canvas = el('canvas', {
    width: scale * Math.ceil(cols / step),
    height: scale * Math.ceil(rows / step),
    role: 'img',
    ariaLabel: title,
  });
  const context = canvas.getContext('2d');
  for (let row = 0; context && row < rows; row += step) {
    for (let col = 0; col < cols; col += step) {
      const { colour, textColour = DARK_TEXT, mark = '' } = cell(row, col);
      const [x, y] = [(scale * col) / step, (scale * row) / step];
      context.fillStyle = colour;
      context.fillRect(x, y, scale, scale);
      // Numbers get no dot. A region's number would be too small to read, and its colour already identifies it.
      if (/\D/.test(mark)) {
        context.fillStyle = scale < 3 ? '#2196f3' : textColour;
        const dot = scale < 3 ? scale : Math.ceil(scale / 3);
        context.fillRect(x + Math.floor((scale - dot) / 2), y + Math.floor((scale - dot) / 2), dot, dot);
      }
    }
  }
  return el('div', { className: 'board on-canvas' }, canvas);
}

/** @param {Scene} scene */
export function boardFigure(scene) {
  const side = Math.max(scene.rows, scene.cols);
  const step = Math.ceil(side / CANVAS_SIDE);
  const board = side <= MAX_SIDE_AS_ELEMENTS ? drawAsElements(scene) : drawOnCanvas(scene, step);
  setBoardShape(board, scene);
  const caption = `${scene.title}, ${scene.rows}×${scene.cols}${step > 1 ? `, one in ${step} rows and columns shown` : ''}`;
  return el('figure', {}, el('figcaption', { className: 'muted' }, caption), board);
}
