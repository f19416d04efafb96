// Turns any scenario on the public API into a comparison of wasm with the native builds: its worlds
// are recorded, and a native replay checks the recorded hashes at each step.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fromRoot } from '../support.mjs';

export const NATIVE_BUILDS = ['gcc', 'clang', 'scalar'];

/** The absolute path of something that make has built. */
export const fromBuild = (...path) =>
  resolve(fromRoot(''), process.env.JOYSIM_BUILD ?? 'build', ...path);

/** The command that starts a build's runner. */
export function runnerOf(build) {
  const runner = fromBuild(build, 'joysim');
  assert.ok(existsSync(runner), `${runner} is missing; \`make test\` builds it`);
  return [runner];
}

/** What the command prints. Throws, with its complaint, if it fails. */
export function outputOf([program, ...args], options = { encoding: 'utf8' }) {
  const { error, status, signal, stdout, stderr } = spawnSync(program, args, {
    maxBuffer: Infinity,
    ...options,
  });
  if (error || status !== 0) {
    const reason = error?.message ?? `${String(stderr).trim()} (exit ${signal ?? status})`;
    throw new Error(`${program}: ${reason}`);
  }
  return stdout;
}

export function inTemporaryFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'joysim-parity-'));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Records the world from now until its owner is disposed of. */
function watch(owner, world, options, recordings) {
  const recording = {};
  recordings.push(recording);
  world.startRecording(options);
  const dispose = owner.dispose.bind(owner);
  owner.dispose = () => {
    if (!recording.bytes) {
      Object.assign(recording, { hash: world.hash(), bytes: world.stopRecording() });
    }
    dispose();
  };
  return owner;
}

/**
 * Calls `scenario` with a stand-in for `sim` that records every world and level made from it, and
 * disposes of those that the scenario leaves. Gives the scenario's result, and a `{ bytes, hash }`
 * for each world in the order of their making.
 */
export function record(sim, scenario, options = { detailed: true }) {
  const recordings = [];
  const owners = [];
  const watched = (owner, world = owner) => {
    owners.push(watch(owner, world, options, recordings));
    return owner;
  };
  const makers = {
    createPhysicsWorld: (...args) => watched(sim.createPhysicsWorld(...args)),
    loadPhysicsWorld: (...args) => watched(sim.loadPhysicsWorld(...args)),
    createParticleWorld: (...args) => watched(sim.createParticleWorld(...args)),
    loadParticleWorld: (...args) => watched(sim.loadParticleWorld(...args)),
    createLevelRuntime(...args) {
      const runtime = sim.createLevelRuntime(...args);
      return watched(runtime, runtime.physics);
    },
  };
  const standIn = new Proxy(sim, {
    get: (_, name) =>
      makers[name] ?? (typeof sim[name] === 'function' ? sim[name].bind(sim) : sim[name]),
  });
  try {
    return { result: scenario(standIn), recordings };
  } finally {
    for (const owner of owners) {
      owner.dispose();
    }
  }
}

/** Replays with a runner, which must agree with every hash. Gives its `{ steps, hash }`. */
export function replayWith(runner, { bytes, hash }) {
  const report = inTemporaryFolder((folder) => {
    const file = join(folder, 'scenario.joyrec');
    writeFileSync(file, bytes);
    return JSON.parse(outputOf([...runner, 'replay', file, '--json']));
  });
  assert.notEqual(report.verified, false, `${runner} is of another simulation version`);
  assert.equal(report.hash, hash, `${runner} ends in another state`);
  return report;
}

/**
 * Fails unless every native build has the same full hash as wasm after every step of the scenario.
 * Gives the scenario's result, its recordings, and the steps that each build ran.
 */
export function assertParity(sim, scenario) {
  const { result, recordings } = record(sim, scenario);
  assert.ok(recordings.length > 0, 'the scenario made no world from the sim that it was given');
  const [steps] = NATIVE_BUILDS.map((build) =>
    recordings.reduce((sum, recording) => sum + replayWith(runnerOf(build), recording).steps, 0),
  );
  return { result, recordings, steps };
}
