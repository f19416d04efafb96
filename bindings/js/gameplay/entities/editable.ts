// Lets `entity.tags.push('hit')` and `entity.transform.position[1] = 2` change what C holds.
import { JoysimError } from '../../core/error.js';

type Holder = Record<PropertyKey, unknown>;

/** These pass through states with holes, which C would refuse, so each is one edit. */
const ARRAY_EDITS = /^(copyWithin|fill|pop|push|reverse|shift|sort|splice|unshift)$/;

/**
 * A copy from `read` whose edits, at any depth, also reach `write`. Each is made to a fresh copy,
 * so that an old one undoes nothing that happened since, and a refused one changes nothing.
 */
export function editable<Value extends object>(
  read: () => Value,
  write: (value: Value) => void,
): Value {
  function watch(copy: object, path: string[]): object {
    function edit<Result>(change: (holder: object) => Result): Result {
      const root = read();
      let holder: unknown = root;
      for (const key of path) {
        holder = Object.hasOwn(holder as object, key) && (holder as Holder)[key];
        if (typeof holder !== 'object' || holder === null) {
          throw new JoysimError('conflict', `${path.join('.')} is no longer part of the entity`);
        }
      }
      change(holder as object);
      write(root);
      return change(copy);
    }
    const proxy: object = new Proxy(copy, {
      get(_, key) {
        const value = (copy as Holder)[key];
        if (typeof key === 'symbol') {
          return value;
        }
        if (Array.isArray(copy) && ARRAY_EDITS.test(key)) {
          return (...args: unknown[]) => {
            const result = edit((array) => Reflect.apply(value as () => unknown, array, args));
            return result === copy ? proxy : result;
          };
        }
        const isPart = typeof value === 'object' && value !== null && Object.hasOwn(copy, key);
        return isPart ? watch(value, [...path, key]) : value;
      },
      // Defined, since assigning would give `__proto__` its special meaning.
      set: (_, key, value) =>
        edit((holder) =>
          Reflect.defineProperty(
            holder,
            key,
            Object.hasOwn(holder, key)
              ? { value }
              : { value, writable: true, enumerable: true, configurable: true },
          ),
        ),
      deleteProperty: (_, key) => edit((holder) => Reflect.deleteProperty(holder, key)),
    });
    return proxy;
  }
  return watch(read(), []) as Value;
}
