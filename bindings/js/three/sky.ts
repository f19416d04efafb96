import {
  BackSide,
  BoxGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  ShaderMaterial,
  Vector3,
} from 'three';
import { checkOptions, mustBe } from '../core/check.js';
import type { EnvironmentFrame } from '../index.js';
import { checkKind } from './checks.js';

export interface SkyOptions {
  /** Metres from the focus within which shadows fall. Default 30. */
  shadowRadius?: number;
  /** Default 2048. */
  shadowMapSize?: number;
  /** The skylight's intensity never falls below this, so that a night can be seen. Default 0.2. */
  minimumSkylight?: number;
}

const LEAST_OPTIONS = { shadowRadius: 0.01, shadowMapSize: 1, minimumSkylight: 0 };

const DAY = { zenith: new Color(0x3f7fd0), horizon: new Color(0xc9dff2) };
const NIGHT = { zenith: new Color(0x060a18), horizon: new Color(0x18223c) };
const DUSK_HORIZON = new Color(0xf2a06a);
const ORIGIN = new Vector3();

// The box turns with the camera but never moves, and lies on the far plane.
const VERTEX_SHADER = `
varying vec3 ray;
void main() {
  ray = position;
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
}`;

// The discs are drawn a few times their true size, as the eye remembers them.
const FRAGMENT_SHADER = `
uniform vec3 zenith, horizon, sunColor, sun, moon;
varying vec3 ray;
void main() {
  vec3 view = normalize(ray);
  float toSun = distance(view, sun);
  vec3 discs = sunColor * (4.0 * (1.0 - smoothstep(0.018, 0.022, toSun)) + 0.5 * exp(-7.0 * toSun))
    + vec3(0.75, 0.8, 0.9) * (1.0 - smoothstep(0.018, 0.02, distance(view, moon)));
  vec3 air = mix(zenith, horizon, exp(-4.5 * max(view.y, 0.0)));
  gl_FragColor = vec4(air + discs * smoothstep(0.0, 0.03, view.y), 1.0);
  #include <colorspace_fragment>
}`;

const blend = { share: 0.5 };

/** Color.lerp by `blend.share`, which V8 would box if it were an argument. */
function mix(color: Color, toward: Color): void {
  color.r += (toward.r - color.r) * blend.share;
  color.g += (toward.g - color.g) * blend.share;
  color.b += (toward.b - color.b) * blend.share;
}

function checkSkyOptions(options: SkyOptions): void {
  checkOptions(options, LEAST_OPTIONS, 'options');
  for (const [name, least] of Object.entries(LEAST_OPTIONS)) {
    const value = options[name as keyof SkyOptions];
    if (value !== undefined && !(Number.isFinite(value) && value >= least)) {
      throw mustBe(name, `a finite number of at least ${least}`, value);
    }
  }
}

/** The sun, the moon, the sky and their light, from an environment's frame. For WebGLRenderer. */
export class Sky extends Group {
  /** The sun by day and the moon by night. */
  readonly light = new DirectionalLight();
  readonly skylight = new HemisphereLight();
  /** The colour at the horizon. Make it the fog's: `scene.fog.color = sky.horizon`. */
  readonly horizon = new Color();
  readonly #uniforms = {
    zenith: { value: new Color() },
    horizon: { value: this.horizon },
    sunColor: { value: new Color() },
    sun: { value: new Vector3() },
    moon: { value: new Vector3() },
  };
  readonly #dome = new Mesh(
    new BoxGeometry(),
    new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      side: BackSide,
      depthWrite: false,
    }),
  );
  readonly #distance = new Vector3();
  readonly #minimumSkylight: number;

  constructor(options: SkyOptions = {}) {
    super();
    checkSkyOptions(options);
    const { shadowRadius = 30, shadowMapSize = 2048, minimumSkylight = 0.2 } = options;
    this.#distance.setScalar(2 * shadowRadius);
    this.#minimumSkylight = minimumSkylight;
    const { shadow } = this.light;
    const { camera } = shadow;
    camera.left = camera.bottom = -shadowRadius;
    camera.right = camera.top = shadowRadius;
    camera.far = 4 * shadowRadius;
    shadow.mapSize.setScalar(shadowMapSize);
    shadow.normalBias = (3 * shadowRadius) / shadowMapSize;
    this.#dome.frustumCulled = false;
    this.#dome.raycast = () => {};
    // After all that is opaque, so that only the pixels that show are shaded.
    this.#dome.renderOrder = Number.MAX_SAFE_INTEGER;
    this.add(this.#dome, this.light, this.light.target, this.skylight);
  }

  /** Shadows are cast around `focus`. It allocates nothing. */
  update(frame: EnvironmentFrame, focus: Vector3 = ORIGIN): void {
    checkKind(frame, "an environment's frame", 'frame');
    checkKind(focus, 'a Vector3', 'focus');
    const { primaryLight, skylight } = frame;
    const { light } = this;
    light.color.fromArray(primaryLight.color);
    light.intensity = primaryLight.intensity;
    light.castShadow = primaryLight.castsShadow;
    light.target.position.copy(focus);
    light.position.fromArray(primaryLight.direction).multiply(this.#distance).add(focus);

    // The frame gives the sky's radiance, and three.js wants the irradiance of half a sphere.
    this.skylight.intensity = Math.PI * Math.max(skylight.intensity, this.#minimumSkylight);
    this.skylight.color.fromArray(skylight.color);
    this.skylight.groundColor.fromArray(skylight.groundColor);
    this.#paint(frame);
  }

  override dispose(): void {
    super.dispose?.();
    this.#dome.geometry.dispose();
    this.#dome.material.dispose();
    this.light.dispose();
  }

  #paint({ sun, moon }: EnvironmentFrame): void {
    const uniforms = this.#uniforms;
    const height = sun.direction[1];
    const risen = Math.min(Math.max((height + 0.15) / 0.4, 0), 1);
    const away = Math.min(Math.abs(height) / 0.25, 1);
    blend.share = risen * risen * (3 - 2 * risen);
    mix(uniforms.zenith.value.copy(NIGHT.zenith), DAY.zenith);
    mix(this.horizon.copy(NIGHT.horizon), DAY.horizon);
    blend.share = 0.7 * (1 - away * away * (3 - 2 * away));
    mix(this.horizon, DUSK_HORIZON);
    uniforms.sunColor.value.fromArray(sun.color);
    uniforms.sun.value.fromArray(sun.direction);
    uniforms.moon.value.fromArray(moon.direction);
  }
}
