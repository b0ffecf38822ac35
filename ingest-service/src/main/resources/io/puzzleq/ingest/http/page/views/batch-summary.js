// Shows a batch's progress and its buttons, both in the list and in the batch's own view.

import { el, row, setText, setVisible, statusLine } from '../common/dom.js';
import { formatBytes } from '../common/format.js';
/** @import { Status } from '../types.js' */
import { batchLink } from '../common/routes.js';
import { batchPath, refreshAll, request } from '../service/client.js';
import { download } from '../service/downloads.js';
import { currentCaller } from '../service/session.js';
import { enqueueUpload, isInProgress, unfinishedUploadOptions, uploads } from '../service/uploads.js';
import { describeProgress, finishedCount, hasEnded } from './batch-progress.js';
import { actionButton } from './requests.js';
import { uploadQuery } from './upload-options-view.js';

/** @param {Status} status */
function resumeControls({ batch, priority }) {
  const fileInput = el('input', { type: 'file', className: 'resume-file', multiple: true, hidden: true });
  fileInput.addEventListener('change', () => {
    const files = [...(fileInput.files ?? [])];
    if (files.length > 0) {
      const query = new URLSearchParams(unfinishedUploadOptions(batch) ?? uploadQuery(files));
      query.set('priority', priority);
      enqueueUpload(query.has('stack') ? files : files.slice(0, 1), batch, query.toString());
      location.hash = '#/';
    }
    fileInput.value = '';
  });
  const button = el('button', { type: 'button', className: 'resume' }, 'Resume…');
  button.addEventListener('click', () => fileInput.click());
  return { fileInput, button };
}

/** @param {Status} initial */
export function batchSummary(initial) {
  const { batch } = initial;
  let status = initial;
  const name = el(
    'a',
    { className: 'name', href: batchLink(batch) },
    initial.inputs.filter((input) => input !== '-').join(', ') || batch,
  );
  const submittedAt = new Date(initial.submittedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const origin = el('p', { className: 'muted' });
  const state = el('span', { className: 'state' });
  const bar = el('progress', { ariaLabel: `Progress of batch ${batch}` });
  const counts = el('span', { className: 'counts' });
  const remark = el('span', { className: 'muted' });
  const messages = statusLine('muted');

  /** @type {(label: string, output: 'jsonl' | 'csv') => HTMLElement} */
  const downloadButton = (label, output) =>
    actionButton(label, output, messages, async () => {
      const isComplete = hasEnded(status);
      setText(messages, 'Downloading…');
      await download(batch, { output }, `${batch}${isComplete ? '' : '-so-far'}.${output}`, (bytes) =>
        setText(messages, `Downloading: ${formatBytes(bytes)}`),
      );
      setText(messages, isComplete ? '' : 'Saved the results so far.');
    });
  const downloadButtons = [downloadButton('JSON Lines', 'jsonl'), downloadButton('CSV', 'csv')];
  const problemLinks = /** @type {const} */ (['invalid', 'failed']).map((only) => ({
    only,
    link: el('a', { className: `show-${only}`, href: batchLink(batch, { only }) }, `Show the ${only}`),
  }));
  const resume = resumeControls(initial);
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
  const actions = [resume.button, cancel, ...downloadButtons, remove, ...problemLinks.map(({ link }) => link)];
  for (const action of actions) {
    action.ariaLabel = `${action.textContent}: batch ${batch}`;
  }

  /** @param {Status} current */
  function update(current) {
    status = current;
    const progress = describeProgress(
      current,
      uploads.state.all.find((upload) => upload.batch === batch && isInProgress(upload)),
    );
    setText(state, progress.state, progress.isInterrupted);
    setText(counts, progress.counts);
    setText(remark, progress.remark, progress.isInterrupted);
    bar.hidden = Boolean(progress.isInterrupted) || progress.fraction === 1 || hasEnded(current);
    if (progress.fraction === undefined) {
      bar.removeAttribute('value');
    } else {
      bar.value = progress.fraction;
    }
    setVisible(resume.button, Boolean(progress.isInterrupted), name);
    setVisible(cancel, current.state === 'submitting' || current.state === 'running', name);
    setVisible(remove, hasEnded(current), name);
    for (const { only, link } of problemLinks) {
      setVisible(link, current[only] > 0, name);
    }
    const owner = currentCaller().role !== 'owner' && current.owner && `by ${current.owner}`;
    const priority = current.priority !== 'normal' && `${current.priority} priority`;
    setText(origin, [batch, submittedAt, owner, priority].filter(Boolean).join(' · '));
    for (const button of downloadButtons) {
      setVisible(button, finishedCount(current) > 0 && !current.resultsDeleted, name);
    }
  }

  const spaceBetween = (/** @type {Node[]} */ ...parts) => el('div', { className: 'row space-between' }, ...parts);
  const element = el(
    'li',
    { className: 'batch' },
    spaceBetween(name, state),
    origin,
    bar,
    spaceBetween(counts, remark),
    row(...actions, resume.fileInput),
    messages,
  );
  element.dataset.batch = batch;
  return { element, update };
}
