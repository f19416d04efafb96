import { Group, type Object3D } from 'three';
import { checkObject, checkOptions, mustBe } from '../core/check.js';
import type { EntityInput, Joysim, JsonObject, LevelInput, LevelRuntime } from '../index.js';
import { checkKind, checkSim } from './checks.js';
import { EntityView, type ViewContext } from './entity-view.js';
import { isRecord, numbersOf } from './records.js';

/** Gives a new object for one entity's `render.asset`, or null if it has none to give. */
export type AssetLoader = (
  path: string,
  parameters: JsonObject,
) => Object3D | null | Promise<Object3D | null>;

export interface LevelSceneOptions {
  /** Without one, or until it answers, an asset is a placeholder. Its objects are yours to dispose. */
  loadAsset?: AssetLoader;
  /** Told when an asset has taken its placeholder's place or, with an error, that it never will. */
  onAsset?(path: string, error?: unknown): void;
  /** Whether a body with no `render` component is drawn all the same. Default false. */
  drawBodies?: boolean;
}

/** A level's picture, with one child for each entity. Resolve linked objects first. */
export class LevelScene extends Group {
  readonly #views = new Map<string, EntityView>();
  readonly #context: ViewContext;
  /** The views, while each follows an entity of `#runtime`. */
  #following: EntityView[] = [];
  #runtime: LevelRuntime | undefined;

  constructor(sim: Joysim, options: LevelSceneOptions = {}) {
    super();
    checkSim(sim);
    checkSceneOptions(options);
    this.#context = {
      sim,
      root: this,
      pool: new Map(),
      drawBodies: options.drawBodies ?? false,
      load: (render, use) => void load(options, render, use),
    };
  }

  /** Shows these entities and no others. */
  setLevel(level: Pick<LevelInput, 'entities'>): void {
    if (!Array.isArray(level?.entities)) {
      throw mustBe('level.entities', 'an array', level?.entities);
    }
    for (const [index, entity] of level.entities.entries()) {
      checkEntity(entity, `level.entities[${index}]`);
    }
    this.#keepOnly(level.entities);
    for (const entity of level.entities) {
      this.setEntity(entity);
    }
  }

  /** Adds or changes one. Its object stays the same, and so do its meshes unless they must change. */
  setEntity(entity: EntityInput): Object3D {
    checkEntity(entity, 'entity');
    const view = this.#viewOf(entity.id);
    this.#runtime = undefined;
    view.show(entity);
    return view.object;
  }

  /** False if there is no such entity. */
  removeEntity(id: string): boolean {
    this.#runtime = undefined;
    this.#views.get(id)?.dispose();
    return this.#views.delete(id);
  }

  objectOf(id: string): Object3D | null {
    return this.#views.get(id)?.object ?? null;
  }

  /** The id of the entity that an object, such as a Raycaster's hit, is part of. */
  entityOf(object: Object3D): string | null {
    let part: Object3D | null = object;
    while (part && part.parent !== this) {
      part = part.parent;
    }
    return part && this.#views.get(part.name)?.owns(part) ? part.name : null;
  }

  /**
   * Shows a running level as it is now, with its wheels and debris: call it before each drawing.
   * It allocates only when entities have come or gone.
   */
  follow(runtime: LevelRuntime): void {
    checkKind(runtime, 'a LevelRuntime', 'runtime');
    if (!this.#isFollowing(runtime)) {
      this.#attach(runtime);
    }
    const views = this.#following;
    for (let i = 0; i < views.length; i++) {
      const { entity } = views[i];
      if (entity) {
        views[i].follow(runtime, entity);
      }
    }
  }

  /** Removes every entity, and frees the geometries and materials that were made for them. */
  override dispose(): void {
    super.dispose?.();
    this.#keepOnly([]);
    this.#following = [];
  }

  #isFollowing(runtime: LevelRuntime): boolean {
    const views = this.#following;
    let same = runtime === this.#runtime && runtime.entityCount === views.length;
    for (let i = 0; same && i < views.length; i++) {
      same = views[i].entity?.alive === true;
    }
    return same;
  }

  #attach(runtime: LevelRuntime): void {
    const entities = runtime.query();
    this.#keepOnly(entities);
    this.#following = entities.map((entity) => {
      const view = this.#viewOf(entity.id);
      if (view.entity !== entity) {
        view.attach(runtime, entity);
      }
      return view;
    });
    this.#runtime = runtime;
  }

  #keepOnly(entities: readonly { id: string }[]): void {
    const kept = new Set(entities.map(({ id }) => id));
    for (const id of this.#views.keys()) {
      if (!kept.has(id)) {
        this.removeEntity(id);
      }
    }
  }

  #viewOf(id: string): EntityView {
    const view = this.#views.get(id) ?? new EntityView(this.#context);
    this.#views.set(id, view);
    return view;
  }
}

const OPTION_TYPES = { loadAsset: 'function', onAsset: 'function', drawBodies: 'boolean' };

function checkSceneOptions(options: LevelSceneOptions): void {
  checkOptions(options, OPTION_TYPES, 'options');
  for (const [name, type] of Object.entries(OPTION_TYPES)) {
    const value = options[name as keyof LevelSceneOptions];
    if (![type, 'undefined'].includes(typeof value)) {
      throw mustBe(name, `a ${type}`, value);
    }
  }
}

function checkEntity(entity: EntityInput, path: string): void {
  if (typeof entity?.id !== 'string') {
    throw mustBe(`${path}.id`, 'a string', entity?.id);
  }
  const { components = {}, transform = {} } = entity;
  checkObject(components, `${path}.components`);
  checkObject(transform, `${path}.transform`);
  for (const part of ['position', 'rotation', 'scale'] as const) {
    const value = transform[part];
    if (value !== undefined && numbersOf(value as number[]).length !== 3) {
      throw mustBe(`${path}.transform.${part}`, 'an array of three finite numbers', value);
    }
  }
}

async function load(
  { loadAsset, onAsset }: LevelSceneOptions,
  { asset, parameters }: JsonObject,
  use: (model: Object3D) => void,
): Promise<void> {
  const path = asset as string;
  try {
    const model = await loadAsset?.(path, isRecord(parameters) ? parameters : {});
    if (!model) {
      return;
    }
    checkKind(model, 'an Object3D', "loadAsset's result");
    use(model);
  } catch (error) {
    onAsset?.(path, error);
    return;
  }
  onAsset?.(path);
}
