/** Runs tasks one after the other. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();
  #length = 0;

  get isEmpty(): boolean {
    return this.#length === 0;
  }

  readonly #leave = (): void => {
    this.#length--;
  };

  add<Result>(task: () => Promise<Result>): Promise<Result> {
    this.#length++;
    const result = this.#last.then(task);
    this.#last = result.then(this.#leave, this.#leave);
    return result;
  }

  /** Settles once all that has been added so far is done. */
  async drain(): Promise<void> {
    await this.#last;
  }
}
