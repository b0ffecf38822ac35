// Shows the banner for an outage, and the form that asks for the token.

import { el, labelled, row, setText, setVisible } from '../common/dom.js';
import { connection, useToken } from '../service/client.js';

const BANNERS = {
  '': '',
  service: 'The service can’t be reached. What you see may be out of date. Trying again…',
  kafka: 'The service can’t reach Kafka, so batches and workers may be out of date. Trying again…',
};

/** @param {HTMLElement} main gets the focus when the form is hidden */
export function connectionView(main) {
  const banner = el('p', { id: 'banner', role: 'alert' });
  const input = el('input', { id: 'token', type: 'password', autocomplete: 'off', required: true });
  const tokenError = el('p', { role: 'alert' });
  const fields = row(labelled('This service needs its token', input), el('button', {}, 'Use token'));
  const form = el('form', { id: 'token-form', className: 'card', ariaLabel: 'Token', hidden: true }, fields, tokenError);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const token = input.value.trim();
    input.value = '';
    useToken(token);
  });
  connection.watch(({ outage, token }) => {
    setText(banner, BANNERS[outage]);
    setText(tokenError, token === 'refused' ? 'That token was refused.' : '', true);
    setVisible(form, token !== 'accepted' && outage !== 'service', main);
  });
  return [banner, form];
}
