// Draws a histogram of answers.

import { el, svg, table } from '../common/dom.js';
import { formatCount, plural } from '../common/format.js';

/** @import { Histogram } from '../types.js' */

const WIDTH = 340;
const HEIGHT = 120;
const MARGIN = { left: 52, top: 8, bottom: 18 };
const MAX_BAR_WIDTH = 36;

/** @type {(title: string, histogram: Histogram) => HTMLElement} */
export function histogramFigure(title, { min, max, mean, binStart, binWidth, counts }) {
  const bins = counts.map((count, bin) => {
    const [first, last] = [Math.max(min, binStart + bin * binWidth), Math.min(max, binStart + (bin + 1) * binWidth - 1)];
    return { count, answers: first === last ? formatCount(first) : `${formatCount(first)} to ${formatCount(last)}` };
  });
  const highest = Math.max(...counts);
  const barWidth = Math.min(MAX_BAR_WIDTH, (WIDTH - MARGIN.left) / bins.length);
  const floor = HEIGHT - MARGIN.bottom;
  const right = MARGIN.left + barWidth * bins.length;
  /** @type {(x: number, y: number, anchor: string, number: number) => SVGElement} */
  const tick = (x, y, anchor, number) => svg('text', { x, y, 'text-anchor': anchor }, formatCount(number));
  const plot = svg(
    'svg',
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': `A histogram of ${title}; the table has the figures` },
    svg('path', { class: 'gridline', d: `M${MARGIN.left} ${floor}H${right}M${MARGIN.left} ${MARGIN.top}H${right}` }),
    tick(MARGIN.left - 6, MARGIN.top + 4, 'end', highest),
    tick(MARGIN.left - 6, floor + 4, 'end', 0),
    tick(MARGIN.left, HEIGHT - 3, 'start', min),
    max > min ? tick(right, HEIGHT - 3, 'end', max) : '',
    ...bins.map(({ count, answers }, bin) => {
      const height = count && Math.max(1, ((floor - MARGIN.top) * count) / highest);
      const bar = { class: 'bar', x: MARGIN.left + bin * barWidth, y: floor - height, width: barWidth - 1, height };
      return svg('rect', bar, svg('title', {}, `${answers}: ${plural(count, 'job')}`));
    }),
  );
  const rows = bins
    .filter(({ count }) => count > 0)
    .map(({ count, answers }) => el('tr', {}, el('td', {}, answers), el('td', {}, formatCount(count))));
  return el(
    'figure',
    {},
    el('figcaption', {}, `${title}: mean ${mean.toLocaleString('en', { maximumFractionDigits: 2 })}`),
    plot,
    el('details', {}, el('summary', {}, 'As a table'), table(title, ['Answer', 'Jobs'], el('tbody', {}, ...rows))),
  );
}
