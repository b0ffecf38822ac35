// Formats numbers and messages for the page.

/** @type {(number: number) => string} */
export const formatCount = (number) => number.toLocaleString('en');

/** @type {(number: number, one: string, many?: string) => string} */
export const plural = (number, one, many = `${one}s`) => `${formatCount(number)} ${number === 1 ? one : many}`;

/** @type {(seconds: number) => string} */
export const formatDuration = (seconds) =>
  seconds < 100
    ? `${Math.round(seconds)} s`
    : seconds < 6000
      ? `${Math.round(seconds / 60)} min`
      : `${Math.round(seconds / 3600)} h`;

/** @type {(bytes: number) => string} */
export const formatBytes = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** @type {(parts: (string | false | 0 | undefined)[]) => string} */
export const joinPresent = (parts) => parts.filter(Boolean).join(', ');

/** A share that is not quite all is never rounded up to 100 %.
 * @type {(part: number, whole: number) => string}
 */
export function formatShare(part, whole) {
  const percent = (100 * part) / whole;
  return `${percent >= 99.95 && percent < 100 ? 'over 99.9' : percent.toLocaleString('en', { maximumSignificantDigits: 3 })} %`;
}

/** @type {(items: string[]) => string} */
export const joinWithAnd = (items) => new Intl.ListFormat('en-GB').format(items);

/** @type {(skipped: number, shown: number, total?: number) => string} */
export const formatRows = (skipped, shown, total) =>
  `${shown === 1 ? 'Row' : `Rows ${formatCount(skipped + 1)} to`} ${formatCount(skipped + shown)}${total === undefined ? '' : ` of ${formatCount(total)}`}`;

/** Leaves out an id that only repeats the index.
 * @type {(index: number, id?: string) => string}
 */
export const jobTitle = (index, id) => `Job ${index}${id === undefined || id === String(index) ? '' : `, with the id ${id}`}`;
