import { createParticleCanvas } from 'joysim/canvas';
import type { Demo } from '../../../examples/particles/parts.js';
import { element } from '../../shared/dom.js';
import { type CreateScene, stateOf } from './scene.js';
import { onTap } from './tap.js';

/** Puts one of the headless scenarios of examples/particles on a 2D canvas. */
export function onCanvas(scenario: Demo): CreateScene {
  return ({ sim, viewport, pad, panel, act }) => {
    const { world, stepsPerFrame, colors, control } = scenario.create(sim);
    const canvas = element('canvas', { className: 'stage-canvas particles' });
    viewport.prepend(canvas);
    const view = createParticleCanvas(canvas, world, { colors });
    panel.readout('Particles', () => world.particleCount.toLocaleString('en'));
    if (scenario.name === 'platformer') {
      pad.show('Jump');
    }

    let click: [number, number] | null = null;
    onTap(canvas, ({ clientX, clientY }) =>
      act(() => {
        click = view.toWorld(clientX, clientY);
      }),
    );

    return {
      ...stateOf(world),
      tick() {
        const jump = pad.takeButton() || pad.y > 0.7;
        control?.({ left: pad.x < -0.3, right: pad.x > 0.3, jump, click });
        click = null;
        view.applyDrag();
        world.tick(stepsPerFrame);
      },
      draw: () => view.draw(),
    };
  };
}
