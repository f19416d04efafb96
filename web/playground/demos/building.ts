// A chunk structure, attached to a world. A shot is a ray and a commit of damage.
import { StructureMesh } from 'joysim/three';
import { type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';
import { blast } from '../kit/weapons.js';

const STOREYS = 4;
const STOREY_HEIGHT = 3;

export default function building(kit: Kit): Scene {
  const { sim, panel } = kit;
  const world = sim.createPhysicsWorld({ sleep: true });
  const view = new View(kit, [17, 12, 23], [0, 5.3, 0]);
  world.createBody({ shape: 'plane', friction: 1 });
  view.addFloor();

  const chunks = sim
    .createBuildingChunks({ size: [11, STOREYS * STOREY_HEIGHT, 8], floors: STOREYS })
    .filter(({ id }) => {
      const [, part, column, row] = id.split(':');
      const isWindow = Number(column) % 3 !== 0 && Number(row) % STOREY_HEIGHT === 1;
      return part.startsWith('floor') || !isWindow;
    });
  const structure = sim.createChunkStructure(chunks, {
    groundHeight: 0,
    maximumCantileverDistance: 6,
  });
  world.attachStructure(structure, {
    maxDebris: 900,
    debrisLifetime: 30,
    blastImpulse: 1500,
    friction: 0.8,
  });
  const mesh = new StructureMesh(sim, structure, world);
  view.scene.add(mesh);

  const radius = panel.slider('Blast', ' m', { min: 0.5, max: 4, step: 0.5, value: 2 });
  panel.button('Rebuild', () => structure.reset());
  panel.readout('Standing', () => `${structure.activeChunkCount} of ${structure.chunkCount}`);
  view.onTap((from, to) => {
    const hit = world.raycast(from, to);
    if (hit) {
      structure.queueDamage({ center: hit.point, radius: radius(), damage: 100 });
      structure.commit();
      blast(world, hit.point, 2 * radius(), 10);
    }
  });

  return {
    ...stateOf(world),
    tick: () => world.tick(),
    draw(blend) {
      world.present(blend);
      mesh.update();
      view.render();
    },
  };
}
