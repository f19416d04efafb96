import {
  DynamicDrawUsage,
  type InstancedMesh,
  Matrix4,
  type Object3D,
  Sphere,
  Vector3,
} from 'three';
import { invalid, mustBe } from '../core/check.js';
import { type Body, JoysimError, type PhysicsWorld } from '../index.js';
import { checkBody } from '../physics/handles.js';
import { checkKind } from './checks.js';

export const POSE_FLOATS = 7;

const turn = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 };

/** Gives the object the pose that starts at `at`, and leaves its scale. */
export function placeObject(object: Object3D, poses: Float32Array, at: number): void {
  // No number is an argument, since V8 boxes those of every call that it does not inline.
  const { position } = object;
  position.x = poses[at];
  position.y = poses[at + 1];
  position.z = poses[at + 2];
  turn.x = poses[at + 3];
  turn.y = poses[at + 4];
  turn.z = poses[at + 5];
  turn.w = poses[at + 6];
  object.quaternion.copy(turn);
}

/** Writes the matrix of the pose that starts at `at`, stretched by the scale that starts at `from`. */
export function placeInstance(
  mesh: InstancedMesh,
  index: number,
  poses: Float32Array,
  at: number,
  scales: ArrayLike<number>,
  from: number,
): void {
  const matrix = mesh.instanceMatrix.array;
  const to = 16 * index;
  const x = poses[at + 3];
  const y = poses[at + 4];
  const z = poses[at + 5];
  const w = poses[at + 6];
  matrix[to] = (1 - 2 * (y * y + z * z)) * scales[from];
  matrix[to + 1] = 2 * (x * y + w * z) * scales[from];
  matrix[to + 2] = 2 * (x * z - w * y) * scales[from];
  matrix[to + 4] = 2 * (x * y - w * z) * scales[from + 1];
  matrix[to + 5] = (1 - 2 * (x * x + z * z)) * scales[from + 1];
  matrix[to + 6] = 2 * (y * z + w * x) * scales[from + 1];
  matrix[to + 8] = 2 * (x * z + w * y) * scales[from + 2];
  matrix[to + 9] = 2 * (y * z - w * x) * scales[from + 2];
  matrix[to + 10] = (1 - 2 * (x * x + y * y)) * scales[from + 2];
  matrix[to + 12] = poses[at];
  matrix[to + 13] = poses[at + 1];
  matrix[to + 14] = poses[at + 2];
}

/** Instances go anywhere, so bounds that were computed once would hide them from cameras and rays. */
export function prepareInstances(mesh: InstancedMesh): void {
  mesh.instanceMatrix.setUsage(DynamicDrawUsage);
  mesh.frustumCulled = false;
  mesh.boundingSphere = new Sphere(new Vector3(), Number.POSITIVE_INFINITY);
}

const NO_SIZE = [0, 0, 0];

interface Binding {
  readonly target: Object3D | readonly Object3D[];
  update(): void;
}

/**
 * Keeps three.js objects on the presented poses of a world's bodies. Poses are in world space, so
 * an object's parents must not be moved. One whose body is gone is hidden until a restore brings
 * that back.
 */
export class PoseSync {
  readonly #world: PhysicsWorld;
  readonly #bindings: Binding[] = [];
  readonly #places = new Map<Binding['target'], number>();

  constructor(world: PhysicsWorld) {
    checkKind(world, 'a PhysicsWorld', 'world');
    this.#world = world;
  }

  /** Takes over the object's position and quaternion, and returns it. */
  add<Type extends Object3D>(object: Type, body: Body): Type {
    checkKind(object, 'an Object3D', 'object');
    const world = this.#world;
    this.#checkLive(body, 'body');
    let live = true;
    this.#bind(object, () => {
      const slot = world.slotOf(body);
      if (live !== slot >= 0) {
        live = object.visible = slot >= 0;
      }
      if (live) {
        placeObject(object, world.presentedPoses, POSE_FLOATS * slot);
      }
    });
    return object;
  }

  /**
   * Instance i follows `bodies[i]`, and keeps the scale that its matrix has now. The list is read
   * at each update, so it may change; the mesh draws as many of them as it has room for.
   */
  addInstances<Type extends InstancedMesh>(mesh: Type, bodies: readonly Body[]): Type {
    checkKind(mesh, 'an InstancedMesh', 'mesh');
    if (!Array.isArray(bodies)) {
      throw mustBe('bodies', 'an array', bodies);
    }
    for (const [index, body] of bodies.entries()) {
      checkBody(body, `bodies[${index}]`);
    }
    const world = this.#world;
    const room = mesh.instanceMatrix.count;
    const scales = new Float32Array(3 * room);
    const [matrix, scale] = [new Matrix4(), new Vector3()];
    for (let i = 0; i < room; i++) {
      mesh.getMatrixAt(i, matrix);
      scale.setFromMatrixScale(matrix).toArray(scales, 3 * i);
    }
    prepareInstances(mesh);
    this.#bind(mesh, () => {
      const poses = world.presentedPoses;
      mesh.count = Math.min(room, bodies.length);
      for (let i = 0; i < mesh.count; i++) {
        const slot = world.slotOf(bodies[i]);
        if (slot >= 0) {
          placeInstance(mesh, i, poses, POSE_FLOATS * slot, scales, 3 * i);
        } else {
          placeInstance(mesh, i, poses, 0, NO_SIZE, 0);
        }
      }
      mesh.instanceMatrix.needsUpdate = true;
    });
    return mesh;
  }

  /** One object for each wheel of a vehicle, in order, with its axle along X. */
  addWheels(wheels: readonly Object3D[], vehicle: Body): void {
    const world = this.#world;
    this.#checkLive(vehicle, 'vehicle');
    if (!world.isVehicle(vehicle)) {
      throw invalid('vehicle', 'is a body without wheels');
    }
    const count = world.wheelCount(vehicle);
    if (!Array.isArray(wheels) || wheels.length !== count) {
      throw invalid('wheels', `must be an array of the vehicle's ${count} wheels`);
    }
    for (const [index, wheel] of wheels.entries()) {
      checkKind(wheel, 'an Object3D', `wheels[${index}]`);
    }
    const poses = new Float32Array(POSE_FLOATS * count);
    this.#bind(wheels, () => {
      const live = world.interpolatedWheelTransforms(vehicle, poses) !== null;
      for (let i = 0; i < count; i++) {
        wheels[i].visible = live;
        placeObject(wheels[i], poses, POSE_FLOATS * i);
      }
    });
  }

  /** Leaves an object, an instanced mesh or a list of wheels where it is. False if it was not here. */
  remove(target: Object3D | readonly Object3D[]): boolean {
    const place = this.#places.get(target);
    if (place === undefined) {
      return false;
    }
    const last = this.#bindings.pop() as Binding;
    if (last.target !== target) {
      this.#bindings[place] = last;
      this.#places.set(last.target, place);
    }
    return this.#places.delete(target);
  }

  /** Call it after each step, before drawing. It allocates nothing. */
  update(): void {
    const bindings = this.#bindings;
    for (let i = 0; i < bindings.length; i++) {
      bindings[i].update();
    }
  }

  #checkLive(body: Body, path: string): void {
    checkBody(body, path);
    if (!this.#world.containsBody(body)) {
      throw new JoysimError('unknown-handle', `${path} is not a live body of this world`, path);
    }
  }

  #bind(target: Binding['target'], update: () => void): void {
    this.remove(target);
    this.#places.set(target, this.#bindings.push({ target, update }) - 1);
    update();
  }
}
