// Each view has an address after the #, so it can be linked to, reloaded and reached with Back.

/** @param {Record<string, string | number | null | undefined>} values */
export function query(values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? '') !== '');
  return given.length === 0 ? '' : `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @type {(batch: string, values?: Parameters<typeof query>[0]) => string} */
export const batchAddress = (batch, values = {}) => `#/batches/${encodeURIComponent(batch)}${query(values)}`;

export function currentAddress() {
  const [path = '', ...rest] = location.hash.slice(1).split('?');
  return { path: path || '/', query: new URLSearchParams(rest.join('?')) };
}
