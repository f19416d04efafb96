import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

type Point = readonly [number, number, number];

const FIELD_OF_VIEW = 42;
/** A view narrower than this sees more above and below, rather than less at the sides. */
const NARROWEST_ASPECT = 1.1;
const SUN_DIRECTION = new THREE.Vector3(-0.45, 0.8, 0.4).normalize();
const BACKGROUND = 0x1a2130;

/** A lit, shadowed scene with an orbit camera, on a canvas that fills a positioned element. */
export class Stage {
  readonly renderer = new THREE.WebGLRenderer({ antialias: true });
  readonly canvas = this.renderer.domElement;
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, 1, 0.2, 2000);
  readonly controls = new OrbitControls(this.camera, this.canvas);
  readonly sun = new THREE.DirectionalLight(0xfff1dd, 2.6);
  readonly sky = new THREE.HemisphereLight(0xc4d8ff, 0x4a4238, 1.3);
  /** Called after a change of size, which clears the canvas. */
  onResize = () => {};

  constructor(parent: HTMLElement) {
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.canvas.className = 'stage-canvas';
    parent.prepend(this.canvas);

    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.radius = 2;
    this.scene.background = new THREE.Color(BACKGROUND);
    this.scene.add(this.sun, this.sun.target, this.sky);
    this.controls.maxPolarAngle = Math.PI * 0.49;

    this.look([12, 9, 16], [0, 1, 0]);
    this.shadowArea([0, 0, 0], 25);
    this.#fit(parent);
    new ResizeObserver(() => this.#fit(parent)).observe(parent);
  }

  look(from: Point, at: Point): void {
    this.camera.position.set(...from);
    this.controls.target.set(...at);
    this.controls.update();
  }

  /** Shadows fall within `radius` metres of `centre`. The smaller, the sharper. */
  shadowArea(centre: Point, radius: number): void {
    const { position, target, shadow } = this.sun;
    target.position.set(...centre);
    position.copy(target.position).addScaledVector(SUN_DIRECTION, 2 * radius);
    const sides = { left: -radius, right: radius, top: radius, bottom: -radius, far: 4 * radius };
    Object.assign(shadow.camera, sides).updateProjectionMatrix();
    shadow.normalBias = radius / 500;
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }

  #fit({ clientWidth, clientHeight }: HTMLElement): void {
    if (clientWidth === 0 || clientHeight === 0) {
      return;
    }
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.zoom = Math.min(1, this.camera.aspect / NARROWEST_ASPECT);
    this.camera.updateProjectionMatrix();
    this.onResize();
  }
}
