// Draws a board: a small one with an element for each cell, and a large one on a canvas.

/** @import { Cell, Scene } from '../types.js' */
import { el } from '../common/dom.js';

const MAX_SIDE_AS_ELEMENTS = 24;
const CANVAS_SIDE = 1024;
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

/** @type {Map<string, number>} */
const pixelByColour = new Map();
const swatch = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });

/** Returns a CSS colour as the four bytes of a pixel.
 * @param {string} colour
 */
function pixelOf(colour) {
  if (swatch && !pixelByColour.has(colour)) {
    swatch.clearRect(0, 0, 1, 1);
    swatch.fillStyle = colour;
    swatch.fillRect(0, 0, 1, 1);
    pixelByColour.set(colour, new Uint32Array(swatch.getImageData(0, 0, 1, 1).data.buffer)[0] ?? 0);
  }
  return pixelByColour.get(colour) ?? 0;
}

/** @type {(scene: Scene, step: number) => HTMLElement} */
function drawOnCanvas({ title, rows, cols, cell }, step) {
  const [height, width] = [Math.ceil(rows / step), Math.ceil(cols / step)];
  const scale = Math.max(1, Math.floor(CANVAS_SIDE / Math.max(height, width)));
  const canvas = el('canvas', { width: scale * width, height: scale * height, role: 'img', ariaLabel: title });
  const context = canvas.getContext('2d');
  if (context) {
    const image = context.createImageData(canvas.width, canvas.height);
    const pixels = new Uint32Array(image.data.buffer);
    /** @type {(colour: string, left: number, top: number, side: number) => void} */
    function fillSquare(colour, left, top, side) {
      const pixel = pixelOf(colour);
      for (let y = top; y < top + side; y++) {
        pixels.fill(pixel, y * image.width + left, y * image.width + left + side);
      }
    }
    const dot = scale < 3 ? scale : Math.ceil(scale / 3);
    const margin = Math.floor((scale - dot) / 2);
    for (let row = 0; row < height; row++) {
      for (let col = 0; col < width; col++) {
        const { colour, textColour = DARK_TEXT, mark = '' } = cell(row * step, col * step);
        fillSquare(colour, scale * col, scale * row, scale);
        // Numbers get no dot. A region's number would be too small to read, and its colour already identifies it.
        if (/\D/.test(mark)) {
          fillSquare(scale < 3 ? '#2196f3' : textColour, scale * col + margin, scale * row + margin, dot);
        }
      }
    }
    context.putImageData(image, 0, 0);
  }
  return el('div', { className: 'board on-canvas' }, canvas);
}

/** @param {Scene} scene */
export function boardFigure(scene) {
  const side = Math.max(scene.rows, scene.cols);
  const step = scene.step ?? Math.ceil(side / CANVAS_SIDE);
  const board = side <= MAX_SIDE_AS_ELEMENTS ? drawAsElements(scene) : drawOnCanvas(scene, step);
  setBoardShape(board, scene);
  const caption = `${scene.title}, ${scene.rows}×${scene.cols}${step > 1 ? `, one in ${step} rows and columns shown` : ''}`;
  return el('figure', {}, el('figcaption', { className: 'muted' }, caption), board);
}
