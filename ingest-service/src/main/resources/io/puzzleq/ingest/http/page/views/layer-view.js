// Shows a map, or one layer of a volume at a time, and lets the user pick a region in it.

import { boardFigure } from '../board/drawing.js';
import { dropdown, el, labelled, row, setText, statusLine } from '../common/dom.js';
/** @import { Store } from '../common/store.js' */
import { regionCell } from '../kinds/donut.js';
import { connection, fetchLayer } from '../service/client.js';
/** @import { Cell, Layer, Region } from '../types.js' */
import { showFailure } from './requests.js';

/** These are in the order of a volume's sides. */
const AXES = /** @type {const} */ ([
  { axis: 'depth', coordinate: 'layer', noun: 'Layer', ends: 'the last layer and the first' },
  { axis: 'vertical', coordinate: 'row', noun: 'Row', ends: 'the last row and the first' },
  { axis: 'horizontal', coordinate: 'col', noun: 'Column', ends: 'the last column and the first' },
]);

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The region is there if it was picked in the table.
 * @typedef {Store<{label: number, region?: Region}>} PickStore
 */

/** @type {(layer: Layer, axis: string, at: number, picked: number) => HTMLElement} */
function layerFigure({ shape, wrap, step, labels }, axis, at, picked) {
  const axes = AXES.map((names, position) => ({ ...names, side: shape.at(position - 3) ?? 1, wraps: wrap.includes(names.axis) }));
  const across = axes.find((names) => names.axis === axis);
  const [down, right] = axes.filter((names) => names !== across);
  /** @type {Map<number, Cell>} */
  const cells = new Map();
  const figure = boardFigure({
    title: shape.length === 2 ? 'Map' : `${across?.noun} ${at + 1} of ${across?.side}`,
    rows: down?.side ?? 1,
    cols: right?.side ?? 1,
    step,
    wrap: down?.wraps ? (right?.wraps ? 'both' : 'vertical') : right?.wraps ? 'horizontal' : 'none',
    cell(row, col) {
      const label = labels[row / step]?.[col / step] ?? 0;
      const cell = cells.get(label) ?? regionCell(label, picked);
      cells.set(label, cell);
      return cell;
    },
  });
  const legend = [
    `Each region has one colour${shape.length === 2 ? '' : ' in all layers'}.`,
    axis !== 'depth' && 'The first layer is at the top.',
    (down?.wraps || right?.wraps) && 'Dashed edges are joined.',
    across?.wraps && `Also joined are ${across.ends}.`,
  ];
  figure.append(el('p', { className: 'muted' }, legend.filter(Boolean).join(' ')));
  return figure;
}

/** Lets a click or the arrow keys choose one of the cells that the picture shows.
 * @param {HTMLElement} picture
 * @param {() => number[][]} shownLabels
 * @param {(label: number) => void} onPick
 */
function cellCursor(picture, shownLabels, onPick) {
  const marker = el('span', { className: 'cursor' });
  let [row, col] = [0, 0];
  const area = () => (picture.querySelector('canvas') ?? picture.querySelector('.board') ?? picture).getBoundingClientRect();
  const sides = () => ({ rows: shownLabels().length, cols: shownLabels()[0]?.length ?? 1 });
  function place() {
    const [{ left, top, width, height }, origin, { rows, cols }] = [area(), picture.getBoundingClientRect(), sides()];
    [row, col] = [Math.max(0, Math.min(row, rows - 1)), Math.max(0, Math.min(col, cols - 1))];
    marker.style.left = `${left - origin.left + (width * (col + 0.5)) / cols}px`;
    marker.style.top = `${top - origin.top + (height * (row + 0.5)) / rows}px`;
  }
  /** @type {(toRow: number, toCol: number) => void} */
  function moveTo(toRow, toCol) {
    [row, col] = [toRow, toCol];
    place();
    onPick(shownLabels()[row]?.[col] ?? 0);
  }
  picture.addEventListener('focus', place);
  picture.addEventListener('click', ({ target, clientX, clientY }) => {
    const [{ left, top, width, height }, { rows, cols }] = [area(), sides()];
    if (target instanceof HTMLCanvasElement) {
      moveTo(Math.floor((rows * (clientY - top)) / height), Math.floor((cols * (clientX - left)) / width));
    } else if (target instanceof HTMLElement && target.parentElement?.matches('.board')) {
      const position = [...target.parentElement.children].indexOf(target);
      moveTo(Math.floor(position / cols), position % cols);
    }
  });
  picture.addEventListener('keydown', (event) => {
    const step = STEPS[event.key] ?? ([' ', 'Enter'].includes(event.key) ? [0, 0] : undefined);
    if (step) {
      event.preventDefault();
      const cells = event.shiftKey ? 10 : 1;
      moveTo(row + cells * step[0], col + cells * step[1]);
    }
  });
  return marker;
}

/** @type {(batch: string, index: number, pick: PickStore, signal: AbortSignal) => HTMLElement} */
export function layerView(batch, index, pick, signal) {
  const axis = dropdown('axis', { depth: 'layers', vertical: 'rows', horizontal: 'columns' });
  const slider = el('input', { id: 'layer', type: 'range', min: '1', max: '1', value: '1' });
  const controls = Object.assign(row(labelled('Step through', axis), labelled('Place', slider)), { hidden: true });
  const help = 'To pick a region, click it, or move through the picture with the arrow keys. Shift takes larger steps.';
  const picture = el('div', { id: 'picture', tabIndex: 0, role: 'application', ariaLabel: help, hidden: true });
  const messages = statusLine('muted');
  /** @type {{layer: Layer, axis: string, at: number} | undefined} */
  let shown;
  let isLoading = false;
  const marker = cellCursor(
    picture,
    () => shown?.layer.labels ?? [],
    (label) => pick.set({ label, region: undefined }),
  );
  const axisPosition = () => AXES.findIndex((names) => names.axis === axis.value);

  function draw() {
    if (shown) {
      picture.replaceChildren(layerFigure(shown.layer, shown.axis, shown.at, pick.state.label), marker);
      picture.hidden = false;
      controls.hidden = shown.layer.shape.length === 2;
      slider.max = String(shown.layer.shape[axisPosition()]);
    }
  }

  /** One layer is fetched at a time, so a slider that is dragged skips the layers that it has passed meanwhile. */
  async function load() {
    if (isLoading) {
      return;
    }
    isLoading = true;
    try {
      while (shown?.axis !== axis.value || shown.at !== slider.valueAsNumber - 1) {
        const place = { axis: axis.value, at: slider.valueAsNumber - 1 };
        shown = { ...place, layer: await fetchLayer(batch, { index, ...place }, signal) };
        draw();
        setText(messages, '');
      }
    } catch (failure) {
      showFailure(messages, failure);
    }
    isLoading = false;
  }

  /** A region is connected, so every layer within its box has some of it. */
  function goToPickedRegion() {
    const box = pick.state.region?.box[AXES[axisPosition()]?.coordinate ?? 'layer'];
    const side = Number(slider.max);
    if (shown?.layer.shape.length === 3 && box && (slider.valueAsNumber - 1 - box.start + side) % side >= box.extent) {
      slider.valueAsNumber = ((box.start + Math.floor(box.extent / 2)) % side) + 1;
    }
  }

  function update() {
    draw();
    goToPickedRegion();
    load();
  }
  setText(messages, 'Drawing…');
  slider.addEventListener('input', load);
  axis.addEventListener('change', update);
  pick.watch(update, signal);
  connection.watch(load, signal);
  return el('div', { className: 'stack' }, controls, picture, messages);
}
