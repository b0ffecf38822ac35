// Signs in and out. The page starts afresh whenever its user changes, so that nothing of one stays for the next.

import { connection, refreshAll } from './client.js';

/** @returns {{role: 'anyone' | 'admin' | 'owner', owner?: string}} */
export const currentCaller = () => JSON.parse(sessionStorage.getItem('caller') ?? '{"role":"anyone"}');

/** @param {Record<string, string>} kept */
function startAfresh(kept) {
  document.body.replaceChildren();
  sessionStorage.clear();
  Object.assign(sessionStorage, kept);
  history.replaceState(null, '', location.pathname);
  location.reload();
}

export const signOut = () => startAfresh({});

/** @param {string} token */
export async function signIn(token) {
  // A header can't hold other characters, such as curly quotes, so the request would fail before it was sent.
  if (!/^[ -~]+$/.test(token)) {
    connection.set({ token: 'refused' });
    return;
  }
  connection.set({ token: 'needed' });
  const reply = await fetch('v1/caller', { headers: { Authorization: `Bearer ${token}` } }).catch(() => null);
  if (!reply?.ok) {
    connection.set({ token: reply?.status === 401 ? 'refused' : 'needed' });
    return;
  }
  const caller = await reply.text();
  if (caller !== (sessionStorage.getItem('caller') ?? caller)) {
    startAfresh({ token, caller });
    return;
  }
  Object.assign(sessionStorage, { token, caller });
  connection.set({ token: 'accepted' });
  refreshAll();
}
