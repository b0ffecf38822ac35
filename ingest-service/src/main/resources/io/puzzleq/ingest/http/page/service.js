// Talks to the service, and knows whether it can.

/** @import { Result, Status } from './types.js' */
import { Store } from './store.js';

const HEARTBEAT_MS = 1500;

/** Longer than the service itself waits for Kafka. */
const HEARTBEAT_PATIENCE_MS = 5000;

export const connection = new Store({
  trouble: /** @type {'' | 'service' | 'kafka'} */ (''),
  token: /** @type {'fine' | 'needed' | 'refused'} */ ('fine'),
  /** Counts what makes every view ask again: a recovery, a new token, a change to a batch. */
  round: 0,
});

/** A failure that the banner or the token form explains, and that passes with its cause. */
export class Outage extends Error {}

export class Refusal extends Error {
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
let hanging = new AbortController();

export const refreshAll = () => connection.set({ round: connection.state.round + 1 });

/** @type {(batch: string, rest?: string) => string} */
export const batchPath = (batch, rest = '') => `v1/batches/${encodeURIComponent(batch)}${rest}`;

/** @returns {Record<string, string>} */
export function credentials() {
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

/** @param {typeof connection.state.trouble} trouble */
function setTrouble(trouble) {
  if (trouble === 'service') {
    hanging.abort();
    hanging = new AbortController();
  }
  if (trouble !== connection.state.trouble) {
    connection.set({ trouble, round: connection.state.round + (trouble === '' ? 1 : 0) });
  }
}

/** The error for a reply. A status of 0 is none at all.
 * @param {number} status
 * @param {string} body
 * @param {Record<string, string>} sent the credentials that the request had
 */
export function failureOf(status, body, sent) {
  const detail = body.startsWith('{"type"') ? JSON.parse(body).detail : undefined;
  if (status === 401) {
    if (sent.Authorization === credentials().Authorization && connection.state.token !== 'refused') {
      connection.set({ token: sent.Authorization ? 'refused' : 'needed' });
    }
    return new Outage('The service needs its token.');
  }
  if (status === 0 || (status >= 502 && status <= 504)) {
    return new Outage(detail ? `${detail}.` : 'The service can’t be reached.');
  }
  return new Refusal(status, detail ?? `The service answered ${status}.`);
}

/** Resolves to a good response, or rejects with an Outage or a Refusal.
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options = {}) {
  const headers = credentials();
  const signal = AbortSignal.any([hanging.signal, ...(options.signal ? [options.signal] : [])]);
  const response = await fetch(path, { ...options, headers, signal }).catch(() => null);
  if (!response?.ok) {
    throw failureOf(response?.status ?? 0, (await response?.text().catch(() => '')) ?? '', headers);
  }
  if (connection.state.token !== 'fine') {
    connection.set({ token: 'fine' });
  }
  return response;
}

/** @returns {never} */
export function brokeOff() {
  throw new Outage('The reply broke off.');
}

/** @type {(path: string, options?: RequestInit) => Promise<string>} */
export const text = async (path, options) => (await request(path, options)).text().catch(brokeOff);

/** @type {(batch: string, signal?: AbortSignal) => Promise<Status>} */
export const statusOf = async (batch, signal) => JSON.parse(await text(batchPath(batch), { signal }));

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
  parseResult(await text('v1/solve', { method: 'POST', body: JSON.stringify(job), signal }));

/** Alone decides on the banner, so that it doesn't flicker with single requests. */
export async function keepListening() {
  for (;;) {
    const reply = await fetch('readyz', { signal: AbortSignal.timeout(HEARTBEAT_PATIENCE_MS) }).catch(() => null);
    const body = await reply?.text().catch(() => '');
    setTrouble(reply?.ok ? '' : body?.includes('Kafka') ? 'kafka' : 'service');
    await new Promise((resolve) => setTimeout(resolve, HEARTBEAT_MS));
  }
}
