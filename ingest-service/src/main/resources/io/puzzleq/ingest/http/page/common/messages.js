// Rewrites the service's messages for the page, where a query parameter is a control of the upload form.

import { joinWithAnd } from './format.js';
import { labelOf, optionOf } from './upload-options.js';

const PARAMETER = /(?<=^|[ (])\?([a-zA-Z]+)(?:=([^ ,;)]*))?/g;
const ASIDE_ABOUT_A_FLAG = / \([^()]* --[a-z-]+\)$/;

/** Returns the options of the form that the message asks for.
 * @param {string} message
 */
export const optionsAskedFor = (message) =>
  [...new Set([...message.matchAll(PARAMETER)].map(([, parameter = '']) => optionOf(parameter)))].filter((option) =>
    labelOf(option),
  );

/** Keeps the advice's purpose, and a value that is no placeholder such as LxRxC.
 * @type {(advice: string, labels: string[]) => string}
 */
function rewordAdvice(advice, labels) {
  const purpose = /^([^?]*, )pass \?/.exec(advice)?.[1] ?? '';
  const [first, second] = advice.matchAll(PARAMETER);
  const value = labels.length === 1 && !second && /^[^A-Z]+$/.test(first?.[2] ?? '') ? ` to ${first?.[2]}` : '';
  return `${purpose}set ${joinWithAnd(labels)}${value}`;
}

/**
 * @param {string} message
 * @param {string | null} [kind]
 */
export function rewordForPage(message, kind) {
  const located = message.replace(/^(.*?):(\d+): /s, (_, file, line) =>
    file === '-' ? `Line ${line}: ` : `${file}, line ${line}: `,
  );
  const quoted = (/** @type {string} */ option) => `“${labelOf(option, kind)}”`;
  const clauses = located.split('; ');
  const adviceStart = clauses.findIndex((clause, position) => position > 0 && optionsAskedFor(clause).length > 0);
  const facts = (adviceStart < 0 ? located : clauses.slice(0, adviceStart).join('; '))
    .replace(/ \(\?\w+=[^)]*\)/g, '')
    .replace(ASIDE_ABOUT_A_FLAG, '')
    .replace(PARAMETER, (text, parameter) => (labelOf(optionOf(parameter)) ? quoted(optionOf(parameter)) : text));
  return adviceStart < 0
    ? facts
    : `${facts}; ${rewordAdvice(clauses.slice(adviceStart).join('; '), optionsAskedFor(located).map(quoted))}`;
}
