import type { ScenarioResult } from 'joysim/check';
import { hashes } from '../../fixtures/golden.json';
import { element, find } from '../shared/dom.js';

export type Steps = keyof typeof hashes;
type Name = keyof (typeof hashes)[Steps];

const CAPTIONS: Record<Name, string> = {
  heap: '200 boxes, spheres and capsules that never settle',
  stacks: 'Towers on moving platforms, under fire',
  vehicles: 'Eight cars on ramps and loose planks',
  terrain: 'Hulls, compounds and characters on rough ground',
  machines: 'Every joint, with motors, springs and breaking',
  rollback: 'Wrong inputs undone by restores and loads',
  ruin: 'Structures that break into debris',
  fields: 'Concave bodies as distance fields',
  entities: 'A level with spawns, removals and rollback',
  cloth: 'Linked particles that tear',
  syrup: 'A viscous fluid of particles',
  maths: 'Every maths function, on extreme arguments too',
};

function createRow(name: Name, nativeHash: string) {
  const hash = element('td', { className: 'hash actual' });
  const outcome = element('td', { className: 'outcome' });
  const row = element(
    'tr',
    { id: name },
    element('th', { scope: 'row' }, name, element('small', {}, CAPTIONS[name])),
    element('td', { className: 'hash native' }, nativeHash),
    hash,
    outcome,
  );
  const show = (state: 'waiting' | 'running' | 'same' | 'different', actual = '') => {
    row.className = state;
    outcome.textContent = state;
    hash.textContent = actual;
  };
  show('waiting');
  return { row, show };
}

/** A row for each scenario, in the order in which they run. It replaces the rows of the last run. */
export class ScenarioTable {
  readonly #rows: ReturnType<typeof createRow>[];
  finishedCount = 0;

  constructor(steps: Steps) {
    const entries = Object.entries(hashes[steps]) as [Name, string][];
    this.#rows = entries.map(([name, hash]) => createRow(name, hash));
    find('#scenarios').replaceChildren(...this.#rows.map(({ row }) => row));
    this.#rows[0].show('running');
  }

  get count(): number {
    return this.#rows.length;
  }

  finish({ actual, expected }: ScenarioResult): void {
    this.#rows[this.finishedCount++].show(actual === expected ? 'same' : 'different', actual);
    this.#rows[this.finishedCount]?.show('running');
  }
}
