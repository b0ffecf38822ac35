// Shows a board as a grid of buttons. The whole board is one stop for Tab, and the arrow keys move within it.

import { el } from '../common/dom.js';
/** @import { Scene } from '../types.js' */
import { paintCell, setBoardShape } from './drawing.js';

/** @type {Record<string, [number, number]>} */
const ARROW_STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** @param {(row: number, col: number) => void} onClick */
export function boardEditor(onClick) {
  const element = el('div', { id: 'board', className: 'board', role: 'group', ariaLabel: 'Board' });
  /** @type {HTMLButtonElement[][]} */
  let buttons = [];

  /** @type {(row: number, col: number, rows: number, cols: number) => HTMLButtonElement} */
  function newButton(row, col, rows, cols) {
    const button = el('button', { type: 'button', tabIndex: row + col === 0 ? 0 : -1 });
    button.addEventListener('click', () => onClick(row, col));
    button.addEventListener('focus', () => {
      for (const other of buttons.flat()) {
        other.tabIndex = other === button ? 0 : -1;
      }
    });
    button.addEventListener('keydown', (event) => {
      const step = ARROW_STEPS[event.key];
      if (step) {
        event.preventDefault();
        buttons[(row + step[0] + rows) % rows]?.[(col + step[1] + cols) % cols]?.focus();
      }
    });
    return button;
  }

  /** @param {Scene} scene */
  function draw(scene) {
    const { rows, cols } = scene;
    if (buttons.length !== rows || buttons[0]?.length !== cols) {
      buttons = Array.from({ length: rows }, (_, row) =>
        Array.from({ length: cols }, (_, col) => newButton(row, col, rows, cols)),
      );
      element.replaceChildren(...buttons.flat());
    }
    setBoardShape(element, scene);
    for (const [row, line] of buttons.entries()) {
      for (const [col, button] of line.entries()) {
        paintCell(button, scene.cell(row, col), row, col);
      }
    }
  }

  return { element, draw };
}
