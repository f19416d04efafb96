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

/** Work that has begun and not ended, in any order. */
export class UnderWay {
  readonly #works = new Set<Promise<unknown>>();

  add<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.#works.delete(work);
    this.#works.add(work);
    work.then(forget, forget);
    return work;
  }

  /** As a Queue's. */
  async drain(): Promise<void> {
    await Promise.allSettled(this.#works);
  }
}
