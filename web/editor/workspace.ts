import type { ComponentCatalog, EntityDefinition, Joysim, LevelDocument } from 'joysim';
import { ObjectLibrary } from './library.js';

/** All that is being worked on, as it is kept across a reload. */
export interface Project {
  fileName: string;
  level: string | Uint8Array;
  /** The text of each .joyobject, by its file's name. */
  objects: Record<string, string>;
  unsaved: boolean;
}

interface Events {
  /** Another level has taken the place of the last. */
  open(): void;
  /** These entities were added, removed or altered, or their linked object was. */
  change(ids: readonly string[]): void;
  select(): void;
  /** The level was saved, or play began or ended. */
  status(): void;
}

/** The open level and its linked objects. Every panel reads this, and hears of its changes. */
export class Workspace {
  readonly sim: Joysim;
  readonly catalog: ComponentCatalog;
  readonly library: ObjectLibrary;
  document!: LevelDocument;
  fileName = '';
  #playing = false;
  #openedUnsaved = false;
  #selectedId: string | null = null;
  readonly #listeners: { [Name in keyof Events]: Events[Name][] } = {
    open: [],
    change: [],
    select: [],
    status: [],
  };

  constructor(sim: Joysim, project: Project) {
    this.sim = sim;
    this.catalog = sim.createComponentCatalog({ schemas: 'all' });
    this.library = new ObjectLibrary(sim);
    this.open(project);
  }

  on<Name extends keyof Events>(name: Name, listener: Events[Name]): void {
    this.#listeners[name].push(listener);
  }

  /** Calls the listener after an event of any kind. */
  onAny(listener: () => void): void {
    for (const listeners of Object.values(this.#listeners)) {
      listeners.push(listener);
    }
  }

  /** A project at fault throws, and leaves the open level. So does false from `agree`, quietly. */
  open({ fileName, level, objects, unsaved }: Project, agree = () => true): void {
    const document = this.sim.createLevelDocument(level);
    if (!agree()) {
      document.dispose();
      return;
    }
    for (const [name, text] of Object.entries(objects)) {
      this.library.put(name, text);
    }
    this.playing = false;
    this.document?.dispose();
    this.document = document;
    this.fileName = fileName;
    this.#openedUnsaved = unsaved;
    this.#selectedId = null;
    document.subscribe((ids) => this.#changed(ids));
    this.#tell('open');
  }

  get project(): Project {
    const { fileName, unsaved } = this;
    return { fileName, unsaved, level: this.document.text(), objects: this.library.texts };
  }

  get unsaved(): boolean {
    return this.#openedUnsaved || this.document.dirty;
  }

  markSaved(): void {
    this.#openedUnsaved = false;
    this.document.markSaved();
    this.#tell('status');
  }

  /** While it is true, the panels make no edits. */
  get playing(): boolean {
    return this.#playing;
  }

  set playing(playing: boolean) {
    if (playing !== this.#playing) {
      this.#playing = playing;
      this.#tell('status');
    }
  }

  get selectedId(): string | null {
    return this.#selectedId;
  }

  select(id: string | null): void {
    this.document.select(id);
    this.#syncSelection();
  }

  /** The entity with its link resolved. One whose object is not at hand stays as it is. */
  resolved(id: string): EntityDefinition | null {
    const entity = this.document.entity(id);
    return entity && this.library.resolve(entity);
  }

  /** Adds or replaces an object. Gives the ids of its instances, which follow it. */
  putObject(fileName: string, text: string): string[] {
    const object = this.library.put(fileName, text);
    const { document, library } = this;
    const ids = document.entityIds.filter(
      (id) => library.find(document.entity(id)?.template) === object,
    );
    this.#changed(ids);
    return ids;
  }

  #changed(ids: readonly string[]): void {
    this.#syncSelection();
    for (const listener of this.#listeners.change) {
      listener(ids);
    }
  }

  #syncSelection(): void {
    if (this.#selectedId !== this.document.selectedId) {
      this.#selectedId = this.document.selectedId;
      this.#tell('select');
    }
  }

  #tell(name: Exclude<keyof Events, 'change'>): void {
    for (const listener of this.#listeners[name]) {
      listener();
    }
  }
}
