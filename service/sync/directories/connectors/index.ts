import { directoryTypes, type Connection } from '#contract/sync/directories';
import type { Connector, Surroundings } from './connector.ts';

export type * from './connector.ts';

// Their libraries stay off the start-up path.
async function connectorFor(connection: Connection, around: Surroundings): Promise<Connector> {
  switch (connection.type) {
    case directoryTypes.ldap:
      return (await import('./ldap/connector.ts')).ldapConnector(connection, around);
    case directoryTypes.entra:
      return (await import('./entra.ts')).entraConnector(connection, around);
    case directoryTypes.google:
      return (await import('./google.ts')).googleConnector(connection, around);
  }
}

export async function withConnector<Value>(
  connection: Connection,
  around: Surroundings,
  work: (connector: Connector) => Promise<Value>,
): Promise<Value> {
  const connector = await connectorFor(connection, around);
  return work(connector).finally(() => connector.close());
}
