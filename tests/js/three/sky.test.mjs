import assert from 'node:assert/strict';
import test from 'node:test';
import { Sky } from 'joysim/three';
import * as THREE from 'three';
import { assertNear, assertRefused, steadyBytesPerCall } from '../support.mjs';
import { resourcesOf, sim, watchDisposal } from './support.mjs';

const frameAt = (timeOfDay) => sim.createEnvironment({ timeOfDay }).sample();

const directionOf = ({ light }) => light.position.clone().sub(light.target.position).normalize();

test('the light is the sun by day and the moon by night, aimed at the focus', () => {
  const sky = new Sky();
  const focus = new THREE.Vector3(100, 0, -40);
  for (const [frame, body] of [
    [frameAt(0.4), 'sun'],
    [frameAt(0), 'moon'],
  ]) {
    sky.update(frame, focus);
    assertNear(directionOf(sky), frame[body].direction);
    assertNear(
      [...sky.light.color, sky.light.intensity],
      [...frame[body].color, frame[body].intensity],
    );
    assertNear(sky.light.target.position, focus);
  }
});

test('the horizon is blue at noon, red at sunset and dark at night, which still has some light', () => {
  const sky = new Sky({ minimumSkylight: 0.5 });
  const horizonAt = (timeOfDay) => {
    sky.update(sim.createEnvironment({ timeOfDay, axialTiltDegrees: 0 }).sample());
    return sky.horizon.clone();
  };
  const [noon, sunset, night] = [0.5, 0.75, 0].map(horizonAt);
  assert.ok(noon.b > noon.r && sunset.r > sunset.b && night.b < noon.b / 10);
  assertNear(sky.skylight.intensity, Math.PI * 0.5);
});

test('shadows cover the radius around the focus, and no ray hits the sky', () => {
  const sky = new Sky({ shadowRadius: 10 });
  sky.update(frameAt(0.4), new THREE.Vector3(100, 0, 0));
  sky.updateMatrixWorld();
  const { shadow } = sky.light;
  shadow.camera.updateProjectionMatrix(); // as the renderer does
  shadow.updateMatrices(sky.light);
  const covers = (x, z) => shadow.getFrustum().containsPoint(new THREE.Vector3(x, 0, z));
  assert.deepEqual([covers(109, 0), covers(100, -9), covers(100, 30)], [true, true, false]);
  const caster = new THREE.Raycaster(new THREE.Vector3(), new THREE.Vector3(0, 1, 0));
  assert.deepEqual(caster.intersectObject(sky), []);
});

test('an update leaves no garbage, and dispose frees the dome', () => {
  const [sky, frame] = [new Sky(), frameAt(0.3)];
  const bytes = steadyBytesPerCall(() => sky.update(frame), 10000, 8);
  assert.ok(bytes < 8, `${bytes} bytes an update`);
  const undisposed = watchDisposal(resourcesOf(sky));
  sky.dispose();
  assert.equal(undisposed(), 0);
});

test('misuse is refused by name', () => {
  assertRefused(() => new Sky({ shadowRadios: 5 }), 'shadowRadios');
  assertRefused(() => new Sky({ shadowRadius: 0 }), 'shadowRadius');
  assertRefused(() => new Sky({ shadowMapSize: '1024' }), 'shadowMapSize');
  assertRefused(() => new Sky({ minimumSkylight: Number.NaN }), 'minimumSkylight');
  assertRefused(() => new Sky().update(sim.createEnvironment()), 'frame');
  assertRefused(() => new Sky().update(frameAt(0.5), [0, 0, 0]), 'focus');
});
