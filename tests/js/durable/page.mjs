// What the IndexedDB tests use inside a page.
import { openDurableWorlds } from 'joysim/durable';
import { indexedDbStore } from 'joysim/durable/indexeddb';

export * from './store-suite.mjs';
export { indexedDbStore };

export const open = async (name) => openDurableWorlds(await indexedDbStore(name));

const { locks } = navigator;

/** A page that is not a secure context has none. */
export function allowLocks(isAllowed) {
  const value = isAllowed ? locks : undefined;
  Object.defineProperty(navigator, 'locks', { value, configurable: true });
}

function isDeepEqual(a, b) {
  if (Object.is(a, b) || !a || !b || typeof a !== 'object') {
    return Object.is(a, b);
  }
  const contentsOf = (value) => (value instanceof Map || value instanceof Set ? [...value] : value);
  const [left, right] = [contentsOf(a), contentsOf(b)];
  return (
    a.constructor === b.constructor &&
    Object.keys(left).length === Object.keys(right).length &&
    Object.keys(left).every((key) => key in right && isDeepEqual(left[key], right[key]))
  );
}

function check(holds, claim, ...values) {
  if (!holds) {
    throw new Error(
      `expected ${claim}: ${values.map((value) => JSON.stringify(value)).join(', ')}`,
    );
  }
}

const failed = (error, isExpected) => check(isExpected(error), 'another error', String(error));

/** As much of node:assert/strict as the store suite needs. */
export const assert = {
  ok: (value) => check(value, 'a true value', value),
  equal: (a, b) => check(Object.is(a, b), 'equal values', a, b),
  notEqual: (a, b) => check(!Object.is(a, b), 'different values'),
  deepEqual: (a, b) => check(isDeepEqual(a, b), 'equal contents', a, b),
  rejects: (promise, isExpected) =>
    promise.then(
      (value) => check(false, 'a rejection', value),
      (error) => failed(error, isExpected),
    ),
  throws(call, isExpected) {
    try {
      call();
    } catch (error) {
      return failed(error, isExpected);
    }
    check(false, 'an error');
  },
};
