import type { Vec3 } from 'joysim';
import { Sky } from 'joysim/three';
import * as THREE from 'three';
import { Stage } from '../../shared/stage.js';
import type { Kit } from './scene.js';
import { onTap } from './tap.js';

const RAY_LENGTH = 400;
const FLOOR_SIDE = 600;
const TILE_SIDE = 2;

function canvasTexture(
  width: number,
  height: number,
  paint: (context: CanvasRenderingContext2D) => void,
): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d') as CanvasRenderingContext2D);
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
}

/** The stage, with what the 3D demos have in common. */
export class View extends Stage {
  readonly #kit: Kit;

  constructor(kit: Kit, from: Vec3, at: Vec3) {
    super(kit.viewport);
    this.#kit = kit;
    this.look(from, at);
    const distance = this.controls.getDistance();
    this.shadowArea(at, 0.8 * distance);
    this.controls.minDistance = 0.2 * distance;
    this.controls.maxDistance = 2 * distance;
    this.controls.addEventListener('change', kit.redraw);
    this.scene.fog = new THREE.Fog(
      this.scene.background as THREE.Color,
      1.3 * distance,
      4 * distance,
    );
  }

  /** A picture of the plane y = 0. */
  addFloor(color = '#39445a'): THREE.Mesh {
    const map = canvasTexture(128, 128, (context) => {
      context.fillStyle = color;
      context.fillRect(0, 0, 128, 128);
      context.strokeStyle = '#ffffff1c';
      context.lineWidth = 2;
      context.strokeRect(0, 0, 128, 128);
    });
    map.wrapS = map.wrapT = THREE.RepeatWrapping;
    map.repeat.setScalar(FLOOR_SIDE / TILE_SIDE);
    map.anisotropy = 4;
    const geometry = new THREE.PlaneGeometry(FLOOR_SIDE, FLOOR_SIDE, 20, 20).rotateX(-Math.PI / 2);
    const floor = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map }));
    floor.receiveShadow = true;
    this.scene.add(floor);
    return floor;
  }

  /** The sky of an environment, in place of the stage's own lights. */
  addSky(shadowRadius: number, fogFrom: number, fogTo: number): Sky {
    const sky = new Sky({ shadowRadius, minimumSkylight: 0.3 });
    this.scene.remove(this.sun, this.sky).add(sky);
    this.scene.fog = Object.assign(new THREE.Fog(0, fogFrom, fogTo), { color: sky.horizon });
    return sky;
  }

  /** Text that faces the camera, `height` metres tall. */
  addLabel(text: string, position: Vec3, height: number, color = '#e8ecf3'): THREE.Sprite {
    const map = canvasTexture(640, 80, (context) => {
      Object.assign(context, { fillStyle: color, textAlign: 'center', textBaseline: 'middle' });
      context.font = '600 56px system-ui, sans-serif';
      context.fillText(text, 320, 40);
    });
    const label = new THREE.Sprite(new THREE.SpriteMaterial({ map, fog: false }));
    label.position.set(...position);
    label.scale.set(8 * height, height, 1);
    this.scene.add(label);
    return label;
  }

  /** `action` gets the ends of the ray under a click or a tap, just before the next tick. */
  onTap(action: (from: Vec3, to: Vec3) => void): void {
    onTap(this.canvas, ({ offsetX, offsetY }) => {
      const { clientWidth, clientHeight } = this.canvas;
      const point = new THREE.Vector2(
        (2 * offsetX) / clientWidth - 1,
        1 - (2 * offsetY) / clientHeight,
      );
      const caster = new THREE.Raycaster();
      caster.setFromCamera(point, this.camera);
      const from = caster.ray.origin.toArray();
      const to = caster.ray.at(RAY_LENGTH, new THREE.Vector3()).toArray();
      this.#kit.act(() => action(from, to));
    });
  }

  /** Moves the camera along with a point, and keeps the angle that the user chose. */
  follow(point: THREE.Vector3): void {
    this.camera.position.sub(this.controls.target).add(point);
    this.controls.target.copy(point);
    this.controls.update();
  }
}
