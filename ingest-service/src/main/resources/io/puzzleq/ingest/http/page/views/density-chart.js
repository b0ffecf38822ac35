// Draws a line chart of a statistic against density, with error bars.

import { el, svg } from '../common/dom.js';

const WIDTH = 340;
const HEIGHT = 220;
const MARGIN = { left: 52, right: 14, top: 8, bottom: 36 };
const DASHES = ['', '6 3', '2 3'];

/** Returns round ticks that cover the values, and a function from a value to its pixel.
 * @param {number[]} values
 * @param {number} firstPixel
 * @param {number} lastPixel
 */
function axis(values, firstPixel, lastPixel) {
  const min = values.reduce((a, b) => Math.min(a, b));
  const max = values.reduce((a, b) => Math.max(a, b));
  const roughStep = (max - min || Math.abs(max) || 1) / 5;
  const unit = 10 ** Math.floor(Math.log10(roughStep));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= roughStep) ?? 10);
  const first = Math.floor(min / step + 1e-9);
  const steps = Math.max(1, Math.ceil(max / step - 1e-9) - first);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, tick) => Number(((first + tick) * step).toPrecision(10))),
    pixelOf: (/** @type {number} */ value) => firstPixel + ((lastPixel - firstPixel) * (value / step - first)) / steps,
  };
}

/**
 * @param {string} title
 * @param {{curve: string, x: number, y: number, error: number}[]} points
 */
export function densityChart(title, points) {
  const xAxis = axis(
    points.map(({ x }) => x),
    MARGIN.left,
    WIDTH - MARGIN.right,
  );
  const yAxis = axis(
    points.flatMap(({ y, error }) => [y - error, y + error]),
    HEIGHT - MARGIN.bottom,
    MARGIN.top,
  );
  const plot = svg('svg', {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: 'img',
    'aria-label': `${title} against density; the table has the figures`,
  });
  for (const tick of yAxis.ticks) {
    plot.append(
      svg('path', { class: 'gridline', d: `M${MARGIN.left} ${yAxis.pixelOf(tick)}H${WIDTH - MARGIN.right}` }),
      svg(
        'text',
        { x: MARGIN.left - 6, y: yAxis.pixelOf(tick) + 4, 'text-anchor': 'end' },
        tick.toLocaleString('en', { maximumSignificantDigits: 6 }),
      ),
    );
  }
  for (const tick of xAxis.ticks) {
    plot.append(svg('text', { x: xAxis.pixelOf(tick), y: HEIGHT - 20, 'text-anchor': 'middle' }, String(tick)));
  }
  plot.append(svg('text', { x: (MARGIN.left + WIDTH) / 2, y: HEIGHT - 4, 'text-anchor': 'middle' }, 'density'));
  const legend = [...Map.groupBy(points, ({ curve }) => curve)].map(([name, curvePoints], number) => {
    const style = { class: `curve c${number % 5}`, 'stroke-dasharray': DASHES[number % DASHES.length] ?? '' };
    const sorted = curvePoints.toSorted((a, b) => a.x - b.x);
    plot.append(
      svg('polyline', { ...style, points: sorted.map(({ x, y }) => `${xAxis.pixelOf(x)},${yAxis.pixelOf(y)}`).join(' ') }),
    );
    for (const { x, y, error } of sorted) {
      plot.append(
        svg('path', { class: style.class, d: `M${xAxis.pixelOf(x)} ${yAxis.pixelOf(y - error)}V${yAxis.pixelOf(y + error)}` }),
        svg('circle', { class: style.class, cx: xAxis.pixelOf(x), cy: yAxis.pixelOf(y), r: 1.5 }),
      );
    }
    return el(
      'span',
      {},
      svg('svg', { width: 26, height: 8, 'aria-hidden': 'true' }, svg('path', { ...style, d: 'M0 4H22' })),
      name,
    );
  });
  return el('figure', {}, el('figcaption', {}, title), plot, el('div', { className: 'row muted' }, ...legend));
}
