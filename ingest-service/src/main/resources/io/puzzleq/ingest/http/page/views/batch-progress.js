// Turns a batch's status into the texts and the progress that its summary shows.

import { formatBytes, formatCount, formatDuration, joinPresent, plural } from '../common/format.js';
/** @import { Status } from '../types.js' */
/** @import { Upload } from '../service/uploads.js' */
import { unfinishedUploadOptions } from '../service/uploads.js';

/** A submit commits several times a second while it has jobs, so this much silence means that it has stalled. */
const STALLED_SECONDS = 10;

/** @type {(status: Status) => number} */
export const finishedCount = ({ ok, invalid, failed, cancelled }) => ok + invalid + failed + cancelled;

/** @type {(status: Status) => boolean} */
export const hasEnded = ({ finishedAt }) => finishedAt !== undefined;

/**
 * The fraction is undefined while the total is unknown.
 * @param {Status} status
 * @param {Upload} [upload] this tab's upload to the batch, if one is in progress
 * @returns {{state: string, fraction?: number, counts: string, remark: string, isInterrupted?: boolean}}
 */
export function describeProgress(status, upload) {
  const { state, total, idleSeconds = 0, jobsPerSecond, secondsLeft } = status;
  const problemCounts = /** @type {const} */ (['invalid', 'failed', 'cancelled', 'unproven']).map(
    (name) => status[name] && `${formatCount(status[name])} ${name}`,
  );
  if (state === 'submitting') {
    const counts = joinPresent([
      `${plural(total, 'job')} so far`,
      `${formatCount(finishedCount(status))} answered`,
      ...problemCounts,
    ]);
    if (upload) {
      const { sentBytes, file } = upload;
      return {
        state: 'uploading',
        fraction: sentBytes / file.size,
        counts,
        remark: `${formatBytes(sentBytes)} of ${formatBytes(file.size)}`,
      };
    }
    if (unfinishedUploadOptions(status.batch) !== null) {
      return {
        state: 'broke off',
        counts,
        remark: 'The upload broke off. Resume it with the whole file, or cancel it.',
        isInterrupted: true,
      };
    }
    if (idleSeconds >= STALLED_SECONDS) {
      const remark = `No job has come for ${formatDuration(idleSeconds)}: the upload broke off, or its sender is waiting.`;
      return { state: 'stalled', counts, remark, isInterrupted: true };
    }
    return { state, counts, remark: '' };
  }
  if (total === 0) {
    return { state: state === 'done' ? 'empty' : state, fraction: 0, counts: 'It has no jobs.', remark: '' };
  }
  return {
    state,
    fraction: finishedCount(status) / total,
    counts: joinPresent([`${formatCount(finishedCount(status))} of ${plural(total, 'job')}`, ...problemCounts]),
    remark: joinPresent([
      jobsPerSecond && `${jobsPerSecond.toLocaleString('en', { maximumSignificantDigits: 2 })} a second`,
      secondsLeft && `about ${formatDuration(secondsLeft)} left`,
      state === 'expired' && 'Kafka deleted jobs before they were solved',
      status.resultsDeleted && 'Kafka has deleted results of it',
    ]),
  };
}
