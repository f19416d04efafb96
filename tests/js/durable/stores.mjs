/** From a PostgreSQL URL or a SQLite path. Only that store's driver is loaded. */
export async function openStoreAt(address) {
  return address.startsWith('postgres://')
    ? (await import('joysim/durable/postgres')).postgresStore(address)
    : (await import('joysim/durable/sqlite')).sqliteStore(address);
}
