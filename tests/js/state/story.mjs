// What a world does from step to step, in a form that two processes can compare.
import { createHash } from 'node:crypto';

/** Steps up to that tick, and gives each step's hash and events. Keys stand for handles. */
export function storyUntil(world, end) {
  const steps = [];
  while (world.tickCount < end) {
    world.tick();
    const events = world.events.map(({ a, b, joint, ...rest }) => rest);
    steps.push(JSON.stringify([world.hash(), events]));
  }
  return steps;
}

export const digestOf = (story) => createHash('sha256').update(story.join()).digest('hex');
