import {
  BoxGeometry,
  BufferGeometry,
  Color,
  Group,
  InstancedMesh,
  Mesh,
  MeshStandardMaterial,
} from 'three';
import type { ChunkBody, ChunkStructure, Joysim, PhysicsWorld } from '../index.js';
import { geometryOf } from './buffers.js';
import { checkKind, checkSim } from './checks.js';
import { POSE_FLOATS, placeInstance, prepareInstances } from './poses.js';
import { withShadows } from './shadows.js';

const CHUNK_VERTICES = 24;
/** The most by which a chunk is darkened, so that it can be told from its neighbours. */
const SHADE_RANGE = 0.22;

/** A chunk mesh with each chunk in a shade of its own, which follows from where it is. */
export function chunkGeometryOf(mesh: Parameters<typeof geometryOf>[0]): BufferGeometry {
  const geometry = geometryOf(mesh);
  const { positions } = mesh;
  const colors = geometry.getAttribute('color').array;
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const at = 3 * (vertex - (vertex % CHUNK_VERTICES));
    const noise = Math.sin(
      positions[at] * 12.99 + positions[at + 1] * 78.2 + positions[at + 2] * 37.7,
    );
    const shade = 1 - SHADE_RANGE * (Math.abs(noise * 437.585) % 1);
    for (let channel = 0; channel < 3; channel++) {
      colors[4 * vertex + channel] *= shade;
    }
  }
  return geometry;
}

/** The standing chunks of a structure and, if it is attached to a world, its debris. */
export class StructureMesh extends Group {
  readonly standing = withShadows(
    new Mesh(new BufferGeometry(), new MeshStandardMaterial({ vertexColors: true })),
  );
  readonly #sim: Joysim;
  readonly #structure: ChunkStructure;
  readonly #world: PhysicsWorld | undefined;
  readonly #pieces: ChunkBody[] = [];
  readonly #tints = new Map<string, Color>();
  #debris: InstancedMesh<BoxGeometry, MeshStandardMaterial> | undefined;
  #version = -1;

  constructor(sim: Joysim, structure: ChunkStructure, world?: PhysicsWorld) {
    super();
    checkSim(sim);
    checkKind(structure, 'a ChunkStructure', 'structure');
    if (world !== undefined) {
      checkKind(world, 'a PhysicsWorld', 'world');
    }
    this.#sim = sim;
    this.#structure = structure;
    this.#world = world;
    this.add(this.standing);
    this.place();
    this.update();
  }

  /** Finds the structure's place in the world again, as is needed after `shiftOrigin`. */
  place(): void {
    const options = this.#world?.structureOptions(this.#structure);
    if (options) {
      this.standing.position.fromArray(options.offset as number[]);
      this.standing.quaternion.fromArray(options.quaternion as number[]);
      this.#makeRoom(options.maxDebris ?? 0);
    }
  }

  /** It allocates only when chunks have come or gone. */
  update(): void {
    const { mesh } = this.#structure;
    if (mesh.version !== this.#version) {
      this.#version = mesh.version;
      this.standing.geometry.dispose();
      this.standing.geometry = chunkGeometryOf(mesh);
    }
    if (this.#world && this.#debris) {
      this.#drawDebris(this.#world, this.#debris);
    }
  }

  override dispose(): void {
    super.dispose?.();
    this.standing.geometry.dispose();
    this.standing.material.dispose();
    this.#makeRoom(0);
  }

  #makeRoom(count: number): void {
    const old = this.#debris;
    old?.removeFromParent().dispose();
    old?.geometry.dispose();
    old?.material.dispose();
    this.#debris = undefined;
    if (count > 0) {
      const debris = new InstancedMesh(new BoxGeometry(), new MeshStandardMaterial(), count);
      debris.setColorAt(0, new Color());
      debris.count = 0;
      prepareInstances(debris);
      this.#debris = withShadows(debris);
      this.add(debris);
    }
  }

  #drawDebris(world: PhysicsWorld, debris: InstancedMesh): void {
    const pieces = world.debrisOf(this.#structure, this.#pieces);
    debris.count = Math.min(pieces.length, debris.instanceMatrix.count);
    for (let i = 0; i < debris.count; i++) {
      const { body, chunk } = pieces[i];
      debris.setColorAt(i, this.#tints.get(chunk.material) ?? this.#learnTint(chunk));
      placeInstance(
        debris,
        i,
        world.presentedPoses,
        POSE_FLOATS * world.slotOf(body),
        chunk.size,
        0,
      );
    }
    debris.instanceMatrix.needsUpdate = true;
    if (debris.instanceColor) {
      debris.instanceColor.needsUpdate = true;
    }
  }

  #learnTint(chunk: ChunkBody['chunk']): Color {
    const tint = new Color().fromArray(this.#sim.createChunkMeshData([chunk]).colors);
    this.#tints.set(chunk.material, tint.multiplyScalar(1 - SHADE_RANGE / 2));
    return tint;
  }
}
