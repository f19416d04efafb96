import { type EntityDefinition, type Joysim, JoysimError, type ObjectDocument } from 'joysim';

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The .joyobject files at hand. A page is not told a file's folder, so they go by name alone. */
export class ObjectLibrary {
  readonly #sim: Joysim;
  readonly #files = new Map<string, { text: string; object: ObjectDocument }>();

  constructor(sim: Joysim) {
    this.#sim = sim;
  }

  put(fileName: string, text: string): ObjectDocument {
    this.#sim.assetPath(`assets/${fileName}`, ['.joyobject']);
    const object = this.#sim.parseObject(text);
    this.#files.set(fileName, { text, object });
    return object;
  }

  find(path: string | undefined): ObjectDocument | undefined {
    return path === undefined ? undefined : this.#files.get(fileNameOf(path))?.object;
  }

  get texts(): Record<string, string> {
    return Object.fromEntries([...this.#files].map(([name, { text }]) => [name, text]));
  }

  /** For `resolveLevelObjects`. */
  readonly read = (path: string): string => {
    const file = this.#files.get(fileNameOf(path));
    if (!file) {
      throw new Error(`open or drop ${fileNameOf(path)} first`);
    }
    return file.text;
  };

  /** Gives the entity itself if it is not linked, or cannot be resolved. */
  resolve(entity: EntityDefinition): EntityDefinition {
    return this.faultOf(entity) || !entity.template ? entity : this.#resolve(entity);
  }

  /** Why a linked entity cannot be resolved; otherwise empty. */
  faultOf(entity: EntityDefinition): string {
    if (entity.template === undefined) {
      return '';
    }
    if (!this.find(entity.template)) {
      return `Open or drop ${fileNameOf(entity.template)} to see and edit this entity.`;
    }
    try {
      this.#resolve(entity);
      return '';
    } catch (error) {
      if (error instanceof JoysimError) {
        return error.message;
      }
      throw error;
    }
  }

  #resolve(entity: EntityDefinition): EntityDefinition {
    return this.#sim.resolveObjectInstance(entity, this.find(entity.template) as ObjectDocument);
  }
}
