// Shows a sweep's merged statistics, as a table and as charts.

import { card, el, setText, statusLine, table } from '../common/dom.js';
import { formatCount } from '../common/format.js';
import { batchPath, fetchText } from '../service/client.js';
import { hasEnded } from './batch-progress.js';
/** @import { StatusStore } from './batch-view.js' */
import { densityChart } from './density-chart.js';
import { poll } from './requests.js';

/** @typedef {{size: string, density: number, boards: number, estimates: Map<string, {value: number, error: number}>}} Sample */

/** Quoted fields are dropped first, because they are users' text and may hold line ends.
 * The statistics come before them in each row, and are never quoted.
 * @param {string} csv
 * @returns {Sample[]}
 */
function parseSamples(csv) {
  const [names = [], ...rows] = csv
    .replace(/"[^"]*"/g, '')
    .split('\n')
    .map((line) => line.split(','));
  return rows
    .filter(([size]) => names[0] === 'size' && size)
    .map((cells) => ({
      size: cells[0] ?? '',
      density: Number(cells[1]),
      boards: Number(cells[2]),
      estimates: new Map(
        names.flatMap((name, column) =>
          names[column + 1] === `${name}Error` && cells[column]
            ? [[name, { value: Number(cells[column]), error: Number(cells[column + 1]) }]]
            : [],
        ),
      ),
    }));
}

/** Rounds the value and its error to the second significant digit of the error.
 * @param {{value: number, error: number}} [estimate]
 */
function formatEstimate(estimate) {
  if (!estimate?.error) {
    return String(estimate?.value ?? '');
  }
  const digits = Math.max(0, 1 - Math.floor(Math.log10(estimate.error)));
  return `${estimate.value.toFixed(digits)} ± ${estimate.error.toFixed(digits)}`;
}

/** @param {Sample[]} samples */
function drawSamples(samples) {
  const names = [...new Set(samples.flatMap(({ estimates }) => [...estimates.keys()]))];
  const title = (/** @type {string} */ name) => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const rows = samples.map(({ size, density, boards, estimates }) =>
    el(
      'tr',
      {},
      ...[size, String(density), formatCount(boards), ...names.map((name) => formatEstimate(estimates.get(name)))].map((cell) =>
        el('td', {}, cell),
      ),
    ),
  );
  const plots = names.map((name) =>
    densityChart(
      title(name),
      samples.flatMap(({ size, density, estimates }) => {
        const estimate = estimates.get(name);
        return estimate ? [{ curve: size, x: density, y: estimate.value, error: estimate.error }] : [];
      }),
    ),
  );
  return [
    el('div', { className: 'plots' }, ...plots),
    table('Statistics', ['size', 'density', 'boards', ...names.map(title)], el('tbody', { className: 'statistics' }, ...rows)),
  ];
}

/**
 * @param {string} batch
 * @param {StatusStore} statusStore
 * @param {AbortSignal} signal
 */
export function sweepView(batch, statusStore, signal) {
  const body = el('div', { id: 'sweep', className: 'stack' });
  const messages = statusLine('muted');
  const element = Object.assign(card('Sweep', messages, body), { hidden: true });
  let lastCsv = '';

  function start() {
    if (!element.hidden) {
      return;
    }
    element.hidden = false;
    poll(signal, 3000, messages, async () => {
      const { status } = statusStore.state;
      const ended = status !== undefined && hasEnded(status);
      const csv = await fetchText(batchPath(batch, '/results?merge=true&wait=false&output=csv'), { signal });
      if (csv !== lastCsv) {
        lastCsv = csv;
        body.replaceChildren(...drawSamples(parseSamples(csv)));
      }
      setText(
        messages,
        ended && status.ok === status.total ? '' : 'Some parts have no answer. These figures are of the other parts’ boards.',
      );
      return !ended;
    });
  }

  return { element, start };
}
