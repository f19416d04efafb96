// Preloaded into every tool. `next dev` looks for a newer version of itself, and has no switch for it.
const { fetch } = globalThis;
globalThis.fetch = async (resource, options) => {
  const url = String(resource.url ?? resource);
  if (/^https?:/i.test(url)) {
    throw new TypeError(`the tools under test make no requests, so ${url} is not asked`);
  }
  return fetch(resource, options);
};
