// Uploads files one after another, and keeps each one's outcome. Uploads go on when the view changes.

import { plural, rewordForPage } from '../common/format.js';
import { Store } from '../common/store.js';
/** @import { Status } from '../types.js' */
import { authHeaders, errorForReply, fetchStatus, OutageError, RefusedError, refreshAll } from './client.js';

/**
 * @typedef {object} Upload
 * @property {File} file
 * @property {string} batch
 * @property {string} options a query string
 * @property {'waiting' | 'sending' | 'sent' | 'refused' | 'broken'} state
 * @property {number} sentBytes
 * @property {string} outcome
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
  if (uploads.state.all.some(isInProgress)) {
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
  query.set('name', upload.file.name);
  const headers = authHeaders();
  const xhr = new XMLHttpRequest();
  xhr.open('POST', `v1/batches?${query}`);
  for (const [name, value] of Object.entries(headers)) {
    xhr.setRequestHeader(name, value);
  }
  xhr.upload.addEventListener('progress', ({ loaded }) => update(upload, { sentBytes: loaded }));
  return new Promise((resolve, reject) => {
    xhr.addEventListener('loadend', () =>
      xhr.status === 202 ? resolve(JSON.parse(xhr.responseText)) : reject(errorForReply(xhr.status, xhr.responseText, headers)),
    );
    xhr.send(upload.file);
  });
}

/** Throws if the file is blank or the batch id is taken. This also avoids sending a large file only to have it refused.
 * @param {Upload} upload
 */
async function checkBeforeSending({ file, batch }) {
  if (file.size <= MAX_BLANK_CHECK_BYTES && (await file.text()).trim() === '') {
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
  const { file, batch } = upload;
  update(upload, { state: 'sending', sentBytes: 0 });
  try {
    await checkBeforeSending(upload);
    sessionStorage.setItem(`upload ${batch}`, unfinishedUploadOptions(batch) ?? upload.options);
    const { total, notes = [] } = await post(upload);
    sessionStorage.removeItem(`upload ${batch}`);
    const outcome = `${file.name}: ${plural(total, 'job')} submitted.`;
    update(upload, { state: 'sent', outcome, notes: notes.map((note) => `${rewordForPage(note)}.`).join(' ') });
  } catch (failure) {
    if (failure instanceof OutageError || (failure instanceof RefusedError && [408, 429].includes(failure.status))) {
      update(upload, { state: 'broken', outcome: `${file.name} has not arrived whole.` });
    } else {
      await forgetUnlessResumable(batch);
      const reason = rewordForPage(failure instanceof Error ? failure.message : String(failure));
      update(upload, { state: 'refused', outcome: `${reason.startsWith(file.name) ? '' : `${file.name}: `}${reason}.` });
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
 * @param {File} file
 * @param {string} batch
 * @param {string} options
 */
export async function enqueueUpload(file, batch, options) {
  /** @type {Upload} */
  const upload = { file, batch, options, state: 'waiting', sentBytes: 0, outcome: '' };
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
