// Uploads files one after another, and keeps each one's outcome. Uploads go on when the view changes.

import { plural } from '../common/format.js';
import { optionsAskedFor, rewordForPage } from '../common/messages.js';
import { Store } from '../common/store.js';
/** @import { Status } from '../types.js' */
import { authHeaders, errorForReply, fetchStatus, OutageError, RefusedError, refreshAll } from './client.js';

/**
 * @typedef {object} Upload
 * @property {File[]} files one file, or the slices of one volume
 * @property {string} name
 * @property {number} size
 * @property {string} batch
 * @property {string} options a query string
 * @property {'waiting' | 'sending' | 'sent' | 'refused' | 'broken'} state
 * @property {number} sentBytes
 * @property {string} outcome
 * @property {string[]} [askedFor] the options of the form that a refusal names
 * @property {string} [notes] the service's notes on how it read ambiguous input
 */

const MAX_BLANK_CHECK_BYTES = 4096;

export const uploads = new Store({ all: /** @type {Upload[]} */ ([]) });

/** @type {(upload: Upload) => boolean} */
export const isInProgress = ({ state }) => state === 'waiting' || state === 'sending';

/** Returns the options of an upload that this tab began and never finished, even before a reload, or else null.
 * A resumed upload must use the same options.
 * @param {string} batch
 */
export const unfinishedUploadOptions = (batch) => sessionStorage.getItem(`upload ${batch}`);

addEventListener('beforeunload', (event) => {
  // Signing out has asked already, and has emptied the page.
  if (uploads.state.all.some(isInProgress) && document.body.hasChildNodes()) {
    event.preventDefault();
  }
});

/** @param {string} fileName */
export function newBatchId(fileName) {
  const stem = fileName
    .replace(/\..*/s, '')
    .replace(/[^\w-]+/g, '-')
    .replace(/^[_-]+|-+$/g, '');
  const random = [...crypto.getRandomValues(new Uint8Array(4))].map((byte) => byte.toString(16).padStart(2, '0'));
  return `${stem.slice(0, 40) || 'batch'}-${random.join('')}`;
}

/** @type {(upload: Upload, changes: Partial<Upload>) => void} */
function update(upload, changes) {
  Object.assign(upload, changes);
  uploads.set({});
}

/** Uses XMLHttpRequest, because fetch doesn't report an upload's progress.
 * @param {Upload} upload
 * @returns {Promise<Status>}
 */
function post(upload) {
  const query = new URLSearchParams(upload.options);
  query.set('batch', upload.batch);
  query.set('name', upload.name);
  const slices = new FormData();
  for (const file of upload.files) {
    slices.append('slice', file);
  }
  const headers = authHeaders();
  const xhr = new XMLHttpRequest();
  xhr.open('POST', `v1/batches?${query}`);
  for (const [name, value] of Object.entries(headers)) {
    xhr.setRequestHeader(name, value);
  }
  xhr.upload.addEventListener('progress', ({ loaded }) => update(upload, { sentBytes: Math.min(loaded, upload.size) }));
  return new Promise((resolve, reject) => {
    xhr.addEventListener('loadend', () =>
      xhr.status === 202 ? resolve(JSON.parse(xhr.responseText)) : reject(errorForReply(xhr.status, xhr.responseText, headers)),
    );
    xhr.send(query.has('stack') ? slices : upload.files[0]);
  });
}

/** Throws if the file is blank or the batch id is taken. This also avoids sending a large file only to have it refused.
 * @param {Upload} upload
 */
async function checkBeforeSending({ files, size, batch }) {
  if (size <= MAX_BLANK_CHECK_BYTES && (await new Blob(files).text()).trim() === '') {
    throw new Error('it is empty');
  }
  const existing = await fetchStatus(batch).catch((failure) => {
    if (!(failure instanceof RefusedError && failure.status === 404)) {
      throw failure;
    }
  });
  // An unfinished upload of this tab may be repeated, because it may have arrived whole while its reply was lost.
  if (existing && existing.state !== 'submitting' && unfinishedUploadOptions(batch) === null) {
    throw new Error(`batch ${batch} exists already, and is ${existing.state}. Choose another id`);
  }
}

/** @param {Upload} upload */
async function send(upload) {
  const { name, batch } = upload;
  const kind = new URLSearchParams(upload.options).get('kind');
  update(upload, { state: 'sending', sentBytes: 0 });
  try {
    await checkBeforeSending(upload);
    sessionStorage.setItem(`upload ${batch}`, unfinishedUploadOptions(batch) ?? upload.options);
    const { total, notes = [] } = await post(upload);
    sessionStorage.removeItem(`upload ${batch}`);
    const outcome = `${name}: ${plural(total, 'job')} submitted.`;
    update(upload, { state: 'sent', outcome, notes: notes.map((note) => `${rewordForPage(note, kind)}.`).join(' ') });
  } catch (failure) {
    if (failure instanceof OutageError || (failure instanceof RefusedError && [408, 429].includes(failure.status))) {
      update(upload, { state: 'broken', outcome: `${name} has not arrived whole.` });
    } else {
      await forgetUnlessResumable(batch);
      const message = failure instanceof Error ? failure.message : String(failure);
      const reason = rewordForPage(message, kind);
      update(upload, {
        state: 'refused',
        askedFor: optionsAskedFor(message),
        outcome: `${reason.startsWith(name) ? '' : `${name}: `}${reason}.`,
      });
    }
  }
  refreshAll();
}

/** @param {string} batch */
async function forgetUnlessResumable(batch) {
  if ((await fetchStatus(batch).catch(() => undefined))?.state !== 'submitting') {
    sessionStorage.removeItem(`upload ${batch}`);
  }
}

let queue = Promise.resolve();

/** Resolves once the upload has its outcome. The upload replaces an earlier, ended one to the same batch in the list.
 * @param {File[]} files
 * @param {string} batch
 * @param {string} options
 */
export async function enqueueUpload(files, batch, options) {
  const first = files.map((file) => file.name).sort(new Intl.Collator('en', { numeric: true }).compare)[0] ?? '';
  const name = files.length === 1 ? first : `${first.slice(0, 200)} and ${plural(files.length - 1, 'more slice')}`;
  const size = files.reduce((sum, file) => sum + file.size, 0);
  /** @type {Upload} */
  const upload = { files, name, size, batch, options, state: 'waiting', sentBytes: 0, outcome: '' };
  uploads.set({ all: [...uploads.state.all.filter((other) => other.batch !== batch || isInProgress(other)), upload] });
  queue = queue.then(() => send(upload));
  await queue;
  return upload;
}

/** Keeps the uploads that are in progress or can be tried again. */
export const clearOutcomes = () =>
  uploads.set({ all: uploads.state.all.filter((upload) => isInProgress(upload) || upload.state === 'broken') });

/** @type {(upload: Upload) => void} */
export const dismiss = (upload) => uploads.set({ all: uploads.state.all.filter((other) => other !== upload) });
