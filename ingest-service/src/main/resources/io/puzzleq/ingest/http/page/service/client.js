// Sends requests to the service, and tracks whether the service is reachable and accepts the token.

/** @import { Layer, Result, Status } from '../types.js' */
import { queryString } from '../common/routes.js';
import { Store } from '../common/store.js';

const READINESS_INTERVAL_MS = 1500;

/** This is longer than the service waits for Kafka, so an outage of Kafka is not blamed on the service. */
const READINESS_TIMEOUT_MS = 5000;

export const connection = new Store({
  outage: /** @type {'' | 'service' | 'kafka'} */ (''),
  token: /** @type {'accepted' | 'needed' | 'refused'} */ ('accepted'),
  /** Every view reloads when this rises: after an outage, a new token or a change to a batch. */
  refreshCount: 0,
});

/** A temporary failure, which the banner or the token form already explains. */
export class OutageError extends Error {}

/** The service answered with an error status. The message is its reason. */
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

/** Aborts all open requests when the service stops answering, because a browser has only six connections to it. */
let openRequests = new AbortController();

export const refreshAll = () => connection.set({ refreshCount: connection.state.refreshCount + 1 });

/** @type {(batch: string, rest?: string) => string} */
export const batchPath = (batch, rest = '') => `v1/batches/${encodeURIComponent(batch)}${rest}`;

/** @returns {Record<string, string>} */
export function authHeaders() {
  const token = sessionStorage.getItem('token');
  return token ? { Authorization: `Bearer ${token}` } : {};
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

/** Returns the error for a failed request. A status of 0 means that no reply came.
 * @param {number} status
 * @param {string} body
 * @param {Record<string, string>} sentHeaders the authorization that the request was sent with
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

/** Resolves to a successful response, or rejects with an OutageError or a RefusedError.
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

/** @type {(batch: string, place: {index: number, axis?: string, at?: number}, signal: AbortSignal) => Promise<Layer>} */
export const fetchLayer = async (batch, place, signal) =>
  JSON.parse(await fetchText(batchPath(batch, `/layer${queryString(place)}`), { signal }));

/** Keeps a numeric id as its source text, because a long integer would be rounded.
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

/** Polls the readiness probe. Only this sets the outage banner, so that one failed request doesn't make it flicker. */
export async function monitorConnection() {
  for (;;) {
    const reply = await fetch('readyz', { signal: AbortSignal.timeout(READINESS_TIMEOUT_MS) }).catch(() => null);
    const body = await reply?.text().catch(() => '');
    setOutage(reply?.ok ? '' : body?.includes('Kafka') ? 'kafka' : 'service');
    await new Promise((resolve) => setTimeout(resolve, READINESS_INTERVAL_MS));
  }
}
