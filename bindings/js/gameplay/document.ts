import { JOY_JSON_MAX_DEPTH, JoyPathStep, JoyStatus, type Pointer } from '../abi.generated.js';
import {
  checkCount,
  checkFunction,
  checkLimit,
  checkString,
  invalid,
  mustBe,
} from '../core/check.js';
import { JoysimError } from '../core/error.js';
import { type Heap, survivesAsCString } from '../core/heap.js';
import { Owner } from '../core/owner.js';
import { type DocumentListener, Listeners } from './document-listeners.js';
import { bytesOfData, bytesOfValue, checkText, reserveName, takeText, withJson } from './json.js';
import type { EntityDefinition, EntityInput, LevelData, LevelInput } from './level.js';

/** The first of the two calls ends the group, and later ones do nothing. */
export interface EditGroup {
  /** Makes the group's edits one undo step, or none if they left the level as it was. */
  commit(): void;
  /** Takes the group's edits back, and leaves the history as it was. */
  cancel(): void;
}

const POINTER_BYTES = 4;

function destroy(heap: Heap, document: Pointer): void {
  heap.c.joy_document_destroy(document);
}

function freeze(_key: string, value: unknown): unknown {
  return Object.freeze(value);
}

function reserveSuccessor(heap: Heap, beforeId: unknown): Pointer {
  return beforeId === null ? 0 : reserveName(heap, beforeId, 'beforeId');
}

function reservePath(heap: Heap, path: readonly unknown[]): Pointer {
  const steps = heap.reserve(path.length * JoyPathStep.SIZE);
  for (const [i, step] of path.entries()) {
    const isIndex = typeof step === 'number';
    const key = isIndex ? 0 : reserveName(heap, step, `path[${i}]`);
    const at = steps + i * JoyPathStep.SIZE;
    heap.i32[(at + JoyPathStep.key) >>> 2] = key;
    heap.i32[(at + JoyPathStep.index) >>> 2] = isIndex ? checkCount(step, `path[${i}]`) : 0;
  }
  return steps;
}

/**
 * A level under edit: always valid, with a selection and 80 undo steps. An edit that fails changes
 * nothing, and one that leaves the text as it was gives false and is not recorded.
 */
export class LevelDocument {
  readonly #owner: Owner;
  readonly #listeners = new Listeners();
  readonly #entities = new Map<string, EntityDefinition>();
  #ids: readonly string[] | undefined;
  #drafting = false;

  /** @internal */
  constructor(heap: Heap, level: LevelInput | string | Uint8Array) {
    const { c } = heap;
    const isText = typeof level === 'string' || ArrayBuffer.isView(level);
    heap.check(
      withJson(heap, isText ? checkText(level, 'level') : bytesOfData(level, 'level'), (at, size) =>
        c.joy_document_create(at, size, heap.result, heap.error),
      ),
    );
    this.#owner = new Owner(heap, 'level document', heap.pointerAt(heap.result), destroy);
    c.joy_document_take_drafts(this.#owner.pointer);
  }

  /** The level as a .joylevel, with every default filled in. */
  text(): string {
    return this.#write(0);
  }

  /** A copy of the level that is yours to change. */
  snapshot(): LevelData {
    return JSON.parse(this.#write(1));
  }

  /** Frozen, and the same object until that entity changes. */
  entity(id: string): EntityDefinition | null {
    const { heap, pointer } = this.#owner;
    let entity = this.#entities.get(id);
    if (!entity) {
      const text = this.#withId(id, (at) => heap.c.joy_document_entity(pointer, at));
      if (text === 0) {
        return null;
      }
      entity = JSON.parse(heap.textAt(text), freeze) as EntityDefinition;
      this.#entities.set(id, entity);
    }
    return entity;
  }

  /** In the level's order. Frozen, and the same array while edits only set values other than ids. */
  get entityIds(): readonly string[] {
    const { heap, pointer } = this.#owner;
    const { c, top } = heap;
    if (!this.#ids) {
      const length = c.joy_document_entity_count(pointer);
      const list = heap.reserve(length * POINTER_BYTES);
      c.joy_document_entity_ids(pointer, list);
      this.#ids = Object.freeze(
        Array.from({ length }, (_, i) => heap.textAt(heap.pointerAt(list + i * POINTER_BYTES))),
      );
      heap.release(top);
    }
    return this.#ids;
  }

  /** Rises with every change, undo and redo included. */
  get revision(): number {
    return this.#owner.heap.c.joy_document_revision(this.#owner.pointer) >>> 0;
  }

  /** The entities that the last change added, removed or altered. Moving one does not alter it. */
  get changedIds(): readonly string[] {
    const { heap, pointer } = this.#owner;
    const length = heap.c.joy_document_changed_count(pointer);
    return Object.freeze(
      Array.from({ length }, (_, i) => heap.textAt(heap.c.joy_document_changed_id(pointer, i))),
    );
  }

  /** Whether the level differs from what it was at creation, or at the last markSaved(). */
  get dirty(): boolean {
    return this.#owner.heap.c.joy_document_is_dirty(this.#owner.pointer) !== 0;
  }

  /** Makes the level as it is now the one that `dirty` compares with. */
  markSaved(): void {
    this.#owner.heap.c.joy_document_mark_saved(this.#owner.pointer);
  }

  /** Cleared when its entity goes, and never restored by history. */
  get selectedId(): string | null {
    const { heap, pointer } = this.#owner;
    const id = heap.c.joy_document_selected_id(pointer);
    return id === 0 ? null : heap.textAt(id);
  }

  /** Null or an unknown id clears the selection. This is no edit, and tells no listener. */
  select(id: string | null): void {
    const { heap, pointer } = this.#owner;
    this.#withId(id === null ? '' : id, (at) => heap.c.joy_document_select(pointer, at));
  }

  /**
   * Edits an isolated draft of the whole level, as one undo step. What the callback leaves alone
   * keeps its exact text. Inside it the document can be read, but a change throws 'busy'.
   */
  transact(edit: (draft: LevelData) => void): boolean {
    this.#checkIdle();
    checkFunction(edit, 'edit');
    const draft = this.snapshot();
    let json: Uint8Array;
    this.#drafting = true;
    try {
      if (typeof (edit(draft) as PromiseLike<unknown> | undefined)?.then === 'function') {
        throw invalid('edit', 'must not be asynchronous: the draft is read when it returns');
      }
      json = bytesOfData(draft, 'draft');
    } finally {
      this.#drafting = false;
    }
    return this.#change((heap, document) =>
      withJson(heap, json, (at, size) => heap.c.joy_document_transact(document, at, size)),
    );
  }

  /**
   * One undo step whose cost follows the entity, not the level. `path` starts at the entity, and
   * objects that are missing on it are made. An index one past the end appends; undefined deletes.
   */
  set(entityId: string, path: readonly (string | number)[], value: unknown): boolean {
    this.#checkIdle();
    if (!Array.isArray(path)) {
      throw mustBe('path', 'an array of keys and indices', path);
    }
    checkLimit(path.length, JOY_JSON_MAX_DEPTH, 'path');
    const steps = [...path];
    const json = value === undefined ? undefined : bytesOfValue(value, 'value');
    const keepsIds = steps.length > 0 && steps[0] !== 'id';
    return this.#change((heap, document) => {
      const id = reserveName(heap, entityId, 'entityId');
      const list = reservePath(heap, steps);
      const set = (at: Pointer, size: number) =>
        heap.c.joy_document_set(document, id, list, steps.length, at, size);
      return json ? withJson(heap, json, set) : set(0, 0);
    }, keepsIds);
  }

  /** Inserts an entity before another, or by default at the end. */
  add(entity: EntityInput, beforeId: string | null = null): void {
    this.#checkIdle();
    const json = bytesOfData(entity, 'entity');
    this.#change((heap, document) => {
      const next = reserveSuccessor(heap, beforeId);
      return withJson(heap, json, (at, size) => heap.c.joy_document_add(document, at, size, next));
    });
  }

  /** False if there is no such entity. */
  remove(entityId: string): boolean {
    return this.#change((heap, document) =>
      this.#withId(entityId, (id) => heap.c.joy_document_remove(document, id), 'entityId'),
    );
  }

  /** Puts a copy after the entity and returns its id: `newId`, or a free one such as 'crate-2'. */
  duplicate(entityId: string, newId?: string): string {
    let made = '';
    this.#change((heap, document) => {
      const status = heap.c.joy_document_duplicate(
        document,
        reserveName(heap, entityId, 'entityId'),
        newId === undefined ? 0 : reserveName(heap, newId, 'newId'),
      );
      // Now, since a listener may edit again.
      [made] = this.changedIds;
      return status;
    });
    return made;
  }

  /** Moves an entity before another, or to the end for null. */
  reorder(entityId: string, beforeId: string | null): boolean {
    return this.#change((heap, document) =>
      heap.c.joy_document_reorder(
        document,
        reserveName(heap, entityId, 'entityId'),
        reserveSuccessor(heap, beforeId),
      ),
    );
  }

  /** False while a group is open. */
  get canUndo(): boolean {
    return this.#owner.heap.c.joy_document_can_undo(this.#owner.pointer) !== 0;
  }

  get canRedo(): boolean {
    return this.#owner.heap.c.joy_document_can_redo(this.#owner.pointer) !== 0;
  }

  /** False if there is nothing to undo. */
  undo(): boolean {
    return this.#change((heap, document) => heap.c.joy_document_undo(document));
  }

  /** False if there is nothing to redo. */
  redo(): boolean {
    return this.#change((heap, document) => heap.c.joy_document_redo(document));
  }

  /** Gathers edits, as of a drag. Until the group ends, undo, redo and another group throw 'busy'. */
  beginGroup(): EditGroup {
    this.#change((heap, document) => heap.c.joy_document_begin_group(document));
    let open = true;
    const end = (commits: boolean) => {
      if (open && !this.#owner.disposed) {
        this.#change(({ c }, document) => {
          open = false;
          (commits ? c.joy_document_commit_group : c.joy_document_cancel_group)(document);
          return JoyStatus.JOY_OK;
        });
      }
    };
    return { commit: () => end(true), cancel: () => end(false) };
  }

  /**
   * Calls the listener after each change, until the returned function is called. It may edit. If it
   * throws, the change stands, the other listeners still run, and then the edit throws the same.
   */
  subscribe(listener: DocumentListener): () => void {
    this.#owner.checkLive();
    return this.#listeners.add(listener);
  }

  /** Safe to repeat. */
  dispose(): void {
    this.#owner.dispose();
    this.#listeners.clear();
    this.#entities.clear();
    this.#ids = undefined;
  }

  #check(status: JoyStatus): void {
    const { heap, pointer } = this.#owner;
    if (status !== JoyStatus.JOY_OK) {
      throw heap.errorAt(heap.c.joy_document_error(pointer));
    }
  }

  #checkIdle(): void {
    this.#owner.checkLive();
    if (this.#drafting) {
      throw new JoysimError('busy', 'the document cannot change inside transact; edit the draft');
    }
  }

  #write(oneLine: 0 | 1): string {
    const { heap, pointer } = this.#owner;
    this.#check(heap.c.joy_document_write(pointer, oneLine, heap.result));
    return takeText(heap);
  }

  /** An id that no entity could have goes to C as NULL. */
  #withId<Result>(id: string, use: (at: Pointer) => Result, path = 'id'): Result {
    const { heap } = this.#owner;
    const { top } = heap;
    try {
      return use(survivesAsCString(checkString(id, path)) ? heap.reserveText(id) : 0);
    } finally {
      heap.release(top);
    }
  }

  /** Every change comes through here. `apply` must run none of the caller's code. */
  #change(apply: (heap: Heap, document: Pointer) => JoyStatus, keepsIds = false): boolean {
    this.#checkIdle();
    const { heap, pointer } = this.#owner;
    const { top } = heap;
    const { revision } = this;
    try {
      this.#check(apply(heap, pointer));
    } finally {
      heap.release(top);
    }
    if (this.revision === revision) {
      return false;
    }
    const { changedIds } = this;
    for (const id of changedIds) {
      this.#entities.delete(id);
    }
    this.#ids = keepsIds ? this.#ids : undefined;
    this.#listeners.tell(changedIds);
    return true;
  }
}
