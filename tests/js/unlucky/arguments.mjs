// Arguments as trees. A path is the keys that lead from the list of arguments to one value.
import { returning } from './table.mjs';

export const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
/** An environment's frame is known by its identity, so it has no parts to replace. */
const isPlain = (value) => value?.constructor === Object && !('primaryLight' in value);
const isReturning = (value) => typeof value === 'function' && 'result' in value;

/** Of a long list, the first two items and the last stand for all. */
function keysOf(value, isRoot) {
  if (isList(value)) {
    const indices = Array.from({ length: value.length }, (_, index) => index);
    return indices.filter((index) => isRoot || index < 2 || index === value.length - 1);
  }
  return isPlain(value) || isReturning(value) ? Object.keys(value) : [];
}

export function* pathsOf(tree, path = []) {
  for (const key of keysOf(tree, path.length === 0)) {
    yield [...path, key];
    yield* pathsOf(tree[key], [...path, key]);
  }
}

export const valueAt = (tree, path) => path.reduce((value, key) => value[key], tree);

/** A copy with another value at the path. A typed array that cannot hold it becomes an array. */
export function replaced(tree, [key, ...rest], value) {
  const child = rest.length > 0 ? replaced(tree[key], rest, value) : value;
  if (isReturning(tree)) {
    return returning(child);
  }
  if (!isList(tree)) {
    return { ...tree, [key]: child };
  }
  return Object.assign(typeof child === 'number' ? tree.slice() : Array.from(tree), {
    [key]: child,
  });
}

/** A copy in which `change(value, path)` has had its say on every list and plain object. */
function mapped(tree, change, path = []) {
  const at = (value, key) => mapped(value, change, [...path, key]);
  if (isReturning(tree)) {
    return returning(at(tree.result, 'result'));
  }
  if (isPlain(tree)) {
    const entries = Object.entries(tree).map(([key, value]) => [key, at(value, key)]);
    return change(Object.fromEntries(entries), path);
  }
  return isList(tree) ? change(Array.isArray(tree) ? tree.map(at) : tree, path) : tree;
}

/** The paths of the options that `use` looks for in the arguments, and does not find. */
export function optionsLeftOut(values, use) {
  const sought = new Map();
  const watch = (value, path) =>
    isList(value)
      ? value
      : new Proxy(value, {
          get(target, key) {
            if (typeof key === 'string' && !(key in target) && key !== 'toJSON') {
              sought.set(`${path},${key}`, [...path, key]);
            }
            return target[key];
          },
        });
  use(mapped(values, watch));
  return [...sought.values()];
}
