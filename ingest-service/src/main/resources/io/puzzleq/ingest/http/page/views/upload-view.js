// Shows the form that submits jobs, and the outcome of each file's upload.

import { card, el, keyedList, labelled, row, setText, setVisible, statusLine } from '../common/dom.js';
import { formatBytes } from '../common/format.js';
/** @import { Upload } from '../service/uploads.js' */
import { batchLink, currentRoute } from '../common/routes.js';
import { clearOutcomes, dismiss, enqueueUpload, isInProgress, newBatchId, uploads } from '../service/uploads.js';

import { optionsElement, pointTo, showOptionsFor, uploadQuery } from './upload-options-view.js';

const PASTED_FILE_NAME = 'pasted text';

// The form is made only once, so that what was typed is still there after a visit to another view.
const files = el('input', { id: 'files', type: 'file', multiple: true });
const placeholder = '{"kind":"donut","grid":["010","111","010"]}';
const pasted = el('textarea', { id: 'text', rows: 4, spellcheck: false, placeholder });
const batchId = el('input', { id: 'batch-id', size: 12, maxLength: 60, placeholder: 'a new one' });
const submit = el('button', { id: 'submit', className: 'primary' }, 'Submit');
const removeFilesButton = el('button', { id: 'remove-files', type: 'button', hidden: true }, 'Remove files');
const messages = statusLine('upload-note');
const outcomes = el('ul', { id: 'uploads', className: 'unbulleted', ariaLive: 'polite' });
const form = el(
  'form',
  { className: 'stack', autocomplete: 'off' },
  row(labelled('Drop files on the page, or choose them', files), removeFilesButton),
  labelled('Or paste JSON Lines or boards', pasted),
  optionsElement,
  row(labelled('Batch id', batchId), submit),
);

export const uploadCard = card('Submit jobs', form, messages, outcomes);

/** @param {File[]} chosen */
function setFiles(chosen) {
  const list = new DataTransfer();
  for (const file of chosen) {
    list.items.add(file);
  }
  files.files = list.files;
  setVisible(removeFilesButton, chosen.length > 0, files);
}

function removeFiles() {
  setFiles([]);
  showOptionsFor([]);
}

/** Each file becomes a batch, unless they are slices. If an id was typed, the later batches get it with -2, -3 and so on.
 * @param {File[]} selectedFiles
 * @param {URLSearchParams} query
 */
async function submitAll(selectedFiles, query) {
  const typedId = batchId.value.trim();
  clearOutcomes();
  setText(messages, '');
  pointTo([]);
  const idOf = (/** @type {File[]} */ [first], /** @type {number} */ position) =>
    typedId === '' ? newBatchId(first?.name ?? '') : position === 0 ? typedId : `${typedId}-${position + 1}`;
  const inputs = query.has('stack') ? [selectedFiles] : selectedFiles.map((file) => [file]);
  const ended = await Promise.all(inputs.map((input, position) => enqueueUpload(input, idOf(input, position), query.toString())));
  if (ended.some(({ state }) => state === 'sent') && batchId.value.trim() === typedId) {
    batchId.value = '';
  }
  return ended;
}

/** The files that need another option go back into the form, so that the user only has to set it.
 * @param {File[]} selectedFiles
 */
async function submitFiles(selectedFiles) {
  const query = uploadQuery(selectedFiles);
  setFiles([]);
  const asking = (await submitAll(selectedFiles, query)).filter(({ askedFor = [] }) => askedFor.length > 0);
  if (files.value === '') {
    const again = asking.flatMap((upload) => upload.files);
    setFiles(again);
    if (again.length !== selectedFiles.length) {
      showOptionsFor(again);
    }
    pointTo(asking);
  }
}

async function submitPasted() {
  const text = pasted.value;
  const [upload] = await submitAll([new File([text], PASTED_FILE_NAME)], uploadQuery([]));
  pointTo(upload ? [upload] : []);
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
    submitFiles(selectedFiles);
  } else if (pasted.value.trim() === '') {
    setText(messages, 'Choose a file, or paste some jobs.', true);
  } else if (!uploads.state.all.some((upload) => upload.name === PASTED_FILE_NAME && isInProgress(upload))) {
    submitPasted();
  }
});
files.addEventListener('change', () => {
  setVisible(removeFilesButton, files.value !== '', files);
  showOptionsFor([...(files.files ?? [])]);
});
removeFilesButton.addEventListener('click', removeFiles);
// Only one of the two inputs is submitted, and it must be the one that the user gave last.
pasted.addEventListener('input', () => files.value !== '' && removeFiles());

/** @param {Upload} upload */
function outcomeRow(upload) {
  const { name, size, batch } = upload;
  const message = el('span');
  const bar = el('progress', { max: Math.max(1, size), ariaLabel: `Upload of ${name}` });
  const amount = el('span', { className: 'muted', ariaHidden: 'true' });
  const link = el('a', { href: batchLink(batch), ariaLabel: `Results of ${name}` }, 'Results');
  const retryButton = el('button', { type: 'button', className: 'retry' }, 'Try again');
  const dismissButton = el('button', { type: 'button' }, 'Dismiss');
  retryButton.addEventListener('click', () => enqueueUpload(upload.files, batch, upload.options));
  dismissButton.addEventListener('click', () => dismiss(upload));
  function update() {
    const { state, sentBytes, outcome, notes = '' } = upload;
    const activity = `${state === 'waiting' ? 'Waiting to send' : 'Sending'} ${name}`;
    setText(message, isInProgress(upload) ? activity : `${outcome} ${notes}`.trim(), state === 'refused' || state === 'broken');
    setText(amount, state === 'sending' ? `${formatBytes(sentBytes)} of ${formatBytes(size)}` : '');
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
          showOptionsFor([...event.dataTransfer.files]);
          submitFiles([...event.dataTransfer.files]);
        }
      }
    });
  }
}
