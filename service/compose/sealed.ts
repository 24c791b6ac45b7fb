import { sealedBackupPasswords } from '../backups/index.ts';
import { sealedGatewayKeys } from '../billing/index.ts';
import { sealedTemplates } from '../biometrics/index.ts';
import { sealedColumn, type SealedColumn } from '../core/index.ts';
import { sealedIntuneSecrets } from '../devices/index.ts';
import { sealedHashes } from '../factors/index.ts';
import { sealedFileParts } from '../jobs/index.ts';
import { sealedCredentials } from '../launcher/index.ts';
import { sealedLdapKeys } from '../ldap-endpoint/index.ts';
import { sealedProviderSecrets } from '../messaging/index.ts';
import { sealedDeskKeys } from '../operations/index.ts';
import { sealedProvisioningTokens } from '../scim/index.ts';

/** Every encrypted column, for a rotation of the keys. A test finds any that is missing. */
export const sealedColumns: SealedColumn[] = [
  ...[sealedBackupPasswords, sealedGatewayKeys, sealedIntuneSecrets, sealedHashes],
  ...[sealedFileParts, sealedCredentials, sealedLdapKeys, sealedProviderSecrets],
  ...[sealedDeskKeys, sealedProvisioningTokens, ...sealedTemplates],
  // These are sealed under their row's key.
  sealedColumn('badges', 'sealedCard', ['id']),
  sealedColumn('cards', 'sealedToken', ['id']),
  sealedColumn('charges', 'sealedRequest', ['nonce']),
  sealedColumn('deviceCommands', 'sealedOutput', ['id']),
  sealedColumn('directories', 'sealedSecret', ['id']),
  sealedColumn('directoryMemos', 'sealedMemo', ['directoryId']),
  sealedColumn('directoryRuns', 'sealedDetails', ['id']),
  sealedColumn('hardwareTokens', 'sealedSecret', ['id']),
  sealedColumn('identityProviders', 'sealedSecret', ['id']),
  sealedColumn('jobs', 'sealedInput', ['id']),
  sealedColumn('jobs', 'sealedReport', ['id']),
  sealedColumn('messages', 'sealedContent', ['id']),
  sealedColumn('passkeys', 'sealedKey', ['id']),
  sealedColumn('phoneEnrolments', 'sealedSeed', ['codeHash']),
  sealedColumn('phones', 'sealedKey', ['id']),
  sealedColumn('prompts', 'sealedSecret', ['idHash']),
  sealedColumn('providerTrips', 'sealedVerifier', ['stateHash']),
  sealedColumn('signingKeys', 'sealedKey', ['id']),
  sealedColumn('stationMessages', 'sealedText', ['id']),
];
