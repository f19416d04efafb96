// Asks clang what C headers declare, and how the wasm32 target lays it out.
import { execFileSync } from 'node:child_process';

const isOurs = (name = '') => /^(joy_|Joy|JOY_)/.test(name);

/**
 * @param {string[]} compiler the command and its flags
 * @param {string[]} headers
 */
export function readHeaders([command, ...flags], headers) {
  const input = headers.map((header) => `#include "${header}"\n`).join('');
  const dump = (action) =>
    execFileSync(command, [...flags, '-I.', '-fsyntax-only', '-Xclang', action, '-xc', '-'], {
      input,
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
    });
  const declarations = JSON.parse(dump('-ast-dump=json')).inner;
  return {
    structs: readStructs(dump('-fdump-record-layouts-complete')),
    enums: readEnums(declarations),
    functions: readFunctions(declarations),
  };
}

/** Direct fields are indented by three spaces; those of nested structs by more. */
function readStructs(layouts) {
  const structs = [];
  for (const layout of layouts.split('*** Dumping AST Record Layout')) {
    const name = /^ +0 \| struct (\w+)$/m.exec(layout)?.[1];
    if (isOurs(name)) {
      const fields = [...layout.matchAll(/^ *(\d+) \| {3}(\S.*) (\w+)$/gm)].map((match) => ({
        offset: Number(match[1]),
        type: match[2],
        name: match[3],
      }));
      structs.push({ name, fields, size: Number(/sizeof=(\d+)/.exec(layout)[1]) });
    }
  }
  return structs;
}

function readEnums(declarations) {
  const explicitValue = (node) =>
    node?.kind === 'ConstantExpr' ? Number(node.value) : node && explicitValue(node.inner?.[0]);
  const enums = [];
  for (const { name, inner } of declarations.filter(({ kind }) => kind === 'EnumDecl')) {
    let value = -1;
    const constants = children(inner, 'EnumConstantDecl').map((constant) => {
      value = explicitValue(constant) ?? value + 1;
      return { name: constant.name, value };
    });
    if (isOurs(constants[0].name)) {
      enums.push({ name, constants });
    }
  }
  return enums;
}

function readFunctions(declarations) {
  const functions = new Map();
  for (const { name, type, inner, variadic } of children(declarations, 'FunctionDecl')) {
    if (isOurs(name) && !variadic) {
      functions.set(name, {
        name,
        imported: children(inner, 'WebAssemblyImportNameAttr').length > 0,
        returns: type.qualType.slice(0, type.qualType.indexOf('(')).trim(),
        parameters: children(inner, 'ParmVarDecl').map((parameter) => ({
          name: parameter.name,
          type: parameter.type.qualType,
        })),
      });
    }
  }
  return [...functions.values()];
}

const children = (nodes, kind) => (nodes ?? []).filter((node) => node.kind === kind);
