// Each view has a route after the # of the URL, so it can be linked to, reloaded and reached with Back.

/** Leaves out empty values, because the service refuses them.
 * @param {Record<string, string | number | null | undefined>} values
 */
export function queryString(values) {
  const present = Object.entries(values).filter(([, value]) => (value ?? '') !== '');
  return present.length === 0 ? '' : `?${new URLSearchParams(present.map(([name, value]) => [name, String(value)]))}`;
}

/** @type {(batch: string, values?: Parameters<typeof queryString>[0]) => string} */
export const batchLink = (batch, values = {}) => `#/batches/${encodeURIComponent(batch)}${queryString(values)}`;

export function currentRoute() {
  const [path = '', ...rest] = location.hash.slice(1).split('?');
  return { path: path || '/', query: new URLSearchParams(rest.join('?')) };
}
