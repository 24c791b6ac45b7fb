import { directories } from '#contract/sync/directories';
import { ended } from './rig.ts';
import { startGraph } from './stand-ins.ts';

export const whoMayCall = {
  '1 2 3 4 5 6 8 10': 'directories.account',
  '1 2 4 5 8 10': 'directories.changeAccount',
  '1 2 4 6 10': `directories.list directories.listLdap directories.get directories.runs
    directories.run directories.workstations`,
  '1 2 4 10': `directories.syncLdap directories.syncEntra directories.syncGoogle directories.cancel
    directories.syncPerson`,
  '1 2 10': `directories.test directories.save directories.saveLdap directories.choose
    directories.setEnabled directories.remove directories.browseLdap directories.browseEntra
    directories.browseGoogle`,
};

const ldap = {
  ...{ type: 3, isActiveDirectory: false, host: '127.0.0.1', port: 389, security: 'none' },
  ...{ bindName: 'cn=reader', baseDn: 'dc=harbour' },
};

export async function furnish({ call }, { mark }) {
  const { connection, secret } = await startGraph([
    { id: '1', userPrincipalName: `${mark}@harbour.example` },
  ]);
  const { directoryId } = await call(directories.save, { name: mark, connection, secret });
  const { runId } = await ended(call, await call(directories.syncEntra, { directoryId }));
  return {
    ids: { directoryId, runId, releases: runId },
    values: { userName: 'newcomer' },
    inputs: {
      'directories.test': { directoryId, connection },
      'directories.save': { directoryId, connection },
      'directories.saveLdap': { connection },
      'directories.setEnabled': { isEnabled: false },
      'directories.changeAccount': { action: 'unlock' },
    },
    tries: {
      'directories.saveLdap': { directoryId: { with: { connection: ldap } } },
    },
  };
}
