import type { Body, BodyOptions, PhysicsWorld, Vec3 } from 'joysim';
import { PoseSync } from 'joysim/three';
import * as THREE from 'three';

export const COLORS = {
  orange: '#ff9f43',
  red: '#f0605a',
  blue: '#4ba3f2',
  green: '#4fcf9b',
  violet: '#a98bf5',
  yellow: '#f7d154',
  wood: '#c8925a',
  stone: '#8793a8',
  white: '#eef1f6',
};
export const BRIGHT = Object.values(COLORS).slice(0, 6);

interface Look {
  geometry: THREE.BufferGeometry;
  scale: Vec3;
  color: string;
}

const BOX = new THREE.BoxGeometry(2, 2, 2);
const SPHERE = new THREE.SphereGeometry(1, 24, 14);
const CYLINDER = new THREE.CylinderGeometry(1, 1, 2, 32);
const MATERIAL = new THREE.MeshStandardMaterial({ roughness: 0.55 });
const capsules = new Map<string, THREE.BufferGeometry>();

function primitiveOf(options: BodyOptions): Omit<Look, 'color'> {
  const { shape, radius = 0.5, halfHeight = 0.5, halfExtents = [0.5, 0.5, 0.5] } = options;
  if (shape === 'capsule') {
    const name = `${radius} ${halfHeight}`;
    const geometry = capsules.get(name) ?? new THREE.CapsuleGeometry(radius, 2 * halfHeight, 5, 14);
    capsules.set(name, geometry);
    return { geometry, scale: [1, 1, 1] };
  }
  if (shape === 'sphere') {
    return { geometry: SPHERE, scale: [radius, radius, radius] };
  }
  if (shape === 'cylinder') {
    return { geometry: CYLINDER, scale: [radius, halfHeight, radius] };
  }
  return { geometry: BOX, scale: Array.from(halfExtents as Vec3) as Vec3 };
}

/** Bodies with a colour. All that share a geometry are drawn as one InstancedMesh. */
export class Props extends THREE.Group {
  readonly world: PhysicsWorld;
  readonly #sync: PoseSync;
  /** After a rewind a handle may be issued again, and its new look then replaces the old. */
  readonly #looks = new Map<Body, Look>();
  #isBuilt = false;

  constructor(world: PhysicsWorld, parent: THREE.Object3D) {
    super();
    this.world = world;
    this.#sync = new PoseSync(world);
    parent.add(this);
  }

  /** A shape that is not a primitive needs its `geometry`. */
  create(color: string, options: BodyOptions, geometry?: THREE.BufferGeometry): Body {
    const body = this.world.createBody(options);
    const look = geometry ? { geometry, scale: [1, 1, 1] as Vec3 } : primitiveOf(options);
    this.#looks.set(body, { ...look, color });
    this.#isBuilt = false;
    return body;
  }

  update(blend: number): void {
    this.world.present(blend);
    if (!this.#isBuilt) {
      this.#build();
    }
    this.#sync.update();
  }

  #build(): void {
    for (const old of [...this.children] as THREE.InstancedMesh[]) {
      this.#sync.remove(old);
      old.removeFromParent().dispose();
    }
    for (const geometry of new Set(Array.from(this.#looks.values(), (look) => look.geometry))) {
      const batch = [...this.#looks].filter(([, look]) => look.geometry === geometry);
      const mesh = new THREE.InstancedMesh(geometry, MATERIAL, batch.length);
      for (const [i, [, { scale, color }]] of batch.entries()) {
        mesh.setMatrixAt(i, new THREE.Matrix4().makeScale(...scale));
        mesh.setColorAt(i, new THREE.Color(color));
      }
      mesh.castShadow = mesh.receiveShadow = true;
      this.add(
        this.#sync.addInstances(
          mesh,
          batch.map(([body]) => body),
        ),
      );
    }
    this.#isBuilt = true;
  }
}
