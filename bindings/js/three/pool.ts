// Geometries and materials that entities share, each freed when its last user goes.
interface Resource {
  dispose(): void;
}

export type Pool = Map<string, { resource: Resource; users: number }>;

/** What one user has taken from a pool. */
export class Lease {
  readonly #pool: Pool;
  readonly #keys: string[] = [];

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  take<Type extends Resource>(key: string, make: () => Type): Type {
    const entry = this.#pool.get(key) ?? { resource: make(), users: 0 };
    this.#pool.set(key, entry);
    this.#keys.push(key);
    entry.users++;
    return entry.resource as Type;
  }

  release(): void {
    for (const key of this.#keys.splice(0)) {
      const entry = this.#pool.get(key);
      if (entry && --entry.users === 0) {
        entry.resource.dispose();
        this.#pool.delete(key);
      }
    }
  }
}
