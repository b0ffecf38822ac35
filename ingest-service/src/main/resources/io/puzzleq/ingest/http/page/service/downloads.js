// Saves a batch's results as a file. They are fetched by script, because a link can't carry the token.

import { el } from '../common/dom.js';
import { queryString } from '../common/routes.js';
import { batchPath, request, throwTruncatedReply } from './client.js';

/** Without it, Excel doesn't read a CSV file as UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Downloads run one at a time, so that the page's other requests still get connections.
 * @type {Promise<unknown>}
 */
let queue = Promise.resolve();

/**
 * Saves the results that exist now, without waiting for the batch to finish.
 * @param {string} batch
 * @param {Record<string, string | number>} query
 * @param {string} fileName
 * @param {(bytes: number) => void} onProgress
 */
export function download(batch, query, fileName, onProgress) {
  const done = queue.then(async () => {
    const response = await request(batchPath(batch, `/results${queryString({ ...query, wait: 'false' })}`));
    let bytes = 0;
    const counter = new TransformStream({
      transform(chunk, controller) {
        bytes += chunk.length;
        onProgress(bytes);
        controller.enqueue(chunk);
      },
    });
    const body = await new Response(response.body?.pipeThrough(counter)).blob().catch(throwTruncatedReply);
    const href = URL.createObjectURL(fileName.endsWith('.csv') ? new Blob([BYTE_ORDER_MARK, body], { type: 'text/csv' }) : body);
    el('a', { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  queue = done.catch(() => {});
  return done;
}
