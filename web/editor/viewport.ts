import { type EnvironmentFrame, JoysimError, type JsonObject, type Vec3 } from 'joysim';
import { LevelScene, Sky } from 'joysim/three';
import * as THREE from 'three';
import { Stage } from '../shared/stage.js';
import type { Workspace } from './workspace.js';

const MARKER = new THREE.Mesh(
  new THREE.OctahedronGeometry(0.22),
  new THREE.MeshStandardMaterial({ color: 0xffab4d, emissive: 0x7a4410, flatShading: true }),
);
const DRAWN = ['render', 'physics', 'collider', 'character', 'destructible'];
const FIRST_VIEW = new THREE.Vector3(0.5, 0.42, -0.85).normalize();
const GROUND = new THREE.Plane(new THREE.Vector3(0, 1, 0));

/** The picture of the level under edit. It is drawn only when something has changed. */
export class Viewport {
  readonly element: HTMLElement;
  readonly stage: Stage;
  readonly level: LevelScene;
  readonly sky = new Sky({ shadowRadius: 28 });
  readonly #workspace: Workspace;
  readonly #outline = new THREE.Box3Helper(new THREE.Box3(), 0xffab4d);
  readonly #fog = new THREE.Fog(0);
  readonly #environments = new Map<string, JsonObject>();
  #frame: EnvironmentFrame | undefined;
  #requested = false;

  constructor(element: HTMLElement, workspace: Workspace) {
    this.element = element;
    this.#workspace = workspace;
    this.level = new LevelScene(workspace.sim, { drawBodies: true });
    this.stage = new Stage(element);
    const { scene, controls, renderer, sun, sky } = this.stage;
    this.#fog.color = this.sky.horizon;
    scene.fog = this.#fog;
    scene.remove(sun, sky).add(this.level, this.sky, this.#outline);
    renderer.toneMappingExposure = 0.72;
    Object.assign(this.#outline.material, {
      depthTest: false,
      transparent: true,
      toneMapped: false,
    });

    this.stage.onResize = () => this.invalidate();
    controls.addEventListener('change', () => this.invalidate());
    workspace.on('open', () => this.#open());
    workspace.on('change', (ids) => this.#update(ids));
    workspace.onAny(() => this.invalidate());
    this.#open();
  }

  /** Asks for a drawing. In play, the player draws every frame. */
  invalidate(): void {
    if (!this.#requested) {
      this.#requested = true;
      requestAnimationFrame(() => {
        this.#requested = false;
        if (!this.#workspace.playing) {
          this.#frame ??= this.#sampleEnvironment();
          this.draw(this.#frame);
        }
      });
    }
  }

  draw(frame: EnvironmentFrame): void {
    const { controls } = this.stage;
    const editing = !this.#workspace.playing;
    this.level.visible = editing;
    this.#outline.visible = editing && this.#selectionBounds(this.#outline.box);
    this.#fog.near = controls.getDistance() + 25;
    this.#fog.far = this.#fog.near * 3;
    this.sky.update(frame, controls.target);
    this.stage.render();
  }

  /** The id of the nearest entity under a pointer. */
  pick({ clientX, clientY }: MouseEvent): string | null {
    const { left, top, width, height } = this.stage.canvas.getBoundingClientRect();
    const hit = this.#cast(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    ).hit;
    return hit ? this.level.entityOf(hit.object) : null;
  }

  /** The point in the middle of the view, where new things go. */
  get middle(): Vec3 {
    const { hit, ray } = this.#cast(0, 0);
    const point =
      hit?.point ?? ray.intersectPlane(GROUND, new THREE.Vector3()) ?? this.stage.controls.target;
    return point.toArray().map((value) => Math.round(10 * value) / 10 + 0) as Vec3;
  }

  /** With no selection, it frames the whole level. */
  frameSelection(): void {
    const { camera, controls } = this.stage;
    const box = new THREE.Box3();
    const direction = camera.position.clone().sub(controls.target).normalize();
    if (this.#selectionBounds(box)) {
      this.#look(box, direction, 4);
    } else {
      this.#frameLevel(direction);
    }
  }

  #cast(x: number, y: number): { ray: THREE.Ray; hit: THREE.Intersection | undefined } {
    const caster = new THREE.Raycaster();
    this.level.updateMatrixWorld();
    caster.setFromCamera(new THREE.Vector2(x, y), this.stage.camera);
    return { ray: caster.ray, hit: caster.intersectObject(this.level)[0] };
  }

  #selectionBounds(box: THREE.Box3): boolean {
    const object = this.level.objectOf(this.#workspace.selectedId ?? '');
    return object !== null && !box.setFromObject(object).isEmpty();
  }

  /** By the entities' positions and not their sizes, since the ground is often huge. */
  #frameLevel(direction: THREE.Vector3): void {
    const box = new THREE.Box3().setFromPoints(this.level.children.map(({ position }) => position));
    this.#look(box, direction, 1.7);
  }

  #look(box: THREE.Box3, direction: THREE.Vector3, radii: number): void {
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    const distance = Math.max(radii * radius, box.isEmpty() || radii < 2 ? 16 : 5);
    this.stage.look(
      center.clone().addScaledVector(direction, distance).toArray(),
      center.toArray(),
    );
  }

  #open(): void {
    this.level.setLevel({ entities: [] });
    this.#environments.clear();
    this.#frame = undefined;
    this.#update(this.#workspace.document.entityIds);
    this.#frameLevel(FIRST_VIEW);
    this.invalidate();
  }

  #update(ids: readonly string[]): void {
    for (const id of ids) {
      const entity = this.#workspace.resolved(id);
      this.#noteEnvironment(id, entity?.components.environment);
      if (!entity) {
        this.level.removeEntity(id);
        continue;
      }
      // What has no picture of its own gets a marker, so that it can be picked.
      const object = this.level.setEntity(entity);
      const marker = object.children.find(({ userData }) => userData.isMarker);
      if (DRAWN.some((type) => entity.components[type])) {
        marker?.removeFromParent();
      } else if (!marker) {
        object.add(Object.assign(MARKER.clone(), { userData: { isMarker: true } }));
      }
    }
  }

  #noteEnvironment(id: string, record: JsonObject | undefined): void {
    if (record) {
      this.#environments.set(id, record);
    }
    if (record || this.#environments.delete(id)) {
      this.#frame = undefined;
    }
  }

  #sampleEnvironment([record] = [...this.#environments.values()]): EnvironmentFrame {
    try {
      const environment = this.#workspace.sim.createEnvironment(record);
      const frame = environment.sample();
      environment.dispose();
      return frame;
    } catch (error) {
      if (!record || !(error instanceof JoysimError)) {
        throw error;
      }
      return this.#sampleEnvironment([]); // the inspector shows what is wrong with the record
    }
  }
}
