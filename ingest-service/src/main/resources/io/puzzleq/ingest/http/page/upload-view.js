// The form that submits jobs, and each file's outcome.

/** @import { Upload } from './uploads.js' */
import { batchAddress, currentAddress } from './address.js';
import { card, el, keptList, labelled, menu, note, row, say, showOrPassFocus } from './dom.js';
import { KINDS } from './kinds.js';
import { clearOutcomes, dismiss, enqueue, isUnderWay, newBatchId, uploads } from './uploads.js';
import { size } from './words.js';

const PASTED = 'pasted text';

// One form for the page's life, so that what was typed is still there after a look at another view.
const files = el('input', { id: 'files', type: 'file', multiple: true });
const placeholder = '{"kind":"donut","grid":["010","111","010"]}';
const pasted = el('textarea', { id: 'text', rows: 4, spellcheck: false, placeholder });
const kind = menu('upload-kind', {
  '': 'as the input shows',
  ...Object.fromEntries([...KINDS.keys()].map((name) => [name, name])),
});
const batchId = el('input', { id: 'batch-id', size: 12, maxLength: 60, placeholder: 'a new one' });
const options = el('input', { id: 'options', size: 14, placeholder: 'wrap=none&detail', spellcheck: false });
const submit = el('button', { id: 'submit', className: 'primary' }, 'Submit');
const unchoose = el('button', { id: 'unchoose', type: 'button', hidden: true }, 'Remove files');
const messages = note('upload-note');
const outcomes = el('ul', { id: 'uploads', className: 'plain', ariaLive: 'polite' });
const form = el(
  'form',
  { className: 'stack', autocomplete: 'off' },
  row(labelled('Drop files on the page, or choose them', files), unchoose),
  labelled('Or paste JSON Lines or boards', pasted),
  row(labelled('Kind', kind), labelled('Batch id', batchId), labelled('Options', options), submit),
);

export const uploadCard = card('Submit jobs', form, messages, outcomes);

export function chosenOptions() {
  const query = new URLSearchParams(options.value.trim());
  if (kind.value) {
    query.set('kind', kind.value);
  }
  return query.toString();
}

function removeFiles() {
  files.value = '';
  showOrPassFocus(unchoose, false, files);
}

/** Each file is a batch. Later ones number the id that was typed.
 * @param {File[]} chosen
 */
async function submitAll(chosen) {
  const typed = batchId.value.trim();
  clearOutcomes();
  say(messages, '');
  const idOf = (/** @type {File} */ file, /** @type {number} */ place) =>
    typed === '' ? newBatchId(file.name) : place === 0 ? typed : `${typed}-${place + 1}`;
  const ended = await Promise.all(chosen.map((file, place) => enqueue(file, idOf(file, place), chosenOptions())));
  if (ended.some(({ state }) => state === 'sent') && batchId.value.trim() === typed) {
    batchId.value = '';
  }
  return ended;
}

async function submitPasted() {
  const text = pasted.value;
  const [upload] = await submitAll([new File([text], PASTED)]);
  if (upload?.state === 'sent') {
    pasted.value = pasted.value === text ? '' : pasted.value;
    if (currentAddress().path === '/') {
      location.hash = batchAddress(upload.batch, { row: 0 });
    }
  }
}

submit.addEventListener('click', (event) => event.detail > 1 && event.preventDefault());
form.addEventListener('submit', (event) => {
  event.preventDefault();
  const chosen = [...(files.files ?? [])];
  if (chosen.length > 0) {
    removeFiles();
    submitAll(chosen);
  } else if (pasted.value.trim() === '') {
    say(messages, 'Choose a file, or paste some jobs.', true);
  } else if (!uploads.state.all.some((upload) => upload.file.name === PASTED && isUnderWay(upload))) {
    submitPasted();
  }
});
files.addEventListener('change', () => showOrPassFocus(unchoose, files.value !== '', files));
unchoose.addEventListener('click', removeFiles);

/** @param {Upload} upload */
function outcomeRow(upload) {
  const { file, batch } = upload;
  const words = el('span');
  const bar = el('progress', { max: Math.max(1, file.size), ariaLabel: `Upload of ${file.name}` });
  const amount = el('span', { className: 'quiet', ariaHidden: 'true' });
  const link = el('a', { href: batchAddress(batch), ariaLabel: `Results of ${file.name}` }, 'Results');
  const again = el('button', { type: 'button', className: 'again' }, 'Try again');
  const giveUp = el('button', { type: 'button' }, 'Dismiss');
  again.addEventListener('click', () => enqueue(file, batch, upload.options));
  giveUp.addEventListener('click', () => dismiss(upload));
  function update() {
    const { state, sentBytes, outcome, notes = '' } = upload;
    const doing = `${state === 'waiting' ? 'Waiting to send' : 'Sending'} ${file.name}`;
    say(words, isUnderWay(upload) ? doing : `${outcome} ${notes}`.trim(), state === 'refused' || state === 'broken');
    say(amount, state === 'sending' ? `${size(sentBytes)} of ${size(file.size)}` : '');
    Object.assign(bar, { value: sentBytes, hidden: state !== 'sending' });
    link.hidden = state !== 'sent';
    again.hidden = state !== 'broken';
    giveUp.hidden = state !== 'broken';
  }
  return { element: el('li', {}, row(words, amount, link, again, giveUp), bar), update };
}

const drawOutcomes = keptList(outcomes, (/** @type {Upload} */ upload) => upload, outcomeRow);
uploads.watch(({ all }) => drawOutcomes(all));

export function takeDroppedFiles() {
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
