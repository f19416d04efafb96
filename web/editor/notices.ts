import { element, messageOf } from '../shared/dom.js';

let shown: HTMLElement | undefined;

/** It stays until it is dismissed, or the next attempt is made. */
export function showError(message: string): void {
  shown?.remove();
  const dismiss = element('button', { onclick: () => shown?.remove() }, 'Dismiss');
  shown = element(
    'div',
    { className: 'notice', role: 'alert' },
    element('p', {}, message),
    dismiss,
  );
  document.body.append(shown);
}

/** Runs something that the user asked for, and shows why if it fails. */
export function attempt(action: () => unknown): void {
  shown?.remove();
  try {
    action();
  } catch (error) {
    showError(messageOf(error));
  }
}
