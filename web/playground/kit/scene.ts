// What a demo is given, and what it gives back.
import type { Joysim, Stateful } from 'joysim';
import type { Pad } from './pad.js';
import type { Panel } from './panel.js';

export interface Kit {
  sim: Joysim;
  viewport: HTMLElement;
  pad: Pad;
  panel: Panel;
  /** Runs `action` just before the next tick. Every change from outside a tick goes through this. */
  act(action: () => void): void;
  /** Asks for a new picture, which a paused scene would not get otherwise. */
  redraw(): void;
}

export interface Snapshot {
  byteLength: number;
  restore(): void;
  dispose(): void;
}

export interface Scene {
  /** A sixtieth of a second. Nothing else is asked of the scene, but to draw, until it has ended. */
  tick(): void | Promise<void>;
  /** `blend` is from 0, for the previous tick, to 1. */
  draw(blend: number): void;
  hash(): string;
  snapshot(): Snapshot;
}

export type CreateScene = (kit: Kit) => Scene | Promise<Scene>;

/** The hash and the snapshots of a scene whose whole state is in these. */
export function stateOf(...parts: Stateful[]): Pick<Scene, 'hash' | 'snapshot'> {
  return {
    hash: () => parts[0].hash(),
    snapshot: () =>
      joinSnapshots(
        parts.map((part) => {
          const checkpoint = part.checkpoint();
          return {
            byteLength: checkpoint.byteLength,
            restore: () => part.restore(checkpoint),
            dispose: () => checkpoint.dispose(),
          };
        }),
      ),
  };
}

/** `after` puts back whatever else the scene remembers. */
export function joinSnapshots(snapshots: Snapshot[], after?: () => void): Snapshot {
  return {
    byteLength: snapshots.reduce((sum, { byteLength }) => sum + byteLength, 0),
    restore() {
      for (const snapshot of snapshots) {
        snapshot.restore();
      }
      after?.();
    },
    dispose() {
      for (const snapshot of snapshots) {
        snapshot.dispose();
      }
    },
  };
}
