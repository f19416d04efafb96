// Turns what the headers declare into TypeScript. Every value is a constant that esbuild inlines.

const SCALARS = {
  JoyParticleHandle: 'number',
  void: 'void',
  bool: 'Bool',
  _Bool: 'Bool',
  float: 'number',
  double: 'number',
  int: 'number',
  int32_t: 'number',
  uint8_t: 'number',
  uint32_t: 'number',
  size_t: 'number',
};

export function writeTypeScript({ structs, enums, functions }) {
  const signatures = (imported) =>
    functions
      .filter((declared) => declared.imported === imported)
      .map((declared) => signature(declared, structs, enums));
  return [
    "/** An address in the instance's memory, which ends at 2 GiB, so never negative. */",
    'export type Pointer = number;',
    'export type Bool = 0 | 1;',
    ...enums.map(enumeration),
    ...structs.map(layout),
    block('export interface Exports', [
      'readonly memory: WebAssembly.Memory;',
      '_initialize(): void;',
      ...signatures(false),
    ]),
    block('export type Imports =', signatures(true)),
  ].join('\n');
}

const block = (head, lines) => `${head} {\n${lines.map((line) => `  ${line}\n`).join('')}}`;

function enumeration({ name, constants }) {
  if (!name) {
    return constants.map(({ name, value }) => `export const ${name} = ${value};`).join('\n');
  }
  const members = constants.map(({ name, value }) => `${name} = ${value},`);
  return block(`export const enum ${name}`, members);
}

function layout({ name, fields, size }) {
  const offsets = fields.map(({ name, type, offset }) => `${name} = ${offset}, // ${type}`);
  return block(`export const enum ${name}`, [...offsets, `SIZE = ${size},`]);
}

/**
 * The wasm C ABI passes a struct of one scalar as that scalar. Any other struct goes by pointer,
 * and one that is returned is written through a hidden first parameter.
 */
function signature({ name, returns, parameters }, structs, enums) {
  /** Gives null for a struct that goes by pointer. */
  function passedAs(spelling) {
    const type = spelling.replace(/\b(const|struct|enum) /g, '');
    const struct = structs.find((candidate) => candidate.name === type);
    if (struct) {
      return struct.fields.length === 1 ? passedAs(struct.fields[0].type) : null;
    }
    if (type.includes('*')) {
      return 'Pointer';
    }
    if (enums.some((candidate) => candidate.name === type)) {
      return type;
    }
    if (!Object.hasOwn(SCALARS, type)) {
      throw new Error(`${name}: a ${type} cannot cross to JavaScript; pass a pointer to it`);
    }
    return SCALARS[type];
  }
  const list = parameters.map(({ name, type }) => `${name}_: ${passedAs(type) ?? 'Pointer'}`);
  const result = passedAs(returns);
  if (result === null) {
    list.unshift('result: Pointer');
  }
  return `${name}(${list.join(', ')}): ${result ?? 'void'};`;
}
