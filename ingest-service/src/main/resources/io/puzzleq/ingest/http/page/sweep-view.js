// A sweep's merged statistics, as a table and as curves.

/** @import { Latest } from './batch-view.js' */
import { curves } from './curves.js';
import { card, el, note, say, table } from './dom.js';
import { batchPath, text } from './service.js';
import { hasEnded } from './standing.js';
import { keepLoading } from './tasks.js';
import { count } from './words.js';

/** @typedef {{size: string, density: number, boards: number, estimates: Map<string, {value: number, error: number}>}} Sample */

/** A sample's statistics lead its row, and need no quotes. What does is users' text, which may hold line ends.
 * @param {string} csv
 * @returns {Sample[]}
 */
function parse(csv) {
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
        names.flatMap((name, at) =>
          names[at + 1] === `${name}Error` && cells[at]
            ? [[name, { value: Number(cells[at]), error: Number(cells[at + 1]) }]]
            : [],
        ),
      ),
    }));
}

/** To the second digit of the error.
 * @param {{value: number, error: number}} [estimate]
 */
function withError(estimate) {
  if (!estimate?.error) {
    return String(estimate?.value ?? '');
  }
  const digits = Math.max(0, 1 - Math.floor(Math.log10(estimate.error)));
  return `${estimate.value.toFixed(digits)} ± ${estimate.error.toFixed(digits)}`;
}

/** @param {Sample[]} samples */
function drawn(samples) {
  const names = [...new Set(samples.flatMap(({ estimates }) => [...estimates.keys()]))];
  const title = (/** @type {string} */ name) => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const rows = samples.map(({ size, density, boards, estimates }) =>
    el(
      'tr',
      {},
      ...[size, String(density), count(boards), ...names.map((name) => withError(estimates.get(name)))].map((cell) =>
        el('td', {}, cell),
      ),
    ),
  );
  const plots = names.map((name) =>
    curves(
      title(name),
      samples.flatMap(({ size, density, estimates }) => {
        const estimate = estimates.get(name);
        return estimate ? [{ curve: size, x: density, y: estimate.value, error: estimate.error }] : [];
      }),
    ),
  );
  return [
    el('div', { className: 'plots' }, ...plots),
    table('Statistics', ['size', 'density', 'boards', ...names.map(title)], el('tbody', { className: 'figures' }, ...rows)),
  ];
}

/**
 * @param {string} batch
 * @param {Latest} latest
 * @param {AbortSignal} signal
 */
export function sweepView(batch, latest, signal) {
  const body = el('div', { id: 'sweep', className: 'stack' });
  const messages = note('quiet');
  const element = Object.assign(card('Sweep', messages, body), { hidden: true });
  let last = '';

  function start() {
    if (!element.hidden) {
      return;
    }
    element.hidden = false;
    keepLoading(signal, 3000, messages, async () => {
      const { status } = latest.state;
      const ended = status !== undefined && hasEnded(status);
      const csv = await text(batchPath(batch, '/results?merge=true&wait=false&output=csv'), { signal });
      if (csv !== last) {
        last = csv;
        body.replaceChildren(...drawn(parse(csv)));
      }
      say(
        messages,
        ended && status.ok === status.total ? '' : 'Some parts have no answer. These figures are of the other parts’ boards.',
      );
      return !ended;
    });
  }

  return { element, start };
}
