// Shows the banner for an outage, the form that asks for the token, and who is signed in.

import { button, el, labelled, row, setText, setVisible } from '../common/dom.js';
import { connection } from '../service/client.js';
import { currentCaller, signIn, signOut } from '../service/session.js';
import { isInProgress, uploads } from '../service/uploads.js';

const BANNERS = {
  '': '',
  service: 'The service can’t be reached. What you see may be out of date. Trying again…',
  kafka: 'The service can’t reach Kafka, so batches and workers may be out of date. Trying again…',
};

/** @param {HTMLElement} main is hidden while the form shows, and gets the focus after it */
export function connectionView(main) {
  const banner = el('p', { id: 'banner', role: 'alert' });
  const input = el('input', { id: 'token', type: 'password', autocomplete: 'off', required: true });
  const tokenError = el('p', { role: 'alert' });
  const fields = row(labelled('This service needs its token', input), el('button', {}, 'Sign in'));
  const form = el('form', { id: 'token-form', className: 'card', ariaLabel: 'Token', hidden: true }, fields, tokenError);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const token = input.value.trim();
    input.value = '';
    signIn(token);
  });
  connection.watch(({ outage, token }) => {
    setText(banner, BANNERS[outage]);
    setText(tokenError, token === 'refused' ? 'That token was refused.' : '', true);
    main.hidden = token !== 'accepted';
    setVisible(form, token !== 'accepted' && outage !== 'service', main);
  });
  return [banner, form];
}

export function callerView() {
  const name = el('span', { className: 'muted' });
  const leave = button('Sign out', 'sign-out', () => {
    if (!uploads.state.all.some(isInProgress) || confirm('Signing out breaks off the upload. Sign out?')) {
      signOut();
    }
  });
  const element = el('div', { id: 'caller' }, name, leave);
  connection.watch(({ token }) => {
    const { role, owner = 'the admin' } = currentCaller();
    element.hidden = role === 'anyone' || token !== 'accepted';
    setText(name, `Signed in as ${owner}`);
  });
  return element;
}
