import { Group, type Material, Mesh, Vector3 } from 'three';
import type { SelectedTile, TerrainSurface, TileSelectionOptions } from '../index.js';
import { geometryOf } from './buffers.js';
import { checkKind } from './checks.js';
import { withShadows } from './shadows.js';

interface DrawnTile extends SelectedTile {
  mesh: Mesh;
}

const isSame = (a: SelectedTile, b: SelectedTile): boolean =>
  a.level === b.level &&
  a.x === b.x &&
  a.z === b.z &&
  a.seams === b.seams &&
  a.revision === b.revision &&
  a.stamp === b.stamp;

const nameOf = ({ level, x, z, seams, revision, stamp }: SelectedTile): string =>
  [level, x, z, seams, revision, stamp].join();

/** A surface's tiles, finest near the viewer. Put it at the `offset` of the surface's colliders. */
export class TerrainMesh extends Group {
  readonly #surface: TerrainSurface;
  readonly #material: Material;
  readonly #selected: SelectedTile[] = [];
  readonly #viewer = new Vector3();
  #drawn: DrawnTile[] = [];

  /** The material stays yours to dispose. */
  constructor(surface: TerrainSurface, material: Material) {
    super();
    checkKind(surface, 'a TerrainSurface', 'surface');
    checkKind(material, 'a Material', 'material');
    this.#surface = surface;
    this.#material = material;
  }

  /** Builds the tiles that are new or revised, for a viewer in the space of this mesh's parent. */
  update(viewer: Vector3, options?: TileSelectionOptions): void {
    checkKind(viewer, 'a Vector3', 'viewer');
    const from = this.#viewer.subVectors(viewer, this.position);
    const selected = this.#surface.selectTiles(from, options, this.#selected);
    let same = selected.length === this.#drawn.length;
    for (let i = 0; same && i < selected.length; i++) {
      same = isSame(selected[i], this.#drawn[i]);
    }
    if (!same) {
      this.#draw(selected);
    }
  }

  /** Drops every tile. A later update builds them again. */
  override dispose(): void {
    super.dispose?.();
    this.#draw([]);
  }

  #draw(tiles: readonly SelectedTile[]): void {
    const old = new Map(this.#drawn.map((tile) => [nameOf(tile), tile]));
    this.#drawn = tiles.map((tile) => {
      const kept = old.get(nameOf(tile));
      old.delete(nameOf(tile));
      return kept ?? this.#build(tile);
    });
    for (const { mesh } of old.values()) {
      mesh.removeFromParent().geometry.dispose();
    }
  }

  #build(tile: SelectedTile): DrawnTile {
    const mesh = withShadows(new Mesh(geometryOf(this.#surface.tileMesh(tile)), this.#material));
    this.add(mesh);
    return { ...tile, mesh };
  }
}
