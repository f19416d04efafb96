import { type Euler, Group, type Object3D, Quaternion, type Vector3 } from 'three';
import type { Body, Entity, EntityInput, Joysim, JsonObject, LevelRuntime } from '../index.js';
import { bodyLook, hasAsset, lightLook, shapeLook, structureLook, wheelLooks } from './looks.js';
import { Lease, type Pool } from './pool.js';
import { POSE_FLOATS, placeObject } from './poses.js';
import { withShadows } from './shadows.js';
import { bodyRecordOf, EULER_ORDER } from './solids.js';
import { StructureMesh } from './structure.js';

type Components = Record<string, JsonObject>;
type Placing = Partial<Record<'position' | 'rotation' | 'scale', readonly number[]>>;

/** What the views of one scene share. */
export interface ViewContext {
  readonly sim: Joysim;
  readonly pool: Pool;
  /** The parent of all that is drawn in world space. */
  readonly root: Object3D;
  readonly drawBodies: boolean;
  /** Calls back if the asset arrives. */
  load(render: JsonObject, use: (model: Object3D) => void): void;
}

/** Most entities without a body stand still, and the call of `set` may box its arguments. */
function setIfChanged(target: Vector3 | Euler, to: readonly number[]): void {
  if (target.x !== to[0] || target.y !== to[1] || target.z !== to[2]) {
    target.set(to[0], to[1], to[2]);
  }
}

/** The fields of a body that decide its shape. A new mass is no reason to build a mesh again. */
const SHAPE_FIELDS = new Set(
  'shape sensor halfExtents radius halfHeight points parts positions indices sdf spacing columns rows heights'.split(
    ' ',
  ),
);

function shapeOf(components: Components): JsonObject | undefined {
  const body = bodyRecordOf(components);
  return body && Object.fromEntries(Object.entries(body).filter(([key]) => SHAPE_FIELDS.has(key)));
}

const ZERO = [0, 0, 0];
const ONE = [1, 1, 1];
const inverse = new Quaternion();

/** The picture of one entity. */
export class EntityView {
  readonly object = new Group();
  /** The spawn that it follows. */
  entity: Entity | undefined;
  readonly #context: ViewContext;
  readonly #transform = {};
  /** Kept, since each reading of a handle allocates its number. */
  #body: Body | null = null;
  #lease: Lease | undefined;
  #built = '';
  #parts: Object3D[] = [];
  #wheels: Object3D[] = [];
  #wheelPoses = new Float32Array();
  #intact: Object3D | undefined;
  #structure: StructureMesh | undefined;

  constructor(context: ViewContext) {
    this.#context = context;
    this.object.rotation.order = EULER_ORDER;
    context.root.add(this.object);
  }

  /** Builds its meshes again only if they would differ. */
  show({ id, transform, components = {} }: EntityInput): void {
    this.#unfollow();
    this.object.name = id;
    this.#place(transform ?? {});
    const { render, light, vehicle, destructible } = components;
    const body = shapeOf(components);
    const built = JSON.stringify([render, light, vehicle?.wheels, destructible, body]);
    if (built !== this.#built) {
      this.#built = built;
      this.#build(components, body);
    }
  }

  attach(runtime: LevelRuntime, entity: Entity): void {
    const { id, components } = entity;
    this.show({ id, components, transform: entity.readTransform() });
    this.entity = entity;
    const structure = runtime.structure(id);
    if (structure && this.#intact) {
      this.#intact.visible = false;
      this.#structure = new StructureMesh(this.#context.sim, structure, runtime.physics);
      this.#structure.name = id;
      this.#context.root.add(this.#structure);
    }
  }

  follow({ physics }: LevelRuntime, entity: Entity): void {
    const { object } = this;
    this.#body ??= entity.body;
    const body = this.#body;
    const slot = body === null ? -1 : physics.slotOf(body);
    this.#structure?.update();
    if (body === null || slot < 0) {
      this.#body = null;
      this.#place(entity.readTransform(this.#transform));
      return;
    }
    placeObject(object, physics.presentedPoses, POSE_FLOATS * slot);
    const wheels = this.#wheels;
    if (wheels.length > 0 && physics.interpolatedWheelTransforms(body, this.#wheelPoses)) {
      inverse.copy(object.quaternion).invert();
      for (let i = 0; i < wheels.length; i++) {
        placeObject(wheels[i], this.#wheelPoses, POSE_FLOATS * i);
        wheels[i].position.sub(object.position).applyQuaternion(inverse).divide(object.scale);
        wheels[i].quaternion.premultiply(inverse);
      }
    }
  }

  /** Whether that child of the scene is part of this picture. */
  owns(child: Object3D): boolean {
    return child === this.object || child === this.#structure;
  }

  dispose(): void {
    this.#unfollow();
    this.#lease?.release();
    this.#lease = undefined;
    this.object.removeFromParent();
  }

  #place({ position = ZERO, rotation = ZERO, scale = ONE }: Placing): void {
    setIfChanged(this.object.position, position);
    setIfChanged(this.object.rotation, rotation);
    setIfChanged(this.object.scale, scale);
  }

  #unfollow(): void {
    if (this.entity && (this.#wheels.length > 0 || this.#structure)) {
      this.#built = '';
    }
    this.entity = undefined;
    this.#body = null;
    this.#structure?.removeFromParent().dispose();
    this.#structure = undefined;
  }

  #build({ render, light, vehicle, destructible }: Components, body?: JsonObject): void {
    const { sim, pool, drawBodies } = this.#context;
    const old = this.#lease;
    const lease = new Lease(pool);
    const bare = drawBodies ? body : undefined;
    const shape = render ? shapeLook(lease, render, body) : bare && bodyLook(lease, bare);
    const lamp =
      light && light.enabled !== false
        ? lightLook(lease, light, `light ${this.object.id}`)
        : undefined;
    this.#lease = lease;
    this.#wheels = shape && vehicle ? wheelLooks(lease, vehicle) : [];
    this.#wheelPoses = new Float32Array(POSE_FLOATS * this.#wheels.length);
    this.#intact = destructible && structureLook(lease, sim, destructible);
    this.#setParts(
      [shape, lamp, this.#intact, ...this.#wheels].filter((part) => part !== undefined),
    );
    // Only now, so that what both use is not freed in between.
    old?.release();
    if (render && hasAsset(render)) {
      this.#context.load(render, (model) => {
        if (this.#lease === lease) {
          this.#setParts(this.#parts.map((part) => (part === shape ? withShadows(model) : part)));
        }
      });
    }
  }

  /** Children that the host added stay. */
  #setParts(parts: Object3D[]): void {
    for (const part of this.#parts) {
      part.removeFromParent();
    }
    for (const part of parts) {
      this.object.add(part);
    }
    this.#parts = parts;
  }
}
