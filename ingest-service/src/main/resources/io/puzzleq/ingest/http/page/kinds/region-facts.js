// Puts the measures of a map or a volume into words.

import { formatCount, formatShare, joinPresent, joinWithAnd, plural } from '../common/format.js';

/** @import { Connections, Result } from '../types.js' */

const AXES = /** @type {const} */ ([
  { suffix: 'Horizontally', adverb: 'horizontally', ends: 'from the left side to the right' },
  { suffix: 'Vertically', adverb: 'vertically', ends: 'from the top to the bottom' },
  { suffix: 'InDepth', adverb: 'in depth', ends: 'from the first layer to the last' },
]);

const WINDING_RANKS = [
  'No region winds round the joined sides.',
  'A region winds in one direction, as a channel does, and none winds in two.',
  'A region winds in two independent directions, as a sheet does.',
  'A region winds in three independent directions, as a network does.',
];

/** @param {Connections} connections */
export function describeConnections(connections) {
  /** @type {(verb: 'winds' | 'spans', participle: string) => string} */
  function describe(verb, participle) {
    const adverbs = AXES.filter(({ suffix }) => connections[`${verb}${suffix}`]).map(({ adverb }) => adverb);
    return adverbs.length === 0 ? '' : `${participle} ${joinWithAnd(adverbs)}`;
  }
  return joinPresent([describe('winds', 'winding'), describe('spans', 'spanning')]);
}

/** @param {Result} result */
function describeSizes({ sizes = [], answer, largest = 0 }) {
  let smaller = 0;
  const median = sizes.find(([, count]) => {
    smaller += count;
    return 2 * smaller >= answer;
  });
  return sizes.length > 1 && median
    ? [
        `The regions have ${formatCount(sizes[0]?.[0] ?? 0)} to ${plural(largest, 'cell')}, with a median of ${formatCount(median[0])}.`,
      ]
    : [];
}

/** @param {Result} result */
export function regionFacts(result) {
  const { shape, openCells = 0, windingRank = 0 } = result;
  if (!shape) {
    return [];
  }
  const cells = shape.reduce((product, side) => product * side);
  const axes = AXES.slice(0, shape.length).map((axis) => ({ ...axis, wraps: result[`spans${axis.suffix}`] === undefined }));
  return [
    `The porosity is ${formatShare(openCells, cells)}: the regions have ${formatCount(openCells)} of ${plural(cells, 'cell')}.`,
    ...axes.map(({ suffix, adverb, ends, wraps }) => {
      const connected = result[`connected${suffix}`] ?? 0;
      const [manyDo, oneDoes] = wraps ? ['wind that way', 'winds that way'] : [`reach ${ends}`, `reaches ${ends}`];
      const reason = connected ? `the regions that ${manyDo} have ${plural(connected, 'cell')}` : `no region ${oneDoes}`;
      return `The connected porosity ${adverb} is ${formatShare(connected, cells)}: ${reason}.`;
    }),
    ...(axes.some(({ wraps }) => wraps) ? WINDING_RANKS.slice(windingRank, windingRank + 1) : []),
    ...describeSizes(result),
  ];
}
