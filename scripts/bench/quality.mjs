// The limits on the figures of checks.mjs.

/** The most that each figure may be, given Rapier's. The worst single overlap is chaotic, so it gets more room. */
const atMost = (factor, floor) => (ours, rapier) =>
  ours <= Math.max(factor * rapier, rapier + floor);
const near = (share) => (ours, rapier) => Math.abs(ours - rapier) <= share * rapier;
const acceptable = {
  sagMm: atMost(1.2, 1),
  driftMm: atMost(1.2, 2),
  overlapMm: atMost(1.2, 0.5),
  maxOverlapMm: atMost(2, 5),
  speed: atMost(1.2, 0.02),
  maxStretchMm: atMost(1.2, 1),
  meanStretchMm: atMost(1.2, 0.5),
  pastLimitDeg: atMost(1.2, 1),
  overturned: atMost(1, 0),
  fallen: atMost(1, 0),
  escaped: atMost(1, 0),
  under: atMost(1, 0),
  wrong: atMost(1, 0),
  replayErrorMm: atMost(1, 0),
  heightM: near(0.06),
  clearanceM: near(0.03),
  lyingM: near(0.1),
  travelledM: near(0.1),
  awake: near(0.1),
  moving: near(0),
  hits: near(0.001),
};

/** Names of the figures in which `ours` falls short of Rapier's. */
export const shortfalls = (ours, rapier) =>
  Object.keys(ours).filter((key) => acceptable[key]?.(ours[key], rapier[key]) === false);
