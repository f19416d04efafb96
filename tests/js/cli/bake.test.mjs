import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { loadJoysim } from 'joysim';
import { fromRoot } from '../support.mjs';
import { BOX, boxModel, Model } from './models.mjs';

const CLI = fromRoot('dist/cli.js');
const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = 'EXT_meshopt_compression';
const sim = await loadJoysim();
const folder = fs.mkdtempSync(join(tmpdir(), 'joysim-bake-'));
after(() => fs.rmSync(folder, { recursive: true }));

const at = (name) => join(folder, name);
const read = (name) => fs.readFileSync(at(name));

function write(name, content) {
  fs.mkdirSync(dirname(at(name)), { recursive: true });
  fs.writeFileSync(at(name), content);
  return name;
}

const start = (program, ...args) => spawnSync(program, args, { cwd: folder, encoding: 'utf8' });
const bake = (...args) => start(process.execPath, CLI, 'bake', ...args);
const glbWith = (edit) => write('model.glb', boxModel(edit).glb());

/** The box's triangles, point by point, each moved by `place`. */
function boxTriangles(place = (point) => point, order = [0, 1, 2]) {
  return BOX.indices.flatMap((_, i) => {
    const vertex = BOX.indices[i - (i % 3) + order[i % 3]];
    return place(BOX.positions.slice(3 * vertex, 3 * vertex + 3));
  });
}

const bakedByApi = (positions, resolution) =>
  Buffer.from(sim.bakeSdfShape({ positions }, { resolution }).save());

function baked(name) {
  const { status, stdout, stderr } = bake(name, '--resolution', '8', '--out', 'out.joysdf');
  assert.deepEqual([status, stderr], [0, '']);
  return { bytes: read('out.joysdf'), triangles: Number(/: (\d+) triangles/.exec(stdout)[1]) };
}

function assertBakes(name, positions = boxTriangles()) {
  const { bytes, triangles } = baked(name);
  assert.equal(triangles, positions.length / 9);
  assert.ok(bytes.equals(bakedByApi(positions, 8)), `${name} gives another shape`);
}

/** One line, and no file made or removed. */
function assertFails(args, message) {
  const before = fs.readdirSync(folder);
  const { status, stdout, stderr } = bake(...args);
  assert.deepEqual([status, stdout], [1, ''], stderr);
  assert.match(stderr, /^[^\n]+\.\w+: [^\n]+\n$/);
  assert.match(stderr, message);
  assert.deepEqual(fs.readdirSync(folder), before);
}

test('a model is baked beside itself as the API bakes it, with one line of facts', () => {
  const { status, stdout, stderr } = bake(write('my props/box.v2.GLB', boxModel().glb()));
  assert.deepEqual([status, stderr], [0, '']);
  const bytes = read('my props/box.v2.joysdf');
  assert.ok(bytes.equals(bakedByApi(boxTriangles(), 48)));
  const { volume, seedCount } = sim.loadSdfShape(bytes);
  const facts = `size 1 x 2 x 3, volume ${Number(volume.toPrecision(3))}, ${seedCount} seeds`;
  assert.equal(
    stdout,
    `my props/box.v2.joysdf: 12 triangles, resolution 48, ${facts}, ${bytes.length} bytes\n`,
  );
  assert.deepEqual(fs.readdirSync(at('my props')), ['box.v2.GLB', 'box.v2.joysdf']);
  const [model, shape] = ['GLB', 'joysdf'].map((end) => fs.statSync(at(`my props/box.v2.${end}`)));
  assert.equal(shape.mode, model.mode);
});

test('progress shows on a terminal, and is wiped at the end', () => {
  const terminal = write('terminal.cjs', 'process.stderr.isTTY = true;');
  const args = ['--require', at(terminal), CLI, 'bake', glbWith(), '--resolution', '8'];
  const { status, stderr } = start(process.execPath, ...args);
  assert.equal(status, 0);
  assert.deepEqual(stderr.split('\r\x1b[K').slice(-2), ['baking 100%', '']);
});

test('each instance of each mesh is where its nodes put it, mirrored, sheared or not', () => {
  const name = glbWith((json) => {
    json.meshes.push(json.meshes[0]);
    json.scenes = [{ nodes: [5] }, { nodes: [0, 1, 2] }];
    json.scene = 1;
    json.nodes = [
      { mesh: 0, matrix: [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 4, 0, 0, 1] },
      // A third of a turn, which takes x to y, y to z and z to x.
      { translation: [0, 1, 0], rotation: [0.5, 0.5, 0.5, 0.5], scale: [2, 1, 1], children: [3] },
      { scale: [-1, 1, 1], children: [4] },
      { mesh: 1, translation: [1, 0, 0] },
      { mesh: 0, translation: [1, 0, 0] },
      { mesh: 0, translation: [99, 0, 0] },
    ];
  });
  assertBakes(name, [
    ...boxTriangles(([x, y, z]) => [x + y / 2 + 4, y, z]),
    ...boxTriangles(([x, y, z]) => [z, 2 * (x + 1) + 1, y]),
    ...boxTriangles(([x, y, z]) => [-1 - x, y, z], [0, 2, 1]),
  ]);
});

test('EXT_mesh_gpu_instancing gives each of its copies', () => {
  const name = glbWith((json, model) => {
    const attributes = {
      TRANSLATION: model.accessor(Float32Array.of(0, 0, 0, 4, 0, 0), 'VEC3'),
      ROTATION: model.accessor(Int8Array.of(0, 0, 0, 127, 127, 0, 0, 0), 'VEC4', {
        normalized: true,
      }),
    };
    json.extensionsRequired = ['EXT_mesh_gpu_instancing'];
    json.nodes = [
      { mesh: 0, scale: [2, 2, 2], extensions: { EXT_mesh_gpu_instancing: { attributes } } },
    ];
  });
  assertBakes(name, [
    ...boxTriangles((point) => point.map((x) => 2 * x)),
    ...boxTriangles(([x, y, z]) => [2 * x + 8, 0 - 2 * y, 0 - 2 * z]),
  ]);
});

test('strips and fans are baked, indexed or not, and points and lines are not', () => {
  const [o, x, y, z] = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const model = new Model();
  const far = { positions: boxTriangles((point) => point.map((value) => 9 * value)) };
  model.json.meshes[0].primitives = [
    model.primitive({ positions: [o, y, x, z].flat() }, 5),
    model.primitive({ positions: [o, x, y, z].flat(), indices: [0, 1, 3, 3, 2] }, 6),
    ...[0, 1, 2, 3].map((mode) => model.primitive(far, mode)),
    { attributes: {} },
  ];
  const faces = [
    [o, y, x],
    [y, z, x],
    [x, z, o],
    [z, y, o],
  ];
  assertBakes(write('tetrahedron.glb', model.glb()), faces.flat(2));
});

test('positions may be quantised, interleaved or sparse', () => {
  const withPositions = (make, scale) =>
    glbWith((json, model) => {
      json.extensionsRequired = ['KHR_mesh_quantization'];
      json.nodes[0].scale = scale;
      json.accessors[0] = { type: 'VEC3', count: 8, ...make(model) };
    });
  const shorts = (convert) => (model) => {
    const padded = BOX.positions.flatMap((x, i) => (i % 3 === 2 ? [convert(x), 7] : convert(x)));
    const bufferView = model.view(Int16Array.from(padded), { byteStride: 8 });
    return { bufferView, componentType: 5122, normalized: convert(1) === 32767 };
  };
  assertBakes(
    withPositions(
      shorts((x) => 4 * x),
      [0.25, 0.25, 0.25],
    ),
  );
  assertBakes(
    withPositions(
      shorts((x) => (x > 0 ? 32767 : 0)),
      [1, 2, 3],
    ),
  );
  const sparse = (model) => ({
    bufferView: model.view(Float32Array.of(9, 9, 9, ...BOX.positions.slice(0, 21), 9, 9, 9)),
    byteOffset: 12,
    componentType: 5126,
    sparse: {
      count: 1,
      indices: { bufferView: model.view(Uint8Array.of(7)), componentType: 5121 },
      values: { bufferView: model.view(Float32Array.of(1, 2, 3)) },
    },
  });
  assertBakes(withPositions(sparse));
});

test('what gives no shape is ignored, even if it is required or missing', () => {
  const model = boxModel((json, { bin }) => {
    json.extensionsRequired = ['KHR_materials_unlit', 'KHR_texture_basisu', 'KHR_lights_punctual'];
    json.extensionsUsed = [...json.extensionsRequired, DRACO, 'VENDOR_unknown'];
    json.images = [{ uri: 'gone.ktx2' }, { uri: '100%.png' }];
    json.textures = [{ extensions: { KHR_texture_basisu: { source: 0 } } }];
    json.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
    Object.assign(json.meshes[0].primitives[0], { material: 0, extensions: { [DRACO]: {} } });
    json.buffers = [{ byteLength: bin.length }, { uri: 'animations.bin', byteLength: 4 }];
    json.nodes = [
      { mesh: 0, skin: 0, scale: [0.01, 0.01, 0.01] },
      { mesh: 0, matrix: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 1] },
    ];
    json.skins = [{ joints: [1] }];
    json.scenes[0].nodes.push(1);
    json.scene = undefined;
  });
  assertBakes(write('textured.glb', model.glb()));
});

test('a buffer is found however its name is written, after a byte order mark too', () => {
  const model = boxModel();
  assertBakes(write('embedded.gltf', `\ufeff${model.gltf()}`));
  for (const [file, uri] of [
    ['my tür #1.bin', 'my%20t%C3%BCr%20%231.bin'],
    ['100% a+b.bin', '100% a+b.bin'],
    ['as%20is.bin', 'as%20is.bin'],
    ['data/box.bin', '.\\data\\box.bin'],
  ]) {
    write(`50% off/${file}`, model.bin);
    assertBakes(write('50% off/box.gltf', model.gltf(uri)));
  }
});

const FAULTS = [
  [/compressed with Draco/, (json) => Object.assign(json, { extensionsRequired: [DRACO] })],
  [
    /compressed with Draco/,
    ({ meshes, accessors }) => {
      meshes[0].primitives[0].extensions = { [DRACO]: {} };
      accessors[0].bufferView = undefined;
    },
  ],
  [/compressed with meshopt/, (json) => Object.assign(json, { extensionsRequired: [MESHOPT] })],
  [/with meshopt/, (json) => Object.assign(json.bufferViews[0], { extensions: { [MESHOPT]: {} } })],
  [/requires .*"X_voxels"/, (json) => Object.assign(json, { extensionsRequired: ['X_voxels'] })],
  [/asset.version must be "2.0"/, ({ asset }) => Object.assign(asset, { version: '1.0' })],
  [/nodes\[0\] again.* cycle/, ({ nodes }) => Object.assign(nodes[0], { children: [0] })],
  [
    /nodes\[2\].children\[0\] leads to nodes\[1\] again/,
    ({ nodes }) => nodes.splice(0, 1, { children: [1] }, { children: [2] }, { children: [1] }),
  ],
  [/nodes\[0\].mesh must be below 1/, ({ nodes }) => Object.assign(nodes[0], { mesh: 1 })],
  [/nodes\[0\].scale must be 3 numbers/, ({ nodes }) => Object.assign(nodes[0], { scale: 2 })],
  [/not finite/, ({ nodes }) => Object.assign(nodes[0], { scale: [1e39, 1, 1] })],
  [/flat/, ({ nodes }) => Object.assign(nodes[0], { scale: [1, 0, 1] })],
  [/no triangles/, ({ meshes }) => Object.assign(meshes[0].primitives[0], { mode: 1 })],
  [/no triangles/, ({ scenes }) => scenes.pop()],
  [/indices must be below 7/, ({ accessors }) => Object.assign(accessors[0], { count: 7 })],
  [/it has 96 of 108 bytes/, ({ accessors }) => Object.assign(accessors[0], { count: 9 })],
  [
    /has 1048584 triangles.* at most 1048576/,
    (json) => {
      json.meshes[0].primitives = Array(2).fill(json.meshes[0].primitives[0]);
      json.nodes = Array(43691).fill({ mesh: 0 });
      json.scenes[0].nodes = [...json.nodes.keys()];
    },
  ],
];

test('a model that cannot be baked gets its reason', () => {
  for (const [message, edit] of FAULTS) {
    assertFails([glbWith(edit), '--out', 'never.joysdf'], message);
  }
});

test('so does a file or a buffer that is missing, remote or cut short', () => {
  const model = boxModel();
  const withBuffer = (uri) => [write('buffer.gltf', model.gltf(uri))];
  assertFails(['gone.glb'], /^gone.glb: cannot be read: no such file/);
  assertFails(withBuffer('gone.bin'), /^buffer.gltf: buffers\[0\] "gone.bin" .* no such file/);
  assertFails(withBuffer('.'), /not a regular file/);
  assertFails(withBuffer(''), /buffers\[0\] is missing/);
  assertFails(withBuffer(`file://${at(write('whole.bin', model.bin))}`), /URL, which is never/);
  assertFails(withBuffer(write('short.bin', model.bin.subarray(0, -1))), /cut short/);
  for (const end of [6, 40, -1]) {
    assertFails([write('short.glb', model.glb().subarray(0, end))], /the file is cut short/);
  }
  assertFails([write('short.gltf', model.gltf().slice(0, -9))], /cut short/);
  assertFails([write('other.obj', 'v 0 0 0\nv 1 0 0\n')], /is not a glTF 2 file/);
});

test('neither the model nor its buffer is overwritten, by any name', () => {
  const model = boxModel();
  const text = model.gltf(write('kept.bin', model.bin));
  write('kept.gltf', text);
  fs.symlinkSync('kept.gltf', at('soft.joysdf'));
  fs.linkSync(at('kept.gltf'), at('hard.joysdf'));
  for (const out of ['./kept.gltf', 'kept.bin', 'soft.joysdf', 'hard.joysdf']) {
    assertFails(['kept.gltf', '--out', out], /is a file of the model/);
  }
  assertFails([write('misnamed.joysdf', text)], /is a file of the model/);
  assert.deepEqual([String(read('kept.gltf')), read('kept.bin')], [text, model.bin]);
});

test('a write that fails leaves the old file, or none', () => {
  const args = [glbWith(), '--resolution', '8', '--out'];
  assertFails([...args, 'nowhere/a.joysdf'], /cannot be written: no such file/);
  assertFails([...args, 'model.glb/a.joysdf'], /cannot be written: not a directory/);
  write('full/old.joysdf', 'old');
  for (const out of ['full/old.joysdf', 'full/new.joysdf']) {
    const limited = ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, CLI, 'bake'];
    const { status, stderr } = start('sh', ...limited, ...args, out);
    assert.deepEqual([status, stderr], [1, `${out}: cannot be written: file too large\n`]);
  }
  assert.deepEqual(fs.readdirSync(at('full')), ['old.joysdf']);
  assert.equal(String(read('full/old.joysdf')), 'old');
});

test('bad usage exits with 2, before the model is read', () => {
  const resolutions = ['7', '129', '8.5'].map((value) => ['a.glb', '--resolution', value]);
  for (const args of [[], ['a.glb', 'b.glb'], ['a.glb', '--out='], ...resolutions]) {
    const { status, stderr } = bake(...args);
    assert.equal(status, 2, stderr);
    assert.match(stderr, /Usage/);
  }
});

test('no other command loads the glTF library', () => {
  for (const file of ['cli.js', 'joysim.wasm']) {
    write(`bare/${file}`, fs.readFileSync(fromRoot(`dist/${file}`)));
  }
  write('bare/package.json', '{ "type": "module" }');
  const bare = (...args) => start(process.execPath, 'bare/cli.js', ...args);
  assert.equal(bare('validate', fromRoot('fixtures/track.joylevel')).status, 0);
  assert.match(bare('bake', glbWith()).stderr, /Cannot find module .*gltf/);
});
