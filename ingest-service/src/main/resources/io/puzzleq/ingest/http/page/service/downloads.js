// Saves a batch's results as a file. They are fetched by script, because a link can't carry the token.

import { el } from '../common/dom.js';
import { batchPath, request, throwTruncatedReply } from './client.js';

/** Downloads run one at a time, so that the page's other requests still get connections.
 * @type {Promise<unknown>}
 */
let queue = Promise.resolve();

/**
 * Saves the results that exist now, without waiting for the batch to finish.
 * @param {string} batch
 * @param {'jsonl' | 'csv'} output
 * @param {string} fileName
 * @param {(bytes: number) => void} onProgress
 */
export function download(batch, output, fileName, onProgress) {
  const done = queue.then(async () => {
    const response = await request(batchPath(batch, `/results?wait=false&output=${output}`));
    let bytes = 0;
    const counter = new TransformStream({
      transform(chunk, controller) {
        bytes += chunk.length;
        onProgress(bytes);
        controller.enqueue(chunk);
      },
    });
    const href = URL.createObjectURL(await new Response(response.body?.pipeThrough(counter)).blob().catch(throwTruncatedReply));
    el('a', { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  queue = done.catch(() => {});
  return done;
}
