// Turns a batch's status into the texts and the progress that its summary shows.

import { formatBytes, formatCount, formatDuration, formatShare, joinPresent, plural } from '../common/format.js';
/** @import { Progress, Status } from '../types.js' */
/** @import { Upload } from '../service/uploads.js' */
import { describeBest } from '../kinds/kinds.js';
import { unfinishedUploadOptions } from '../service/uploads.js';

/** A submit commits several times a second while it has jobs, so this much silence means that it has stalled. */
const STALLED_SECONDS = 10;

/** @type {(status: Status) => number} */
export const finishedCount = ({ ok, invalid, failed, cancelled }) => ok + invalid + failed + cancelled;

/** @type {(status: Status) => boolean} */
export const hasEnded = ({ finishedAt }) => finishedAt !== undefined;

/** @type {(status: Status) => string} */
const describeWait = ({ waitingFor }) => (waitingFor ? `Waiting: ${waitingFor.message}` : '');

/** Both times are whole seconds, so their difference is up to a second out.
 * @param {Status} status
 */
function describeTimeTaken({ submittedAt, finishedAt }) {
  const seconds = (Date.parse(finishedAt ?? '') - Date.parse(submittedAt)) / 1000;
  return finishedAt && (seconds < 1 ? 'took under 1 s' : `took ${formatDuration(seconds)}`);
}

/** @param {{held?: boolean, progress?: Progress}} job */
export const describeRunning = ({ held, progress }) =>
  joinPresent([
    held ? 'giving way to another batch' : 'running',
    progress && `${formatDuration(progress.timeUsedMs / 1000)} used`,
    progress && describeBest(progress),
    progress?.shareDone !== undefined && `${formatShare(Math.floor(100 * progress.shareDone), 100)} done`,
  ]);

/** Says what has become of a job that has no result.
 * @type {(status: Status, index: number) => string}
 */
export function describeUnanswered(status, index) {
  const running = status.running?.find((job) => job.index === index);
  return running ? describeRunning(running) : hasEnded(status) ? 'no result' : 'waiting for a worker';
}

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
      const { sentBytes, size } = upload;
      return {
        state: 'uploading',
        fraction: sentBytes / size,
        counts,
        remark: `${formatBytes(sentBytes)} of ${formatBytes(size)}`,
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
    return { state, counts, remark: describeWait(status) };
  }
  if (total === 0) {
    return { state: state === 'done' ? 'empty' : state, fraction: 0, counts: 'It has no jobs.', remark: '' };
  }
  return {
    state,
    fraction: finishedCount(status) / total,
    counts: joinPresent([`${formatCount(finishedCount(status))} of ${plural(total, 'job')}`, ...problemCounts]),
    remark: joinPresent([
      describeWait(status),
      describeTimeTaken(status),
      jobsPerSecond && `${jobsPerSecond.toLocaleString('en', { maximumSignificantDigits: 2 })} a second`,
      secondsLeft && `about ${formatDuration(secondsLeft)} left`,
      state === 'expired' && 'Kafka deleted jobs before they were solved',
      status.resultsDeleted && 'Kafka has deleted results of it',
    ]),
  };
}
