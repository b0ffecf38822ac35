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

/** Rewrites the service's message for the page. FILE:LINE is spelt out, and advice to pass a parameter names a form field.
 * @param {string} message
 */
export function rewordForPage(message) {
  return message
    .replace(/^(.*?):(\d+): /s, (_, file, line) => (file === '-' ? `Line ${line}: ` : `${file}, line ${line}: `))
    .replace(/pass \?kind=.*$/, 'choose it in the Kind menu')
    .replace(/pass \?(\w[^;]*)$/, (_, options) => `write ${options.replaceAll(' ?', ' ')} under Options`);
}
