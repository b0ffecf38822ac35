// A batch's progress and what can be done with it, for the list and for its own view.

/** @import { Status } from './types.js' */
import { batchAddress } from './address.js';
import { el, note, row, say, showOrPassFocus } from './dom.js';
import { download } from './downloads.js';
import { batchPath, refreshAll, request } from './service.js';
import { finished, hasEnded, standing } from './standing.js';
import { actionButton } from './tasks.js';
import { chosenOptions } from './upload-view.js';
import { enqueue, isUnderWay, optionsOfUnfinished, uploads } from './uploads.js';
import { size } from './words.js';

/** @param {string} batch */
function resumeControls(batch) {
  const chooser = el('input', { type: 'file', className: 'resume-file', hidden: true });
  chooser.addEventListener('change', () => {
    for (const file of chooser.files ?? []) {
      enqueue(file, batch, optionsOfUnfinished(batch) ?? chosenOptions());
      location.hash = '#/';
    }
    chooser.value = '';
  });
  const button = el('button', { type: 'button', className: 'resume' }, 'Resume…');
  button.addEventListener('click', () => chooser.click());
  return { chooser, button };
}

/** @param {Status} first */
export function batchSummary(first) {
  const { batch } = first;
  let status = first;
  const name = el(
    'a',
    { className: 'name', href: batchAddress(batch) },
    first.inputs.filter((input) => input !== '-').join(', ') || batch,
  );
  const when = new Date(first.submittedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const state = el('span', { className: 'state' });
  const bar = el('progress', { ariaLabel: `Progress of batch ${batch}` });
  const counts = el('span', { className: 'counts' });
  const remark = el('span', { className: 'quiet' });
  const messages = note('quiet');

  /** @type {(label: string, output: 'jsonl' | 'csv') => HTMLElement} */
  const saver = (label, output) =>
    actionButton(label, output, messages, async () => {
      const whole = hasEnded(status);
      say(messages, 'Downloading…');
      await download(batch, output, `${batch}${whole ? '' : '-so-far'}.${output}`, (bytes) =>
        say(messages, `Downloading: ${size(bytes)}`),
      );
      say(messages, whole ? '' : 'Saved the results so far.');
    });
  const savers = [saver('JSON Lines', 'jsonl'), saver('CSV', 'csv')];
  const errors = el('a', { className: 'show-errors', href: batchAddress(batch, { only: 'invalid,failed' }) }, 'Errors');
  const resume = resumeControls(batch);
  const cancel = actionButton('Cancel', 'cancel', messages, () =>
    request(batchPath(batch, '/cancel'), { method: 'POST' }).then(refreshAll),
  );
  const remove = actionButton('Delete', 'delete', messages, async () => {
    if (confirm(`Delete batch ${batch}? You won’t get its results here any more, and its id can’t be used again.`)) {
      await request(batchPath(batch), { method: 'DELETE' });
      location.hash = location.hash.startsWith('#/batches/') ? '#/' : location.hash;
      refreshAll();
    }
  });
  const actions = [resume.button, cancel, ...savers, remove, errors];
  for (const action of actions) {
    action.ariaLabel = `${action.textContent}: batch ${batch}`;
  }

  /** @param {Status} now */
  function update(now) {
    status = now;
    const shown = standing(
      now,
      uploads.state.all.find((upload) => upload.batch === batch && isUnderWay(upload)),
    );
    say(state, shown.state, shown.brokeOff);
    say(counts, shown.counts);
    say(remark, shown.remark, shown.brokeOff);
    bar.hidden = Boolean(shown.brokeOff) || shown.share === 1 || hasEnded(now);
    if (shown.share === undefined) {
      bar.removeAttribute('value');
    } else {
      bar.value = shown.share;
    }
    showOrPassFocus(resume.button, Boolean(shown.brokeOff), name);
    showOrPassFocus(cancel, now.state === 'submitting' || now.state === 'running', name);
    showOrPassFocus(remove, hasEnded(now), name);
    showOrPassFocus(errors, now.invalid + now.failed > 0, name);
    for (const button of savers) {
      showOrPassFocus(button, finished(now) > 0 && !now.resultsDeleted, name);
    }
  }

  const spread = (/** @type {Node[]} */ ...parts) => el('div', { className: 'row spread' }, ...parts);
  const identity = el('p', { className: 'quiet' }, `${batch} · ${when}`);
  const element = el(
    'li',
    { className: 'batch' },
    spread(name, state),
    identity,
    bar,
    spread(counts, remark),
    row(...actions, resume.chooser),
    messages,
  );
  element.dataset.batch = batch;
  return { element, update };
}
