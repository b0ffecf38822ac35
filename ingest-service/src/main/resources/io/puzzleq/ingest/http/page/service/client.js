// Talks to the service, and knows whether it can.

/** @import { Result, Status } from '../types.js' */
import { Store } from '../common/store.js';

const READINESS_INTERVAL_MS = 1500;

/** Longer than the service itself waits for Kafka. */
const READINESS_TIMEOUT_MS = 5000;

export const connection = new Store({
  outage: /** @type {'' | 'service' | 'kafka'} */ (''),
  token: /** @type {'accepted' | 'needed' | 'refused'} */ ('accepted'),
  /** Counts what makes every view ask again: a recovery, a new token, a change to a batch. */
  refreshCount: 0,
});

/** A failure that the banner or the token form explains, and that passes with its cause. */
export class OutageError extends Error {}

export class RefusedError extends Error {
  /**
   * @param {number} status
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/** Ends the requests that hang on a frozen service: a browser has only six connections to it. */
let openRequests = new AbortController();

export const refreshAll = () => connection.set({ refreshCount: connection.state.refreshCount + 1 });

/** @type {(batch: string, rest?: string) => string} */
export const batchPath = (batch, rest = '') => `v1/batches/${encodeURIComponent(batch)}${rest}`;

/** @returns {Record<string, string>} */
export function authHeaders() {
  const token = sessionStorage.getItem('token');
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** @param {string} token */
export async function useToken(token) {
  // A header can't even hold curly quotes.
  if (!/^[ -~]+$/.test(token)) {
    connection.set({ token: 'refused' });
    return;
  }
  sessionStorage.setItem('token', token);
  connection.set({ token: 'needed' });
  await request('v1/batches?limit=1').then(refreshAll, () => {});
}

/** @param {typeof connection.state.outage} outage */
function setOutage(outage) {
  if (outage === 'service') {
    openRequests.abort();
    openRequests = new AbortController();
  }
  if (outage !== connection.state.outage) {
    connection.set({ outage, refreshCount: connection.state.refreshCount + (outage === '' ? 1 : 0) });
  }
}

/** The error for a reply. A status of 0 is none at all.
 * @param {number} status
 * @param {string} body
 * @param {Record<string, string>} sentHeaders the credentials that the request had
 */
export function errorForReply(status, body, sentHeaders) {
  const detail = body.startsWith('{"type"') ? JSON.parse(body).detail : undefined;
  if (status === 401) {
    if (sentHeaders.Authorization === authHeaders().Authorization && connection.state.token !== 'refused') {
      connection.set({ token: sentHeaders.Authorization ? 'refused' : 'needed' });
    }
    return new OutageError('The service needs its token.');
  }
  if (status === 0 || (status >= 502 && status <= 504)) {
    return new OutageError(detail ? `${detail}.` : 'The service can’t be reached.');
  }
  return new RefusedError(status, detail ?? `The service answered ${status}.`);
}

/** Resolves to a good response, or rejects with an Outage or a Refusal.
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options = {}) {
  const headers = authHeaders();
  const signal = AbortSignal.any([openRequests.signal, ...(options.signal ? [options.signal] : [])]);
  const response = await fetch(path, { ...options, headers, signal }).catch(() => null);
  if (!response?.ok) {
    throw errorForReply(response?.status ?? 0, (await response?.text().catch(() => '')) ?? '', headers);
  }
  if (connection.state.token !== 'accepted') {
    connection.set({ token: 'accepted' });
  }
  return response;
}

/** @returns {never} */
export function throwTruncatedReply() {
  throw new OutageError('The reply broke off.');
}

/** @type {(path: string, options?: RequestInit) => Promise<string>} */
export const fetchText = async (path, options) => (await request(path, options)).text().catch(throwTruncatedReply);

/** @type {(batch: string, signal?: AbortSignal) => Promise<Status>} */
export const fetchStatus = async (batch, signal) => JSON.parse(await fetchText(batchPath(batch), { signal }));

/** An id stays as it was spelt, since a long integer would be rounded.
 * @param {string} line
 * @returns {Result}
 */
export function parseResult(line) {
  return JSON.parse(line, (key, value, /** @type {{source?: string}} */ { source } = {}) =>
    key === 'id' && typeof value === 'number' ? (source ?? String(value)) : value,
  );
}

/** @type {(job: object, signal?: AbortSignal) => Promise<Result>} */
export const solve = async (job, signal) =>
  parseResult(await fetchText('v1/solve', { method: 'POST', body: JSON.stringify(job), signal }));

/** Alone decides on the banner, so that it doesn't flicker with single requests. */
export async function monitorConnection() {
  for (;;) {
    const reply = await fetch('readyz', { signal: AbortSignal.timeout(READINESS_TIMEOUT_MS) }).catch(() => null);
    const body = await reply?.text().catch(() => '');
    setOutage(reply?.ok ? '' : body?.includes('Kafka') ? 'kafka' : 'service');
    await new Promise((resolve) => setTimeout(resolve, READINESS_INTERVAL_MS));
  }
}
