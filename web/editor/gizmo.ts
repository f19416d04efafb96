import type { EditGroup } from 'joysim';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { attempt } from './notices.js';
import type { Viewport } from './viewport.js';
import type { Workspace } from './workspace.js';

export type Tool = 'translate' | 'rotate' | 'scale';

const PARTS = { translate: 'position', rotate: 'rotation', scale: 'scale' } as const;
/** A pointer that travels further than this is orbiting, not picking. */
const CLICK_PIXELS = 5;

/** Picks entities with a click, and drags the selected one. A whole drag is one undo step. */
export class Gizmo {
  readonly controls: TransformControls;
  /** Called when the tool or the snapping changes, and when a drag ends. */
  onChange = () => {};
  readonly #viewport: Viewport;
  readonly #workspace: Workspace;
  #drag: EditGroup | undefined;

  constructor(viewport: Viewport, workspace: Workspace) {
    this.#viewport = viewport;
    this.#workspace = workspace;
    const { camera, canvas, scene } = viewport.stage;
    const controls = new TransformControls(camera, canvas);
    this.controls = controls;
    scene.add(controls.getHelper());

    controls.addEventListener('change', () => viewport.invalidate());
    controls.addEventListener('mouseDown', () => this.#begin());
    controls.addEventListener('objectChange', () => attempt(() => this.#write()));
    controls.addEventListener('mouseUp', () => this.#end('commit'));
    canvas.addEventListener('pointercancel', () => this.cancel());
    workspace.onAny(() => this.#attach());
    this.#pickOnClick(canvas);
  }

  get dragging(): boolean {
    return this.#drag !== undefined;
  }

  get tool(): Tool {
    return this.controls.mode;
  }

  set tool(tool: Tool) {
    this.controls.mode = tool;
    this.onChange();
  }

  get snapping(): boolean {
    return Boolean(this.controls.translationSnap);
  }

  set snapping(on: boolean) {
    this.controls.setTranslationSnap(on ? 0.25 : null);
    this.controls.setRotationSnap(on ? Math.PI / 12 : null);
    this.controls.setScaleSnap(on ? 0.25 : null);
    this.onChange();
  }

  /** Takes back the drag that is under way. */
  cancel(): void {
    this.controls.dragging = false;
    this.#end('cancel');
  }

  #attach(): void {
    const { selectedId, playing } = this.#workspace;
    const object = playing ? null : this.#viewport.level.objectOf(selectedId ?? '');
    if (!object) {
      this.controls.detach();
    } else if (object !== this.controls.object) {
      this.controls.attach(object);
    }
  }

  #begin(): void {
    // What is being typed in the inspector is an edit of its own.
    (document.activeElement as HTMLElement | null)?.blur();
    this.#drag = this.#workspace.document.beginGroup();
    this.#viewport.stage.controls.enabled = false;
  }

  #write(): void {
    const { object } = this.controls;
    const { document, selectedId } = this.#workspace;
    const entity = document.entity(selectedId ?? '');
    if (object && entity && this.#drag) {
      const part = PARTS[this.tool];
      const { x, y, z } = object[part];
      const digits = part === 'rotation' ? 5 : 3;
      const old = entity.transform[part];
      const values = [x, y, z].map((value, axis) =>
        value === old[axis] ? value : Number(value.toFixed(digits)) + 0,
      );
      document.set(entity.id, ['transform', part], values);
    }
  }

  #end(how: keyof EditGroup): void {
    const drag = this.#drag;
    this.#drag = undefined;
    drag?.[how]();
    this.#viewport.stage.controls.enabled = true;
    this.onChange();
  }

  #pickOnClick(canvas: HTMLElement): void {
    let down: PointerEvent | undefined;
    canvas.addEventListener('pointerdown', (event) => {
      down = event.isPrimary && event.button === 0 && !this.dragging ? event : undefined;
    });
    canvas.addEventListener('pointerup', (event) => {
      const travel = down && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (travel !== undefined && travel < CLICK_PIXELS && !this.#workspace.playing) {
        this.#workspace.select(this.#viewport.pick(event));
      }
    });
  }
}
