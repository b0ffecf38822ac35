// The one banner, and the form for the token.

import { el, labelled, row, say, showOrPassFocus } from './dom.js';
import { connection, useToken } from './service.js';

const BANNERS = {
  '': '',
  service: 'The service can’t be reached. What you see may be out of date. Trying again…',
  kafka: 'The service can’t reach Kafka, so batches and workers may be out of date. Trying again…',
};

/** @param {HTMLElement} main takes the focus when the form goes */
export function connectionView(main) {
  const banner = el('p', { id: 'banner', role: 'alert' });
  const input = el('input', { id: 'token', type: 'password', autocomplete: 'off', required: true });
  const verdict = el('p', { role: 'alert' });
  const fields = row(labelled('This service needs its token', input), el('button', {}, 'Use token'));
  const form = el('form', { id: 'token-form', className: 'card', ariaLabel: 'Token', hidden: true }, fields, verdict);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const token = input.value.trim();
    input.value = '';
    useToken(token);
  });
  connection.watch(({ trouble, token }) => {
    say(banner, BANNERS[trouble]);
    say(verdict, token === 'refused' ? 'That token was refused.' : '', true);
    showOrPassFocus(form, token !== 'fine' && trouble !== 'service', main);
  });
  return [banner, form];
}
