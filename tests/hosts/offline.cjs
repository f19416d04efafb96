// Preloaded into every tool, since `next dev` asks the registry for a newer version of itself.
const { fetch } = globalThis;
globalThis.fetch = async (resource, options) => {
  const { hostname } = new URL(resource.url ?? resource);
  if (!['127.0.0.1', 'localhost', ''].includes(hostname)) {
    throw new TypeError(`the tests stay on this machine, so ${hostname} is not asked`);
  }
  return fetch(resource, options);
};
