// Runs a view's requests, and shows their failures for as long as those hold.

import { el, say } from './dom.js';
import { connection, Outage } from './service.js';
import { forThePage } from './words.js';

/** The messages that an outage caused. @type {Map<HTMLElement, string>} */
const passing = new Map();

let lastRound = 0;
connection.watch(({ round }) => {
  if (round !== lastRound) {
    lastRound = round;
    for (const [element, message] of passing) {
      if (element.textContent === message) {
        say(element, '');
      }
    }
    passing.clear();
  }
});

/**
 * @param {HTMLElement} element
 * @param {unknown} failure
 */
export function sayFailure(element, failure) {
  const message = forThePage(failure instanceof Error ? failure.message : String(failure));
  say(element, message, true);
  if (failure instanceof Outage) {
    passing.set(element, message);
  }
}

/** A button that takes no second click while its action runs. It isn't disabled, which would drop the focus.
 * @param {string} label
 * @param {string} className
 * @param {HTMLElement} messages
 * @param {() => Promise<unknown> | void} action
 */
export function actionButton(label, className, messages, action) {
  const button = el('button', { type: 'button', className }, label);
  button.addEventListener('click', async (event) => {
    if (button.ariaDisabled === 'true' || event.detail > 1) {
      return;
    }
    button.ariaDisabled = 'true';
    say(messages, '');
    try {
      await action();
    } catch (failure) {
      sayFailure(messages, failure);
    }
    button.ariaDisabled = null;
  });
  return button;
}

/**
 * Loads now, and again after each pause for as long as the load returns true, one at a time. A new round always loads.
 * An outage is left to the banner.
 * @param {AbortSignal} signal
 * @param {number} pauseMs
 * @param {HTMLElement} messages
 * @param {() => Promise<boolean>} load
 */
export async function keepLoading(signal, pauseMs, messages, load) {
  let loadedIn = -1;
  let dueAt = 0;
  let failed = false;
  while (!signal.aborted) {
    const { round, trouble, token } = connection.state;
    if (!document.hidden && trouble === '' && (round !== loadedIn || (token === 'fine' && Date.now() >= dueAt))) {
      loadedIn = round;
      const start = Date.now();
      let again = true;
      try {
        again = await load();
        if (failed && messages.classList.contains('error')) {
          say(messages, '');
        }
        failed = false;
      } catch (failure) {
        if (!(failure instanceof Outage || signal.aborted)) {
          failed = true;
          sayFailure(messages, failure);
        }
      }
      // A slow question is asked seldom.
      dueAt = again ? Date.now() + Math.max(pauseMs, 2 * (Date.now() - start)) : Number.POSITIVE_INFINITY;
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
