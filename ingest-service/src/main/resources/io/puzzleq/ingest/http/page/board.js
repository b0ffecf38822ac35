// Draws a scene: small ones cell by cell, and large ones on a canvas.

/** @import { Cell, Scene } from './types.js' */
import { el } from './dom.js';

const MOST_SIDE_IN_CELLS = 24;
const CANVAS_SIDE = 800;
const DARK_INK = '#11171b';

/** @type {(board: HTMLElement, scene: Scene) => void} */
export function frame(board, { cols, wrap }) {
  board.style.setProperty('--cols', String(cols));
  board.dataset.wrap = wrap;
}

/** @type {(element: HTMLElement, cell: Cell, row: number, col: number) => void} */
export function paint(element, { colour, ink = DARK_INK, mark = '', words }, row, col) {
  element.textContent = mark;
  element.style.setProperty('--letters', String(Math.max(2, mark.length)));
  Object.assign(element.style, { background: colour, color: ink });
  element.ariaLabel = `Row ${row + 1}, column ${col + 1}, ${words}`;
}

/** @param {Scene} scene */
function inCells(scene) {
  const board = el('div', { className: 'board', role: 'group', ariaLabel: scene.title });
  for (let row = 0; row < scene.rows; row++) {
    for (let col = 0; col < scene.cols; col++) {
      paint(board.appendChild(el('span', { role: 'img' })), scene.cell(row, col), row, col);
    }
  }
  return board;
}

/** @type {(scene: Scene, step: number) => HTMLElement} */
function onCanvas({ title, rows, cols, cell }, step) {
  const scale = Math.max(1, Math.floor(CANVAS_SIDE / Math.max(rows, cols)));
  const canvas = el('canvas', {
    width: scale * Math.ceil(cols / step),
    height: scale * Math.ceil(rows / step),
    role: 'img',
    ariaLabel: title,
  });
  const pen = canvas.getContext('2d');
  for (let row = 0; pen && row < rows; row += step) {
    for (let col = 0; col < cols; col += step) {
      const { colour, ink = DARK_INK, mark = '' } = cell(row, col);
      const [x, y] = [(scale * col) / step, (scale * row) / step];
      pen.fillStyle = colour;
      pen.fillRect(x, y, scale, scale);
      // A region's number is too small to read here, and its colour says the same.
      if (/\D/.test(mark)) {
        pen.fillStyle = scale < 3 ? '#2196f3' : ink;
        const dot = scale < 3 ? scale : Math.ceil(scale / 3);
        pen.fillRect(x + Math.floor((scale - dot) / 2), y + Math.floor((scale - dot) / 2), dot, dot);
      }
    }
  }
  return el('div', { className: 'board whole' }, canvas);
}

/** @param {Scene} scene */
export function picture(scene) {
  const side = Math.max(scene.rows, scene.cols);
  const step = Math.ceil(side / CANVAS_SIDE);
  const board = side <= MOST_SIDE_IN_CELLS ? inCells(scene) : onCanvas(scene, step);
  frame(board, scene);
  const caption = `${scene.title}, ${scene.rows}×${scene.cols}${step > 1 ? `, one in ${step} rows and columns shown` : ''}`;
  return el('figure', {}, el('figcaption', { className: 'quiet' }, caption), board);
}
