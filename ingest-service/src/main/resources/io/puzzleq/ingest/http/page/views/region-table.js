// Shows a result's listed regions as a table that can be sorted, paged and downloaded.

import { button, el, keyedList, setText, setVisible, statusLine, table } from '../common/dom.js';
import { formatCount, formatRows, plural } from '../common/format.js';
import { regionCell } from '../kinds/donut.js';
import { describeConnections } from '../kinds/region-facts.js';
import { download } from '../service/downloads.js';
/** @import { Coordinate, Region, Result } from '../types.js' */
/** @import { PickStore } from './layer-view.js' */
import { actionButton } from './requests.js';

const PAGE_SIZE = 10;

/** @typedef {{heading: string, text: (region: Region) => string, key: (region: Region) => number}} Column */

/** @type {(heading: string, along: Coordinate) => Column} */
const axisColumn = (heading, along) => ({
  heading,
  key: ({ box }) => box[along]?.extent ?? Number.MAX_SAFE_INTEGER,
  text({ box }) {
    const range = box[along];
    return range ? `${formatCount(range.extent)} from ${formatCount(range.start + 1)}` : 'all';
  },
});

/** @type {(hasLayers: boolean) => Column[]} */
function columnsFor(hasLayers) {
  const coordinates = /** @type {Coordinate[]} */ (['layer', 'row', 'col']).slice(hasLayers ? 0 : 1);
  const centre = (/** @type {Region} */ { centroid }) => coordinates.map((along) => centroid[along]);
  return [
    { heading: 'Region', text: ({ label }) => String(label), key: ({ label }) => label },
    { heading: 'Cells', text: ({ size }) => formatCount(size), key: ({ size }) => size },
    ...(hasLayers ? [axisColumn('Layers', 'layer')] : []),
    axisColumn('Rows', 'row'),
    axisColumn('Columns', 'col'),
    {
      heading: 'Centre',
      text: (region) =>
        centre(region)
          .map((place) => (place === undefined ? '–' : (place + 1).toFixed(1)))
          .join(', '),
      key: (region) => centre(region)[0] ?? -1,
    },
    {
      heading: 'Connection',
      text: describeConnections,
      key: (region) => Object.values(region).filter((value) => value === true).length,
    },
  ];
}

/** @type {(region: Region, columns: Column[], pick: PickStore) => {element: HTMLElement, update: () => void}} */
function regionRow(region, columns, pick) {
  const { label } = region;
  const name = el('button', { type: 'button', ariaLabel: `Region ${label}` }, String(label));
  name.style.borderLeftColor = regionCell(label).colour;
  const element = el(
    'tr',
    {},
    el('th', { scope: 'row' }, name),
    ...columns.slice(1).map(({ text }) => el('td', {}, text(region))),
  );
  element.addEventListener('click', () =>
    pick.set(pick.state.label === label ? { label: 0, region: undefined } : { label, region }),
  );
  function update() {
    name.ariaPressed = String(pick.state.label === label);
    element.ariaCurrent = pick.state.label === label ? 'true' : null;
  }
  return { element, update };
}

/** @type {(batch: string, result: Result, pick: PickStore, signal: AbortSignal) => HTMLElement} */
export function regionTable(batch, { index, kind, answer, regions: listed = [] }, pick, signal) {
  const columns = columnsFor(kind === 'volume');
  const body = el('tbody', { id: 'regions' });
  const headings = columns.map(({ heading }, position) => button(heading, 'sort', () => sortBy(position)));
  const scroller = table('Regions', headings, body);
  const range = el('span', { className: 'muted' });
  const previous = button('Previous', 'previous', () => showPage(skipped - PAGE_SIZE));
  const next = button('Next', 'next', () => showPage(skipped + PAGE_SIZE));
  const messages = statusLine('muted');
  const save = actionButton('Download as CSV', 'regions-csv', messages, async () => {
    await download(batch, { output: 'regions', from: index, limit: 1 }, `${batch}-job-${index}-regions.csv`, () => {});
  });
  const draw = keyedList(
    body,
    (/** @type {Region} */ region) => region.label,
    (region) => regionRow(region, columns, pick),
  );
  let regions = listed;
  let skipped = 0;

  /** @param {number} first */
  function showPage(first) {
    skipped = first;
    const page = regions.slice(first, first + PAGE_SIZE);
    draw(page);
    setText(range, formatRows(first, page.length, regions.length));
    setVisible(previous, first > 0, scroller);
    setVisible(next, first + PAGE_SIZE < regions.length, scroller);
  }

  /** A second click reverses the order. Labels start from the lowest, and all else from the highest.
   * @param {number} position
   */
  function sortBy(position) {
    const before = headings[position]?.parentElement?.ariaSort;
    const isRising = before ? before === 'descending' : position === 0;
    const key = columns[position]?.key ?? (() => 0);
    regions = listed.toSorted((a, b) => (isRising ? key(a) - key(b) : key(b) - key(a)));
    headings.forEach(({ parentElement }, each) => {
      Object.assign(parentElement ?? {}, { ariaSort: each !== position ? null : isRising ? 'ascending' : 'descending' });
    });
    showPage(0);
  }

  sortBy(1);
  pick.watch(({ label }) => {
    const position = regions.findIndex((region) => region.label === label);
    showPage(position < 0 ? skipped : position - (position % PAGE_SIZE));
  }, signal);
  const title = listed.length < answer ? `The largest ${plural(listed.length, 'region')}` : 'The regions';
  const note = el('p', { className: 'muted' }, 'Places count from 1 here, and from 0 in the download.');
  return el(
    'div',
    { className: 'stack' },
    el('h3', {}, title),
    scroller,
    el('div', { className: 'row pages' }, range, previous, next, save),
    note,
    messages,
  );
}
