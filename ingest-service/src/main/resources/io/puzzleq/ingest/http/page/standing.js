// What a batch's status means, in words.

/** @import { Status } from './types.js' */
/** @import { Upload } from './uploads.js' */
import { optionsOfUnfinished } from './uploads.js';
import { count, duration, listed, plural, size } from './words.js';

/** A sender commits several times a second while it has jobs. */
const STALLED_SECONDS = 10;

/** @type {(status: Status) => number} */
export const finished = ({ ok, invalid, failed, cancelled }) => ok + invalid + failed + cancelled;

/** @type {(status: Status) => boolean} */
export const hasEnded = ({ finishedAt }) => finishedAt !== undefined;

/**
 * A share of undefined is progress against a total that nobody knows.
 * @param {Status} status
 * @param {Upload} [upload] this tab's, while it is under way
 * @returns {{state: string, share?: number, counts: string, remark: string, brokeOff?: boolean}}
 */
export function standing(status, upload) {
  const { state, total, idleSeconds = 0, jobsPerSecond, secondsLeft } = status;
  const others = /** @type {const} */ (['invalid', 'failed', 'cancelled', 'unproven']).map(
    (name) => status[name] && `${count(status[name])} ${name}`,
  );
  if (state === 'submitting') {
    const counts = listed([`${plural(total, 'job')} so far`, `${count(finished(status))} answered`, ...others]);
    if (upload) {
      const { sentBytes, file } = upload;
      return { state: 'uploading', share: sentBytes / file.size, counts, remark: `${size(sentBytes)} of ${size(file.size)}` };
    }
    if (optionsOfUnfinished(status.batch) !== null) {
      return {
        state: 'broke off',
        counts,
        remark: 'The upload broke off. Resume it with the whole file, or cancel it.',
        brokeOff: true,
      };
    }
    if (idleSeconds >= STALLED_SECONDS) {
      const remark = `No job has come for ${duration(idleSeconds)}: the upload broke off, or its sender is waiting.`;
      return { state: 'stalled', counts, remark, brokeOff: true };
    }
    return { state, counts, remark: '' };
  }
  if (total === 0) {
    return { state: state === 'done' ? 'empty' : state, share: 0, counts: 'It has no jobs.', remark: '' };
  }
  return {
    state,
    share: finished(status) / total,
    counts: listed([`${count(finished(status))} of ${plural(total, 'job')}`, ...others]),
    remark: listed([
      jobsPerSecond && `${jobsPerSecond.toLocaleString('en', { maximumSignificantDigits: 2 })} a second`,
      secondsLeft && `about ${duration(secondsLeft)} left`,
      state === 'expired' && 'Kafka deleted jobs before they were solved',
      status.resultsDeleted && 'Kafka has deleted results of it',
    ]),
  };
}
