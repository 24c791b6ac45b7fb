import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import type { FromReaderHost } from '#contract/methods/readers';
import { biometricKind } from '#contract/platform/capture';
import { isRefusal, type ErrorName } from '#contract/platform/core';
import { defaultProfileFolder, loadDataKey, Profile } from '#native/keychain';
import { startReaderHost } from '#native/readers';
import { inspectDatabase, type Inspection } from '#service';
import { databaseOf } from '../local-service.ts';
import { modelFolder } from '../model-folder.ts';
import { explain, jsonFlag, report, warn, type OutputOptions } from '../terminal.ts';

interface Finding {
  state: 'ok' | 'warning' | 'failed';
  detail: string;
  remedy: string | null;
}

const ok = (detail: string): Finding => ({ state: 'ok', detail, remedy: null });
const warning = (detail: string, remedy: string): Finding => ({ state: 'warning', detail, remedy });

async function checkKeychain(profile: Profile): Promise<Finding> {
  if (!(await profile.keychain())) {
    return warning(
      'No keychain answers. Sessions stay in memory, and a new data key goes in an owner-only file.',
      'On a Linux desktop, install and unlock gnome-keyring. On a server, set LANYARD_DATA_KEY_FILE.',
    );
  }
  if (profile.locationOf('data-key') !== 'file') return ok('The keychain answers.');
  return warning(
    `The keychain answers, but the data key was made without it and is in ${profile.placeOf('data-key')}.`,
    'Keep that file private, and apart from copies of the database.',
  );
}

async function checkReaders(): Promise<Finding> {
  let status: Extract<FromReaderHost, { kind: 'status' }> | undefined;
  const host = await startReaderHost((message) => {
    if (message.kind === 'status') status = message;
  });
  await host.configure({ serialReaders: [], listsPorts: true });
  // Drivers report readers as they find them, and none says when it has finished looking.
  await pause(600);
  const { readers = [], faults = [] } = status ?? {};
  host.stop();

  const connected = readers.filter(({ state }) => state !== 'disconnected').map(({ name }) => name);
  if (connected.length > 0) return ok(`Found ${connected.join(', ')}.`);
  return warning(
    [
      'No PC/SC or pcProx reader was found.',
      ...faults.map(({ driver, cause }) => `${driver}: ${cause}`),
    ].join(' '),
    'Plug one in; on Linux, PC/SC also needs pcscd. Serial and keyboard readers are set up on the Readers page.',
  );
}

async function checkModels(): Promise<Finding> {
  try {
    const { loadEngine } = await import('#native/capture');
    const engines = await Promise.all(
      biometricKind.options.map((kind) => loadEngine(kind, modelFolder)),
    );
    return ok(
      `The camera models load: ${engines.map(({ matcher }) => matcher.engine).join(', ')}.`,
    );
  } catch (error) {
    return warning(
      `The camera models do not load, so faces and palms cannot be captured. ${explain(error)}`,
      'Install Lanyard again, or in a checkout run "npm run setup".',
    );
  }
}

const databaseRemedies: Partial<Record<ErrorName, string>> = {
  databaseDamaged: 'Keep the file, and put a good copy in its place.',
  databaseTooNew: 'Update Lanyard.',
  databaseUnreachable: 'Check LANYARD_DATABASE_URL, or the permissions of the profile folder.',
};

async function inspect(profile: Profile): Promise<Inspection | undefined> {
  const location = databaseOf(profile);
  if (!location.url && !existsSync(location.file)) return undefined;
  return inspectDatabase(location, () => loadDataKey(profile, { dataExists: true }));
}

function checkDatabase(profile: Profile, found: Inspection | undefined): Finding {
  if (!found) return warning('There is no data yet.', 'Run "lanyard init", or open the console.');
  const { url, file } = databaseOf(profile);
  const upgrade = found.needsUpgrade ? ' The next start will upgrade it.' : '';
  return ok(
    `${url ? 'PostgreSQL answers' : `${file} is sound`}, and the data key opens it.${upgrade}`,
  );
}

function checkClock(found: Inspection | undefined): Finding {
  const now = new Date();
  const newest = found?.newestRecordAt;
  if (!newest)
    return ok(`It is ${now.toISOString()}. There is no audit record yet to compare that with.`);
  if (newest - now.getTime() < 60_000)
    return ok(`It is ${now.toISOString()}, which is after the newest audit record.`);
  return warning(
    `It is ${now.toISOString()} here, but the audit log has a record from ${new Date(newest).toISOString()}.`,
    "Set this computer's clock from a time server.",
  );
}

function failed(error: unknown): Finding {
  const remedy = isRefusal(error) ? databaseRemedies[error.failure.error] : undefined;
  return {
    state: 'failed',
    detail: explain(error),
    remedy: remedy ?? 'Unlock the keychain, or put back the key and profile.json from a copy.',
  };
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description(
      'check the keychain, readers, camera models, database and clock, and change nothing',
    )
    .option(...jsonFlag)
    .action(async (options: OutputOptions) => {
      const profile = new Profile(defaultProfileFolder());
      const keychain = await checkKeychain(profile).catch(failed);
      const readers = await checkReaders();
      const models = await checkModels();
      const inspection = inspect(profile);
      const database = await inspection.then((found) => checkDatabase(profile, found), failed);
      const clock = checkClock(await inspection.catch(() => undefined));
      const findings = { keychain, readers, models, database, clock };
      const lines = Object.entries(findings).map(
        ([name, { state, detail, remedy }]) =>
          `${name.padEnd(10)}${state.padEnd(9)}${detail}${remedy ? `\n${' '.repeat(19)}${remedy}` : ''}`,
      );
      report(options, findings, lines.join('\n'));

      const failure = Object.values(findings).find(({ state }) => state === 'failed');
      if (!failure) return;
      warn(failure.detail);
      process.exitCode = 1;
    });
}
