import type { EnvironmentFrame, LevelRuntime } from 'joysim';
import { type FrameLoop, startFrameLoop } from 'joysim/frame';
import { LevelScene } from 'joysim/three';
import { messageOf } from '../shared/dom.js';
import { showError } from './notices.js';
import { PILOT_KEYS, Pilot } from './pilot.js';
import type { Viewport } from './viewport.js';
import type { Workspace } from './workspace.js';

/** Runs a copy of the level in the viewport. The document is only read. */
export class Player {
  runtime: LevelRuntime | undefined;
  readonly #viewport: Viewport;
  readonly #workspace: Workspace;
  #cleanUp: (() => void) | undefined;

  constructor(viewport: Viewport, workspace: Workspace) {
    this.#viewport = viewport;
    this.#workspace = workspace;
    workspace.on('status', () => !workspace.playing && this.#cleanUp?.());
  }

  /** A level that cannot start throws, with the entity and the field at fault. */
  toggle(): void {
    if (!this.#workspace.playing) {
      this.#start();
    }
    this.#workspace.playing = !this.#workspace.playing;
  }

  #start(): void {
    const { sim, document, library } = this.#workspace;
    const { stage, element } = this.#viewport;
    const level = sim.resolveLevelObjects(document.snapshot(), library.read);
    const runtime = sim.createLevelRuntime(level, { unknownEntityTypes: 'plain' });
    const scene = new LevelScene(sim, { drawBodies: true });
    const pilot = new Pilot(runtime, level, stage);
    const [from, at] = [stage.camera.position.toArray(), stage.controls.target.toArray()];
    stage.scene.add(scene);
    element.append(pilot.element);
    const loop = this.#run(runtime, scene, pilot);
    this.runtime = runtime;
    this.#cleanUp = () => {
      this.#cleanUp = this.runtime = undefined;
      loop.stop();
      pilot.element.remove();
      scene.removeFromParent().dispose();
      runtime.dispose();
      stage.look(from, at);
    };
  }

  #run(runtime: LevelRuntime, scene: LevelScene, pilot: Pilot): FrameLoop {
    let outdoors: EnvironmentFrame | undefined;
    return startFrameLoop({
      captureKeys: PILOT_KEYS,
      input: ({ keys }) => pilot.steer(keys),
      simulation: ({ elapsedSeconds }) => runtime.step(elapsedSeconds),
      presentation: ({ elapsedSeconds }) => {
        scene.follow(runtime);
        pilot.chase(scene, elapsedSeconds);
        outdoors = runtime.environment.sample(outdoors);
        this.#viewport.draw(outdoors);
      },
      onError: (error) => {
        this.#workspace.playing = false;
        showError(messageOf(error));
      },
    });
  }
}
