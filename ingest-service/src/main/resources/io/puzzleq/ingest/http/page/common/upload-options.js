// Declares the parameters of an upload, with the control that the form has for each.

/**
 * What the form knows of an input.
 * @typedef {{kind: string, files: number, hasArrays: boolean, hasText: boolean, hasRawBytes: boolean}} Input
 */

/**
 * An option with choices is a menu, and one with neither choices nor a type is a text field.
 * @typedef {object} Option
 * @property {string} label
 * @property {(input: Input) => boolean} applies
 * @property {(kind: string) => Record<string, string>} [choices]
 * @property {Partial<HTMLInputElement>} [field]
 * @property {(input: Input) => boolean} [isRare] such an option is under "More choices"
 */

const always = () => true;

/** @type {Option['applies']} */
export const forRegions = ({ kind }) => kind === 'donut' || kind === 'volume';

/** @type {Option['applies']} */
const forLightsOut = ({ kind }) => kind === 'lights-out';

/** @type {Option['applies']} */
const forText = ({ hasText }) => hasText;

const CHECKBOX = { type: 'checkbox' };
const COUNT = { type: 'number', min: '0', className: 'wide' };
const UNCHOSEN = { '': 'not chosen' };

/** @type {(...names: string[]) => () => Record<string, string>} */
const named =
  (...names) =>
  () => ({ ...UNCHOSEN, ...Object.fromEntries(names.map((name) => [name, name])) });

/** @type {(label: string, applies: Option['applies'], rest?: Partial<Option>) => Option} */
const rare = (label, applies, rest) => ({ label, applies, isRare: always, ...rest });

/** @type {(kind: string) => Record<string, string>} */
const wrapChoices = (kind) => ({
  ...UNCHOSEN,
  none: 'none',
  [kind === 'volume' ? 'all' : 'both']: 'all opposite sides',
  horizontal: 'left and right',
  vertical: 'top and bottom',
  ...(kind === 'volume' && {
    depth: 'first and last layer',
    'horizontal,vertical': 'all but first and last layer',
    'horizontal,depth': 'all but top and bottom',
    'vertical,depth': 'all but left and right',
  }),
});

/** The choices of "cells" that have no = are completed by "value". Together they stand for open, phase and threshold.
 * @type {Record<string, Option>}
 */
export const OPTIONS = {
  stack: {
    label: 'The files are slices of one volume',
    applies: ({ kind, files, hasArrays }) => kind === 'volume' && files > 1 && hasArrays,
    field: { ...CHECKBOX, checked: true },
  },
  cells: {
    label: 'Open cells',
    applies: (input) => forRegions(input) || (forLightsOut(input) && input.hasArrays),
    choices: (kind) => ({
      ...UNCHOSEN,
      ...(kind !== 'lights-out' && { 'open=1': 'those that are not 0', 'open=0': 'those that are 0' }),
      phase: 'those of a value or range',
      above: 'those above a value',
      ...(kind !== 'lights-out' && { upTo: 'those up to a value' }),
    }),
  },
  value: { label: 'Value', applies: always, field: { size: 10, required: true } },
  wrap: { label: 'Sides that join', applies: ({ kind }) => kind !== '', choices: wrapChoices },
  connectivity: {
    label: 'Neighbours share',
    applies: forRegions,
    choices: (kind) =>
      Object.fromEntries(
        kind === 'volume'
          ? [
              ['', 'a face (6)'],
              ['18', 'a face or an edge (18)'],
              ['26', 'a face, edge or corner (26)'],
            ]
          : [
              ['', 'a side (4)'],
              ['8', 'a side or a corner (8)'],
            ],
      ),
  },
  size: { label: 'Size', applies: always, isRare: ({ hasRawBytes }) => !hasRawBytes, field: { size: 18 } },
  dtype: {
    label: 'Type of the values',
    applies: ({ hasRawBytes }) => hasRawBytes,
    choices: () => ({
      ...named('int8', 'uint16', 'int16', 'uint32', 'int32', 'uint64', 'int64', 'float16', 'float32', 'float64')(),
      '': 'uint8',
      '>u2': 'uint16, big-endian',
      '>i2': 'int16, big-endian',
      '>u4': 'uint32, big-endian',
      '>i4': 'int32, big-endian',
      '>f4': 'float32, big-endian',
      '>f8': 'float64, big-endian',
    }),
  },
  regions: { label: 'Regions to list', applies: forRegions, field: { ...COUNT, max: '1000000', value: '100' } },
  detail: { label: 'Measure porosity and sizes', applies: forRegions, field: { ...CHECKBOX, checked: true } },
  labels: { label: 'Put every cell’s label in the result', applies: forRegions, field: CHECKBOX },
  timeLimitMs: { label: 'Time limit in ms', applies: forLightsOut, field: { ...COUNT, min: '1', placeholder: '30000' } },
  minSize: rare('Fewest cells in a region', forRegions, { field: COUNT }),
  keep: rare('Regions to keep', forRegions, {
    choices: (kind) => ({
      '': 'all',
      largest: 'the largest',
      horizontal: 'those connected horizontally',
      vertical: 'those connected vertically',
      ...(kind === 'volume' && { depth: 'those connected in depth' }),
    }),
  }),
  states: rare('States', forLightsOut, { choices: named(...'23456789') }),
  pattern: rare('A press reaches', forLightsOut, { field: { placeholder: 'plus' } }),
  goal: rare('Goal', forLightsOut, { field: { placeholder: '010|111|010' } }),
  mask: rare('Mask', forLightsOut),
  toggles: rare('Toggles', forLightsOut),
  attempt: rare('Attempt', forLightsOut),
  checkOnly: rare('Only check attempts', forLightsOut, { field: CHECKBOX }),
  packed: rare('Pack the presses', forLightsOut, { field: CHECKBOX }),
  format: rare('Format', always, { choices: named('json', 'text', 'uva', 'npy', 'image', 'raw') }),
  pixels: rare('Read pixels as', ({ hasArrays }) => hasArrays, { choices: named('stored', 'shown') }),
  symbols: rare('Symbols for 0 and 1', forText, { field: { placeholder: '.#' } }),
  oneBoard: rare('Blank lines don’t end a board', forText, { field: CHECKBOX }),
  gridField: rare('JSON field with the grid', forText),
  idField: rare('JSON field with the id', forText),
  metaFields: rare('JSON fields only to echo', forText),
  jobsAt: rare('JSON path of the jobs', forText, { field: { placeholder: '/levels' } }),
  replyTo: rare('Reply topic', always),
};

/** Returns the name of the option that sets a parameter of the service.
 * @type {(parameter: string) => string}
 */
export const optionOf = (parameter) => (['open', 'phase', 'threshold'].includes(parameter) ? 'cells' : parameter);

/** @type {(option: string, kind?: string | null) => string | undefined} */
export function labelOf(option, kind) {
  if (option === 'kind') {
    return 'Kind';
  }
  return option === 'cells' && kind === 'lights-out' ? 'Lit cells' : OPTIONS[option]?.label;
}
