// Lists the kinds that the page can draw. For any other kind, the page shows the answer as a number.

import { formatCount, plural, rewordForPage } from '../common/format.js';
/** @import { Kind, Result } from '../types.js' */
import { donut } from './donut.js';
import { lightsOut } from './lights-out.js';
import { volume } from './volume.js';

/** @type {Map<string, Kind>} */
export const KINDS = new Map([
  ['donut', donut],
  ['lights-out', lightsOut],
  ['volume', volume],
]);

/** @param {Result} result */
export function describeResult(result) {
  if (result.status !== 'ok') {
    return result.error ? rewordForPage(result.error.message) : result.status;
  }
  const description = result.random
    ? `a sample of ${plural(result.answer, 'board')}`
    : (KINDS.get(result.kind ?? '')?.describe(result) ?? formatCount(result.answer));
  return result.part ? `${description} (part ${result.part[0]} of ${formatCount(result.part[1])})` : description;
}
