import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments } from 'three';
import type { DebugOptions, PhysicsWorld } from '../index.js';
import { refill } from './buffers.js';
import { checkKind } from './checks.js';

function geometryWithRoom(vertices: number): BufferGeometry {
  const attribute = () => new BufferAttribute(new Float32Array(3 * vertices), 3);
  return new BufferGeometry()
    .setAttribute('position', attribute())
    .setAttribute('color', attribute());
}

/** A wire picture of a world's shapes, contacts and joints. */
export class DebugLinesMesh extends LineSegments<BufferGeometry, LineBasicMaterial> {
  constructor() {
    super(geometryWithRoom(0), new LineBasicMaterial({ vertexColors: true, toneMapped: false }));
    this.frustumCulled = false;
  }

  /** It allocates only when there are more lines than it has room for. */
  update(world: PhysicsWorld, options?: DebugOptions): void {
    checkKind(world, 'a PhysicsWorld', 'world');
    const { positions, colors } = world.debugLines(options);
    const vertices = positions.length / 3;
    if (vertices > this.geometry.getAttribute('position').count) {
      this.geometry.dispose();
      this.geometry = geometryWithRoom(2 * vertices);
    }
    refill(this.geometry, 'position', positions);
    refill(this.geometry, 'color', colors);
    this.geometry.setDrawRange(0, vertices);
  }

  override dispose(): void {
    super.dispose?.();
    this.geometry.dispose();
    this.material.dispose();
  }
}
