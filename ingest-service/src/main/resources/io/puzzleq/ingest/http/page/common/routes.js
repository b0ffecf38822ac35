// Each view has an address after the #, so it can be linked to, reloaded and reached with Back.

/** @param {Record<string, string | number | null | undefined>} values */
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
