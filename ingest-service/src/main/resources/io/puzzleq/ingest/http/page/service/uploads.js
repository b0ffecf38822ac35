// Sends files one after another, and keeps each one's outcome. It outlives the views.

import { plural, rewordForPage } from '../common/format.js';
import { Store } from '../common/store.js';
/** @import { Status } from '../types.js' */
import { authHeaders, errorForReply, fetchStatus, OutageError, RefusedError, refreshAll } from './client.js';

/**
 * @typedef {object} Upload
 * @property {File} file
 * @property {string} batch
 * @property {string} options a query
 * @property {'waiting' | 'sending' | 'sent' | 'refused' | 'broken'} state
 * @property {number} sentBytes
 * @property {string} outcome
 * @property {string} [notes] where a reading was in doubt
 */

const MAX_BLANK_CHECK_BYTES = 4096;

export const uploads = new Store({ all: /** @type {Upload[]} */ ([]) });

/** @type {(upload: Upload) => boolean} */
export const isInProgress = ({ state }) => state === 'waiting' || state === 'sending';

/** The options of an upload that this tab began and never finished, also before a reload. A resume needs the same.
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

/** Only XMLHttpRequest tells how much has gone.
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

/** Asking first also spares a large file its way to a service that would refuse it.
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
  // An upload of ours may have arrived whole while its reply was lost.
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
    const outcome = total === 0 ? `${file.name} is empty: it has no jobs.` : `${file.name}: ${plural(total, 'job')} submitted.`;
    update(upload, { state: 'sent', outcome, notes: notes.map((note) => `${rewordForPage(note)}.`).join(' ') });
  } catch (failure) {
    if (failure instanceof OutageError || (failure instanceof RefusedError && [408, 429].includes(failure.status))) {
      update(upload, { state: 'broken', outcome: `${file.name} has not arrived whole.` });
    } else {
      await forgetUnlessOpen(batch);
      const reason = rewordForPage(failure instanceof Error ? failure.message : String(failure));
      update(upload, { state: 'refused', outcome: `${reason.startsWith(file.name) ? '' : `${file.name}: `}${reason}.` });
    }
  }
  refreshAll();
}

/** @param {string} batch */
async function forgetUnlessOpen(batch) {
  if ((await fetchStatus(batch).catch(() => undefined))?.state !== 'submitting') {
    sessionStorage.removeItem(`upload ${batch}`);
  }
}

let queue = Promise.resolve();

/** Resolves once the upload has its outcome. It takes the place of an earlier one to the same batch.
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

/** Those that can still be tried again stay. */
export const clearOutcomes = () =>
  uploads.set({ all: uploads.state.all.filter((upload) => isInProgress(upload) || upload.state === 'broken') });

/** @type {(upload: Upload) => void} */
export const dismiss = (upload) => uploads.set({ all: uploads.state.all.filter((other) => other !== upload) });
