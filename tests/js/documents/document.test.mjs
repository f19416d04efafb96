import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails } from '../support.mjs';
import { levelOf, readSample, WITH_SAMPLES } from './support.mjs';

const sim = await loadJoysim();
const open = (ids = 'abc') => sim.createLevelDocument(levelOf(...[...ids].map((id) => ({ id }))));
const order = (document) => document.entityIds.join('');
const nested = (depth) => (depth === 0 ? 1 : { inner: nested(depth - 1) });

test("Joy's recorded history replays", WITH_SAMPLES, () => {
  const { base, history } = JSON.parse(readSample('gameplay-reference.json')).levelDocument;
  const document = sim.createLevelDocument(base);
  const assign = (pick, values) => document.transact((draft) => Object.assign(pick(draft), values));
  const edit = (change) => document.transact(({ entities }) => change(entities));
  const [light, tag] = [{ range: 6 }, { value: 1 }];
  const actions = {
    select: (id) => document.select(id),
    rename: () => assign((draft) => draft.entities[0], { name: 'Edited' }),
    noop: () => actions.rename(),
    same: () => assign((draft) => draft.entities[1], { components: { light, tag } }),
    reorder: () => assign((draft) => draft.entities[1], { components: { tag, light } }),
    invalid(what) {
      const [path, change] = {
        duplicate: ['entities[2].id', (list) => list.push(structuredClone(list[0]))],
        position: [
          'entities[0].transform.position[0]',
          (list) => list[0].transform.position.fill(NaN, 0, 1),
        ],
      }[what];
      assertFails(() => edit(change), 'invalid-document', path);
      return 'refused';
    },
    move: () => assign((draft) => draft.entities[1].transform, { position: [2.5, 3, -0.25] }),
    remove: () => edit((list) => list.shift()),
    undo(all) {
      let count = 0;
      while (all && document.undo()) {
        count++;
      }
      return all ? count : document.undo();
    },
    redo: () => document.redo(),
    fork: () => assign((draft) => draft, { name: 'Forked' }),
    after(count) {
      for (let i = 0; i < count; i++) {
        assign((draft) => draft, { name: `Edit ${i}` });
      }
    },
    clear: () => edit((list) => list.splice(0)),
  };
  assert.equal(history.length, 19);
  for (const step of history) {
    const [verb, argument] = step.operation.split(' ');
    const result = actions[verb](argument) ?? null;
    const { canUndo, canRedo, selectedId } = document;
    assert.deepEqual(
      { operation: step.operation, result, canUndo, canRedo, selectedId, text: document.text() },
      { ...step, result: typeof step.result === 'string' ? 'refused' : step.result },
    );
  }
});

test('set makes, replaces, appends and deletes', () => {
  const document = open();
  assert.equal(document.set('b', ['components', 'note', 'list'], [1, 2]), true);
  assert.equal(document.set('b', ['components', 'note', 'list', 2], 3), true);
  assert.equal(document.set('b', ['components', 'note', 'list', 0], undefined), true);
  assert.equal(document.set('b', ['components', 'note', '__proto__'], null), true);
  assert.equal(
    JSON.stringify(document.entity('b').components),
    '{"note":{"list":[2,3],"__proto__":null}}',
  );
  assert.equal(document.set('b', ['components', 'absent', 'x'], undefined), false);
  assert.equal(document.set('b', ['transform', 'scale', 0], 1 + 1e-9), false);
  assert.equal(document.set('b', ['name'], undefined), false);
  document.select('b');
  document.set('b', ['id'], 'x');
  assert.deepEqual(
    [order(document), document.changedIds, document.selectedId],
    ['axc', ['b', 'x'], null],
  );
  document.set('x', [], { id: 'x', template: 'assets/x.joyobject', overrides: { type: 'prop' } });
  document.set('x', ['template'], undefined);
  assert.equal('overrides' in document.entity('x'), false);
});

test('a bad edit names its path and changes nothing', () => {
  const document = open();
  const [text, bytes] = [document.text(), sim.heapBytes];
  for (const [call, code, path] of [
    [() => document.set('z', ['name'], 'x'), 'invalid-argument', 'entityId'],
    [() => document.set('a\0', ['name'], 'x'), 'invalid-argument', 'entityId'],
    [() => document.set('b', 'name', 'x'), 'invalid-argument', 'path'],
    [() => document.set('b', ['tags', 1], 'x'), 'invalid-argument', 'path[1]'],
    [() => document.set('b', ['tags', -1], 'x'), 'invalid-argument', 'path[1]'],
    [() => document.set('b', ['tags', 'x'], 'x'), 'invalid-argument', 'path[1]'],
    [() => document.set('b', ['name', 'x'], 'x'), 'invalid-argument', 'path[1]'],
    [() => document.set('b', ['extra', 0], 'x'), 'invalid-argument', 'path[1]'],
    [() => document.set('b', ['id'], 'c'), 'invalid-document', 'entities[1].id'],
    [() => document.set('b', ['overrides'], {}), 'invalid-document', 'entities[1].overrides'],
    [
      () => document.set('b', ['transform', 'scale', 0], 1e39),
      'invalid-document',
      'entities[1].transform.scale',
    ],
    [() => document.set('b', ['extra'], { x: NaN }), 'invalid-document', 'value.x'],
    [() => document.set('b', ['extra'], '\ud800'), 'invalid-document'],
    [() => document.set('b', ['extra'], nested(126)), 'limit-exceeded'],
    [() => document.set('b', Array(1e4).fill('x'), 1), 'limit-exceeded'],
    [() => document.add({ id: 'a' }), 'invalid-document', 'entities[3].id'],
    [() => document.add({ id: 'd' }, 'z'), 'invalid-argument', 'beforeId'],
    [() => document.duplicate('a', ' '), 'invalid-argument', 'newId'],
    [() => document.reorder('a', 2), 'invalid-argument', 'beforeId'],
    [() => document.transact(async () => {}), 'invalid-argument', 'edit'],
    [() => document.transact((draft) => delete draft.name), 'invalid-document', 'name'],
  ]) {
    assertFails(call, code, path);
  }
  assert.deepEqual([document.text(), document.revision, document.canUndo], [text, 0, false]);
  assert.ok(sim.heapBytes <= bytes);
  document.set('b', ['extra'], nested(125));
  assert.deepEqual(sim.parseLevel(document.text()).entities[1].extra, nested(125));
});

test('a copy follows its original, under the first free number', () => {
  const document = open('ab');
  const made = Array.from({ length: 9 }, (_, i) => document.duplicate(i % 2 ? 'a-2' : 'a'));
  assert.deepEqual(
    made,
    [2, 3, 4, 5, 6, 7, 8, 9, 10].map((number) => `a-${number}`),
  );
  assert.deepEqual(document.entityIds.slice(0, 2), ['a', 'a-10']);
  assert.deepEqual(document.entity(document.duplicate('b', 'c')), {
    ...document.entity('b'),
    id: 'c',
  });
});

test('what a JavaScript object cannot hold survives a draft, even in an edited entity', () => {
  const record = '{"z":1.0,"2":18446744073709551615,"1":[-0.0,100000000000000000000.0],"a":0}';
  const document = sim.createLevelDocument(`{"version":1,"name":"Yard","editor":${record},
    "entities":[{"id":"a","components":{"note":${record}}},{"id":"b"}]}`);
  const before = document.text();
  assert.match(before, /"z": 1\.0,\s+"2": 18446744073709551615,\s+"1": \[\s+-0\.0,\s+1e\+20/);
  assert.equal(
    document.transact(() => {}),
    false,
  );
  assert.equal(document.set('a', ['components'], document.entity('a').components), false);
  document.transact((draft) => {
    draft.entities = structuredClone(draft.entities);
    draft.entities[0].components.note.a = 5;
    draft.entities[0].components.note[0] = 6;
  });
  assert.equal(document.text(), before.replace('"a": 0', '"a": 5,\n          "0": 6'));
  assert.deepEqual(document.changedIds, ['a']);
});

test('a transaction drops overrides that have no template', () => {
  assert.equal(
    open().transact(({ entities }) => Object.assign(entities[0], { overrides: {} })),
    false,
  );
});

test('a group is one step, and a cancelled one leaves the history alone', () => {
  const document = open();
  const drag = document.beginGroup();
  for (let x = 1; x <= 200; x++) {
    document.set('a', ['transform', 'position', 0], x);
  }
  for (const method of ['undo', 'redo', 'beginGroup']) {
    assertFails(() => document[method](), 'busy');
  }
  drag.commit();
  assert.deepEqual([document.undo(), document.dirty, document.canUndo], [true, false, false]);
  const second = document.beginGroup();
  document.remove('b');
  drag.cancel();
  assert.equal(order(document), 'ac');
  second.cancel();
  assert.deepEqual([order(document), document.redo()], ['abc', true]);
  assert.equal(document.entity('a').transform.position[0], 200);
});

test('an entity is frozen, and the same object until it changes', () => {
  const document = open();
  const [a, b, ids] = [document.entity('a'), document.entity('b'), document.entityIds];
  assert.throws(() => a.transform.position.push(0), TypeError);
  document.set('b', ['name'], 'Bee');
  assert.equal(document.entityIds, ids);
  document.transact(({ entities }) => entities.reverse());
  assert.equal(document.entity('a'), a);
  assert.deepEqual([b.name, document.entity('b').name, document.entity('\0')], ['b', 'Bee', null]);
});

test('every listener hears every change in order, though one throws and one edits', () => {
  const document = open();
  const heard = [];
  const stop = document.subscribe(() => {
    throw new RangeError('listener');
  });
  document.subscribe(([id]) => id === 'a' && document.remove('b'));
  document.subscribe((ids) => heard.push(ids));
  assert.throws(() => document.remove('a'), RangeError);
  stop();
  document.undo();
  assert.deepEqual([heard, order(document)], [[['a'], ['b'], ['b']], 'bc']);
});

test('a callback that throws, re-enters or disposes leaves all consistent', async () => {
  const fresh = await loadJoysim();
  const document = fresh.createLevelDocument(levelOf({ id: 'a' }));
  const text = document.text();
  const fail = ({ entities }) => entities.pop().missing.field;
  assert.throws(() => document.transact(fail), TypeError);
  for (const method of [
    'transact',
    'set',
    'add',
    'remove',
    'duplicate',
    'reorder',
    'undo',
    'redo',
    'beginGroup',
  ]) {
    assertFails(() => document.transact(() => document[method]('a')), 'busy');
  }
  document.transact((draft) => {
    draft.name = 'Other';
    assert.equal(document.text(), text);
  });
  assert.deepEqual([document.revision, document.snapshot().name], [1, 'Other']);
  const group = document.beginGroup();
  document.remove('a');
  assertFails(() => document.transact(() => document.dispose()), 'disposed');
  group.cancel();
  assertFails(() => document.entity('a'), 'disposed');

  const other = fresh.createLevelDocument(text);
  assertFails(() => other.set('a', ['x'], { toJSON: () => other.dispose() ?? 1 }), 'disposed');
  const third = fresh.createLevelDocument(text);
  third.subscribe(() => third.dispose());
  assert.equal(third.duplicate('a'), 'a-2');
  assert.equal(fresh.heapBytes, 0);
});

test('ids that history has forgotten give their memory back', async () => {
  const fresh = await loadJoysim();
  const document = fresh.createLevelDocument(levelOf());
  const bytes = Array.from({ length: 2000 }, (_, i) => {
    document.add({ id: `passing-${1000 + i}` });
    document.remove(`passing-${1000 + i}`);
    return fresh.heapBytes;
  });
  assert.ok(Math.max(...bytes) <= Math.max(...bytes.slice(0, 500)));
});

test('random edits agree with a model that copies the whole level', () => {
  let seed = 1;
  const below = (count) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % count;
  };
  const document = open('abcd');
  const textOf = (entities) => JSON.stringify(entities);
  let entities = document.snapshot().entities;
  let [saved, past, future, group, beforeGroup] = [textOf(entities), [], []];
  const record = (old) => {
    if (!group && textOf(old) !== textOf(entities)) {
      [past, future] = [[...past, old].slice(-80), []];
    }
  };
  const change = (next) => {
    const old = entities;
    entities = next;
    record(old);
  };
  const fresh = () => {
    const id = `e${below(300)}`;
    return entities.some((entity) => entity.id === id) ? fresh() : id;
  };
  const travel = (from, to, method) => {
    assert.equal(document[method](), from.length > 0);
    if (from.length > 0) {
      to.push(entities);
      entities = from.pop();
    }
  };
  const actions = [
    (at, entity, id) =>
      document.set(entity.id, ['id'], id) && change(entities.with(at, { ...entity, id })),
    (at, entity) => {
      const name = `${below(2)}`;
      document.set(entity.id, ['name'], name);
      change(entities.with(at, { ...entity, name }));
    },
    (at, entity, id) => {
      document.add({ ...entity, id }, entity.id);
      change(entities.toSpliced(at, 0, { ...entity, id }));
    },
    (at, entity, id) =>
      document.duplicate(entity.id, id) && change(entities.toSpliced(at + 1, 0, { ...entity, id })),
    (at, entity) =>
      entities.length > 1 && document.remove(entity.id) && change(entities.toSpliced(at, 1)),
    (at, entity) => {
      const to = below(entities.length);
      const beforeId = entities.toSpliced(at, 1)[to]?.id ?? null;
      assert.equal(document.reorder(entity.id, beforeId), to !== at);
      change(entities.toSpliced(at, 1).toSpliced(to, 0, entity));
    },
    (at, entity, id) => {
      const next = [
        ...entities.slice(at + 1).reverse(),
        { ...entity, id },
        ...entities.slice(1, at),
      ];
      document.transact((draft) => Object.assign(draft, { entities: next }));
      change(next);
    },
    (at) => {
      for (let i = 0; !group && i < 1 + at * at; i++) {
        travel(past, future, 'undo');
      }
    },
    (at) => {
      for (let i = 0; !group && i < 1 + at * at; i++) {
        travel(future, past, 'redo');
      }
    },
    (at) => {
      const ending = group;
      group = ending ? undefined : document.beginGroup();
      if (!ending) {
        beforeGroup = entities;
      } else if (at % 2) {
        ending.cancel();
        entities = beforeGroup;
      } else {
        ending.commit();
        record(beforeGroup);
      }
    },
    () => {
      document.markSaved();
      saved = textOf(entities);
    },
  ];
  for (let i = 0; i < 4000; i++) {
    const at = below(entities.length);
    actions[below(actions.length)](at, entities[at], fresh());
    assert.equal(textOf(document.snapshot().entities), textOf(entities));
    assert.equal(textOf(document.entityIds.map((id) => document.entity(id))), textOf(entities));
    assert.deepEqual(
      [document.dirty, document.canUndo, document.canRedo],
      [saved !== textOf(entities), !group && past.length > 0, !group && future.length > 0],
    );
  }
});

test('entities that a draft renames keep their exact text, and lend it to no newcomer', () => {
  const record = '"components":{"c":{"2":1.0,"1":9007199254740993}}';
  const entities = [...'abc'].map((id) => `{"id":"${id}","name":"",${record}}`);
  const document = sim.createLevelDocument(`{"version":1,"name":"L","entities":[${entities}]}`);
  const before = document.text();
  document.transact((draft) => {
    for (const entity of draft.entities.slice(1)) {
      entity.id += '-new';
    }
  });
  assert.equal(document.text().replaceAll('-new', ''), before);
  document.transact((draft) => {
    draft.entities.unshift({ id: 'first', components: { c: { 2: 1 } } });
  });
  assert.equal(document.text().match(/"2": 1\.0/g).length, 3);
});

test('text that no file can hold is refused by its path', () => {
  const document = open();
  for (const text of ['a\0', '\ud800']) {
    assertFails(() => document.set('a', ['tags'], ['', text]), 'invalid-document', 'value[1]');
    assertFails(
      () => document.transact((draft) => draft.entities[1].tags.push(text)),
      'invalid-document',
      'entities[1].tags[0]',
    );
  }
});
