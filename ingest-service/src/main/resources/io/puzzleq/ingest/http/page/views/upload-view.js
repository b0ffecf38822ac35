// Shows the form that submits jobs, and the outcome of each file's upload.

import { card, dropdown, el, keyedList, labelled, row, setText, setVisible, statusLine } from '../common/dom.js';
import { formatBytes } from '../common/format.js';
/** @import { Upload } from '../service/uploads.js' */
import { batchLink, currentRoute } from '../common/routes.js';
import { KINDS } from '../kinds/kinds.js';
import { clearOutcomes, dismiss, enqueueUpload, isInProgress, newBatchId, uploads } from '../service/uploads.js';

const PASTED_FILE_NAME = 'pasted text';

// The form is made only once, so that what was typed is still there after a visit to another view.
const files = el('input', { id: 'files', type: 'file', multiple: true });
const placeholder = '{"kind":"donut","grid":["010","111","010"]}';
const pasted = el('textarea', { id: 'text', rows: 4, spellcheck: false, placeholder });
const kind = dropdown('upload-kind', {
  '': 'as the input shows',
  ...Object.fromEntries([...KINDS.keys()].map((name) => [name, name])),
});
const batchId = el('input', { id: 'batch-id', size: 12, maxLength: 60, placeholder: 'a new one' });
const options = el('input', { id: 'options', size: 14, placeholder: 'wrap=none&detail', spellcheck: false });
const submit = el('button', { id: 'submit', className: 'primary' }, 'Submit');
const removeFilesButton = el('button', { id: 'remove-files', type: 'button', hidden: true }, 'Remove files');
const messages = statusLine('upload-note');
const outcomes = el('ul', { id: 'uploads', className: 'unbulleted', ariaLive: 'polite' });
const form = el(
  'form',
  { className: 'stack', autocomplete: 'off' },
  row(labelled('Drop files on the page, or choose them', files), removeFilesButton),
  labelled('Or paste JSON Lines or boards', pasted),
  row(labelled('Kind', kind), labelled('Batch id', batchId), labelled('Options', options), submit),
);

export const uploadCard = card('Submit jobs', form, messages, outcomes);

export function formOptions() {
  const query = new URLSearchParams(options.value.trim());
  if (kind.value) {
    query.set('kind', kind.value);
  }
  return query.toString();
}

function removeFiles() {
  files.value = '';
  setVisible(removeFilesButton, false, files);
}

/** Each file becomes a batch. If an id was typed, the files after the first get it with -2, -3 and so on.
 * @param {File[]} selectedFiles
 */
async function submitAll(selectedFiles) {
  const typedId = batchId.value.trim();
  clearOutcomes();
  setText(messages, '');
  const idOf = (/** @type {File} */ file, /** @type {number} */ position) =>
    typedId === '' ? newBatchId(file.name) : position === 0 ? typedId : `${typedId}-${position + 1}`;
  const ended = await Promise.all(
    selectedFiles.map((file, position) => enqueueUpload(file, idOf(file, position), formOptions())),
  );
  if (ended.some(({ state }) => state === 'sent') && batchId.value.trim() === typedId) {
    batchId.value = '';
  }
  return ended;
}

async function submitPasted() {
  const text = pasted.value;
  const [upload] = await submitAll([new File([text], PASTED_FILE_NAME)]);
  if (upload?.state === 'sent') {
    pasted.value = pasted.value === text ? '' : pasted.value;
    if (currentRoute().path === '/') {
      location.hash = batchLink(upload.batch, { row: 0 });
    }
  }
}

submit.addEventListener('click', (event) => event.detail > 1 && event.preventDefault());
form.addEventListener('submit', (event) => {
  event.preventDefault();
  const selectedFiles = [...(files.files ?? [])];
  if (selectedFiles.length > 0) {
    removeFiles();
    submitAll(selectedFiles);
  } else if (pasted.value.trim() === '') {
    setText(messages, 'Choose a file, or paste some jobs.', true);
  } else if (!uploads.state.all.some((upload) => upload.file.name === PASTED_FILE_NAME && isInProgress(upload))) {
    submitPasted();
  }
});
files.addEventListener('change', () => setVisible(removeFilesButton, files.value !== '', files));
removeFilesButton.addEventListener('click', removeFiles);

/** @param {Upload} upload */
function outcomeRow(upload) {
  const { file, batch } = upload;
  const message = el('span');
  const bar = el('progress', { max: Math.max(1, file.size), ariaLabel: `Upload of ${file.name}` });
  const amount = el('span', { className: 'muted', ariaHidden: 'true' });
  const link = el('a', { href: batchLink(batch), ariaLabel: `Results of ${file.name}` }, 'Results');
  const retryButton = el('button', { type: 'button', className: 'retry' }, 'Try again');
  const dismissButton = el('button', { type: 'button' }, 'Dismiss');
  retryButton.addEventListener('click', () => enqueueUpload(file, batch, upload.options));
  dismissButton.addEventListener('click', () => dismiss(upload));
  function update() {
    const { state, sentBytes, outcome, notes = '' } = upload;
    const activity = `${state === 'waiting' ? 'Waiting to send' : 'Sending'} ${file.name}`;
    setText(message, isInProgress(upload) ? activity : `${outcome} ${notes}`.trim(), state === 'refused' || state === 'broken');
    setText(amount, state === 'sending' ? `${formatBytes(sentBytes)} of ${formatBytes(file.size)}` : '');
    Object.assign(bar, { value: sentBytes, hidden: state !== 'sending' });
    link.hidden = state !== 'sent';
    retryButton.hidden = state !== 'broken';
    dismissButton.hidden = state !== 'broken';
  }
  return { element: el('li', {}, row(message, amount, link, retryButton, dismissButton), bar), update };
}

const drawOutcomes = keyedList(outcomes, (/** @type {Upload} */ upload) => upload, outcomeRow);
uploads.watch(({ all }) => drawOutcomes(all));

export function submitDroppedFiles() {
  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
    document.addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes('Files')) {
        event.preventDefault();
        document.body.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop') {
          location.hash = '#/';
          submitAll([...event.dataTransfer.files]);
        }
      }
    });
  }
}
