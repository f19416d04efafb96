/** From a PostgreSQL URL or a SQLite path. Only that store's driver is loaded. */
export async function openStoreAt(address) {
  return address.startsWith('postgres://')
    ? (await import('joysim/durable/postgres')).postgresStore(address)
    : (await import('joysim/durable/sqlite')).sqliteStore(address);
}

/** Runs a statement on a pg client or a SQLite database, and gives its rows. */
export async function runOn(connection, text, values = []) {
  if (connection.query) {
    return (await connection.query(text, values)).rows;
  }
  const statement = connection.prepare(text.replace(/\$\d+/g, '?'));
  return statement.reader ? statement.all(values) : statement.run(values);
}
