// The bytes of saves and recordings, read and patched as docs/save-format.md describes them.
import { crc32 } from 'node:zlib';

export const AT_FORMAT = 4;
export const AT_SIMULATION = 12;
const AT_SECTIONS = 20;
const STATE_HEADING_BYTES = 24;

/** Each section's tag, and a view of its contents. */
export function sections(archive) {
  const found = [];
  for (let at = AT_SECTIONS; at < archive.length - 4; ) {
    const end = at + 8 + archive.readUInt32LE(at + 4);
    found.push({
      tag: archive.toString('latin1', at, at + 4),
      data: archive.subarray(at + 8, end),
    });
    at = end;
  }
  return found;
}

export const sectionsNamed = (archive, name) =>
  sections(archive)
    .filter(({ tag }) => tag === name)
    .map(({ data }) => data);

/** A copy that `edit` has changed, with its checksum made right. */
export function patched(bytes, edit) {
  const copy = Buffer.from(bytes);
  edit(copy);
  copy.writeUInt32LE(crc32(copy.subarray(0, -4)), copy.length - 4);
  return copy;
}

/** A save or recording as another simulation version might have made it, with caches of its own. */
export function asOfVersion(bytes, version) {
  return patched(bytes, (archive) => {
    archive.writeUInt32LE(version, AT_SIMULATION);
    for (const caches of sectionsNamed(archive, 'CACH')) {
      caches.fill(0xfe);
    }
    for (const state of sectionsNamed(archive, 'STAT')) {
      state.set(asOfVersion(state.subarray(STATE_HEADING_BYTES), version), STATE_HEADING_BYTES);
    }
  });
}
