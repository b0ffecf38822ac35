// The kinds that the page can draw. Any other gets its answer as a number.

/** @import { Kind, Result } from './types.js' */
import { donut } from './donut.js';
import { lightsOut } from './lights-out.js';
import { volume } from './volume.js';
import { count, forThePage, plural } from './words.js';

/** @type {Map<string, Kind>} */
export const KINDS = new Map([
  ['donut', donut],
  ['lights-out', lightsOut],
  ['volume', volume],
]);

/** @param {Result} result */
export function answerOf(result) {
  if (result.status !== 'ok') {
    return result.error ? forThePage(result.error.message) : result.status;
  }
  const words = result.random
    ? `a sample of ${plural(result.answer, 'board')}`
    : (KINDS.get(result.kind ?? '')?.words(result) ?? count(result.answer));
  return result.part ? `${words} (part ${result.part[0]} of ${count(result.part[1])})` : words;
}
