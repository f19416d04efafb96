import type { Snapshot } from './kit/scene.js';

/** Twenty seconds, unless the memory runs out first. */
const MAX_MOMENTS = 200;
const MAX_BYTES = 160e6;
export const TICKS_PER_MOMENT = 6;

interface Moment {
  tick: number;
  snapshot: Snapshot;
}

/** The recent past, oldest first. */
export class Timeline {
  readonly moments: Moment[] = [];

  /** What came at or after this tick is a future that will not happen. */
  forgetFrom(tick: number): void {
    while ((this.moments.at(-1)?.tick ?? -1) >= tick) {
      this.moments.pop()?.snapshot.dispose();
    }
  }

  add(tick: number, snapshot: Snapshot): void {
    const { moments } = this;
    moments.push({ tick, snapshot });
    const room = Math.max(2, Math.min(MAX_MOMENTS, MAX_BYTES / snapshot.byteLength));
    while (moments.length > room) {
      moments.shift()?.snapshot.dispose();
    }
  }

  /** The last moment that is no later than the tick, or else the oldest. */
  upTo(tick: number): Moment {
    return this.moments.findLast((moment) => moment.tick <= tick) ?? this.moments[0];
  }

  /** The first moment that is no earlier than the tick, or else the newest. */
  from(tick: number): Moment {
    return this.moments.find((moment) => moment.tick >= tick) ?? this.upTo(tick);
  }
}
