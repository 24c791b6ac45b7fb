import { sealedCredentials } from '#service/access/launcher';
import { sealedLdapKeys } from '#service/access/ldap-endpoint';
import { sealedBackupPasswords } from '#service/hosting/backups';
import { sealedGatewayKeys } from '#service/hosting/billing';
import { sealedTemplates } from '#service/methods/biometrics';
import { sealedProviderSecrets } from '#service/people/messaging';
import { sealedColumn, type SealedColumn } from '#service/platform/core';
import { sealedFileParts } from '#service/platform/jobs';
import { sealedDeskKeys } from '#service/platform/server';
import { sealedHashes } from '#service/sign-in/factors';
import { sealedIntuneSecrets } from '#service/sync/devices';
import { sealedProvisioningTokens } from '#service/sync/scim';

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
