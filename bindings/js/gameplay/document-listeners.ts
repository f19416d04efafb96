import { checkFunction } from '../core/check.js';

/** Is given the entities that a change added, removed or altered. */
export type DocumentListener = (changedIds: readonly string[]) => void;

/** @internal Tells every listener of every change, in order, even if one throws or edits. */
export class Listeners {
  /** Wrapped, so that a function subscribed twice has two subscriptions. */
  readonly #subscriptions = new Set<{ listener: DocumentListener }>();
  readonly #untold: (readonly string[])[] = [];

  add(listener: DocumentListener): () => void {
    checkFunction(listener, 'listener');
    const subscription = { listener };
    this.#subscriptions.add(subscription);
    return () => {
      this.#subscriptions.delete(subscription);
    };
  }

  clear(): void {
    this.#subscriptions.clear();
  }

  /** Throws the first thing that a listener threw, once all have been told. */
  tell(changedIds: readonly string[]): void {
    if (this.#untold.push(changedIds) > 1) {
      return;
    }
    const thrown: unknown[] = [];
    for (const ids of this.#untold) {
      for (const subscription of [...this.#subscriptions]) {
        try {
          if (this.#subscriptions.has(subscription)) {
            subscription.listener.call(undefined, ids);
          }
        } catch (error) {
          thrown.push(error);
        }
      }
    }
    this.#untold.length = 0;
    if (thrown.length > 0) {
      throw thrown[0];
    }
  }
}
