import { element, messageOf } from './dom.js';

/** Says what is being done, and how much of the whole is finished, from 0 to 1. */
export type Progress = (doing: string, fraction: number) => void;

/** Covers the page with the error's message and a reload button. */
export function showFailure(error: unknown): void {
  document.querySelector('.loading')?.remove();
  document.body.append(
    element(
      'div',
      { className: 'loading', role: 'alert' },
      element('h2', {}, 'Something went wrong'),
      element('p', {}, messageOf(error)),
      element('button', { className: 'primary', onclick: () => location.reload() }, 'Reload'),
    ),
  );
  document.body.dataset.state = 'failed';
}

/** Covers the page until `start` ends. The body's `data-state` is then 'ready' or 'failed'. */
export async function withLoadingScreen(start: (progress: Progress) => unknown): Promise<void> {
  const bar = element('progress', { value: 0, ariaLabel: 'Loading' });
  const label = element('p', {}, 'Loading');
  const screen = element('div', { className: 'loading', role: 'status' }, bar, label);
  document.body.append(screen);
  try {
    await start((doing, fraction) => {
      label.textContent = doing;
      bar.value = fraction;
    });
    screen.remove();
    document.body.dataset.state ??= 'ready';
  } catch (error) {
    showFailure(error);
  }
}
