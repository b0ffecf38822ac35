// Runs a view's requests, and shows each failure until its cause has gone.

import { el, setText } from '../common/dom.js';
import { rewordForPage } from '../common/messages.js';
import { connection, OutageError } from '../service/client.js';

/** These messages are cleared at the next refresh. @type {Map<HTMLElement, string>} */
const outageMessages = new Map();

let lastRefreshCount = 0;
connection.watch(({ refreshCount }) => {
  if (refreshCount !== lastRefreshCount) {
    lastRefreshCount = refreshCount;
    for (const [element, message] of outageMessages) {
      if (element.textContent === message) {
        setText(element, '');
      }
    }
    outageMessages.clear();
  }
});

/**
 * @param {HTMLElement} element
 * @param {unknown} failure
 */
export function showFailure(element, failure) {
  const message = rewordForPage(failure instanceof Error ? failure.message : String(failure));
  setText(element, message, true);
  if (failure instanceof OutageError) {
    outageMessages.set(element, message);
  }
}

/** Makes a button that ignores clicks while its action runs. It isn't disabled, because it would then lose the focus.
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
    setText(messages, '');
    try {
      await action();
    } catch (failure) {
      showFailure(messages, failure);
    }
    button.ariaDisabled = null;
  });
  return button;
}

/**
 * Calls load now, and again after each pause for as long as it returns true. A refresh always calls it again.
 * Calls never overlap. An outage is not shown in messages, because the banner shows it.
 * @param {AbortSignal} signal
 * @param {number} pauseMs
 * @param {HTMLElement} messages
 * @param {() => Promise<boolean>} load
 */
export async function poll(signal, pauseMs, messages, load) {
  let loadedAtRefreshCount = -1;
  let dueAt = 0;
  let failed = false;
  while (!signal.aborted) {
    const { refreshCount, outage, token } = connection.state;
    if (
      !document.hidden &&
      outage === '' &&
      (refreshCount !== loadedAtRefreshCount || (token === 'accepted' && Date.now() >= dueAt))
    ) {
      loadedAtRefreshCount = refreshCount;
      const start = Date.now();
      let loadAgain = true;
      try {
        loadAgain = await load();
        if (failed && messages.classList.contains('error')) {
          setText(messages, '');
        }
        failed = false;
      } catch (failure) {
        if (!(failure instanceof OutageError || signal.aborted)) {
          failed = true;
          showFailure(messages, failure);
        }
      }
      // The pause is at least twice as long as the load took, so that slow requests are sent less often.
      dueAt = loadAgain ? Date.now() + Math.max(pauseMs, 2 * (Date.now() - start)) : Number.POSITIVE_INFINITY;
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
