// For the tests that build joysim outside the checkout.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A make that this one starts must not count as its child, which would build with one job. */
export const OWN_MAKE = { MAKEFLAGS: undefined, MAKELEVEL: undefined };

export function emptyFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'joysim-install-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
