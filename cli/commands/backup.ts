import type { Command } from 'commander';
import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { backupPassword, safetyCopyDays } from '#contract/hosting/backups';
import { isRefusal, message } from '#contract/platform/core';
import { defaultProfileFolder, loadDataKey, Profile } from '#native/keychain';
import { makeBackup, removeOwnPartFiles, restoreBackup, rotateKeys } from '#service';
import { asOperator, localActor, refuseIfNoDatabase, serviceOptionsOf } from '../local-service.ts';
import { explain, jsonFlag, readPassword, report, warn, type OutputOptions } from '../terminal.ts';

/** So that Ctrl+C leaves no half of a file behind. */
function tidyUpWhenStopped(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => {
      removeOwnPartFiles();
      process.kill(process.pid, signal);
    });
}

function isOwnFile(file: string): boolean {
  const [there, keyFile] = [
    statSync(file, { throwIfNoEntry: false }),
    process.env.LANYARD_DATA_KEY_FILE,
  ];
  const folder = defaultProfileFolder();
  const inProfile = existsSync(folder) ? readdirSync(folder) : [];
  return [
    ...inProfile.filter((name) => !name.endsWith('.backup')).map((name) => path.join(folder, name)),
    ...(keyFile ? [keyFile] : []),
  ]
    .map((own) => statSync(own, { throwIfNoEntry: false }))
    .some((own) => own && own.ino === there?.ino && own.dev === there.dev);
}

async function backUp(given: string, options: OutputOptions & { overwrite?: true }): Promise<void> {
  const [file, password] = [path.resolve(given), await readPassword({ isNew: true })];
  if (!backupPassword.safeParse(password).success)
    throw new Error(
      `A backup's password has ${backupPassword.minLength} to ${backupPassword.maxLength} characters.`,
    );
  if (isOwnFile(file)) throw new Error(`${file} is one of Lanyard’s own files. Name another.`);
  if (statSync(file, { throwIfNoEntry: false })?.size && !options.overwrite)
    throw new Error(`${file} exists. Name another file, or add --overwrite.`);

  tidyUpWhenStopped();
  const made = await asOperator((runtime, caller) =>
    makeBackup(runtime, caller, { file, password }),
  ).catch((error: unknown) => {
    if (!isRefusal(error, 'invalidInput')) throw error;
    throw new Error(explain(error, { password: '--password-stdin' }));
  });
  report(
    options,
    made,
    `Backed up ${made.rows} rows to ${file}. Without its password, nobody can restore it.`,
  );
}

const mostNamesPrinted = 10;

interface RestoreOptions extends OutputOptions {
  passwordStdin?: true;
  dataKey?: true;
  overwrite?: true;
}

async function restore(given: string, options: RestoreOptions): Promise<void> {
  if (options.passwordStdin === options.dataKey)
    throw new Error('Give --password-stdin, or --data-key for a copy that Lanyard took by itself.');
  const profile = new Profile(defaultProfileFolder());
  const password = options.dataKey
    ? (await loadDataKey(profile, { dataExists: true })).toString('base64')
    : await readPassword();
  tidyUpWhenStopped();
  const restored = await restoreBackup({
    ...serviceOptionsOf(profile),
    file: path.resolve(given),
    password,
    actor: localActor(),
    now: Date.now(),
    overwrites: options.overwrite ?? false,
  }).catch((error: unknown) => {
    if (!isRefusal(error, 'restoreWouldOverwrite')) throw error;
    throw new Error(`${error.message} Add --overwrite to replace it.`);
  });
  const { rows, madeAt, formerFile } = restored;
  const kept = formerFile
    ? ` What was there is kept for ${safetyCopyDays} days, as ${formerFile}.`
    : '';
  const lines = [`Restored ${rows} rows, as they were at ${madeAt}.${kept}`];
  if (restored.carriedOver.length > 0) lines.push('Carried over from what was there:');
  for (const { kind, count, names } of restored.carriedOver) {
    const shown = [
      ...names.slice(0, mostNamesPrinted),
      ...(names.length > mostNamesPrinted ? ['…'] : []),
    ];
    lines.push(
      `  ${message('carriedOver', kind)}: ${count}${shown.length > 0 ? ` (${shown.join(', ')})` : ''}`,
    );
  }
  report(options, restored, lines.join('\n'));
  warn(message('backups', restored.needsReview ? 'afterBlindRestore' : 'afterRestore'));
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

async function rotateKey(options: OutputOptions & { newKeyFile?: string }): Promise<void> {
  const profile = new Profile(defaultProfileFolder());
  const file = options.newKeyFile && path.resolve(options.newKeyFile);
  const isGiven = Boolean(process.env.LANYARD_DATA_KEY || process.env.LANYARD_DATA_KEY_FILE);
  if (file && !isGiven)
    throw new Error(
      'The data key is kept by the profile, and so will the new one be: leave --new-key-file out.',
    );
  if (!file && isGiven)
    throw new Error(
      'The data key comes from the environment: name a file for the new one with --new-key-file.',
    );
  if (file && existsSync(file)) throw new Error(`${file} exists. Name a file that does not.`);
  if (file && !isWritable(path.dirname(file)))
    throw new Error(
      `This account cannot make a file in ${path.dirname(file)}. Name another place.`,
    );

  const newKey = randomBytes(32);
  const text = newKey.toString('base64');
  async function keep(): Promise<void> {
    if (file) writeFileSync(file, `${text}\n`, { flag: 'wx', mode: 0o600, flush: true });
    else await profile.storeKey('data-key', text);
  }
  refuseIfNoDatabase();
  const rotated = await rotateKeys(serviceOptionsOf(profile), {
    newKey,
    keep,
    actor: localActor(),
  });
  const place = file ?? profile.placeOf('data-key');
  const next = file ? ' Point LANYARD_DATA_KEY_FILE at it before any service next starts.' : '';
  report(
    options,
    { place, ...rotated },
    `The new data key is in ${place}, and the old one no longer opens this database.${next} Stored secrets are encrypted anew, and new audit records use a new key.`,
  );
  if (rotated.skipped.length > 0)
    warn(
      `The old key did not open these copies, so they are as they were: ${rotated.skipped.join(', ')}.`,
    );
  if (rotated.unopened > 0)
    warn(
      `${rotated.unopened} stored secrets are damaged. They are as they were, and the older encryption keys are kept.`,
    );
}

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('write every company to one encrypted file, while the service runs or not')
    .argument('<file>')
    .requiredOption('--password-stdin', "read the backup's password from standard input")
    .option('--overwrite', 'replace the file if it exists')
    .option(...jsonFlag)
    .action(backUp);
  program
    .command('restore')
    .description('restore a backup on either engine, with the console and every server stopped')
    .argument('<file>')
    .option('--password-stdin', "read the backup's password or recovery phrase from standard input")
    .option('--data-key', 'open it with the data key, as for a copy taken before an upgrade')
    .option('--overwrite', 'replace the data that is there')
    .option(...jsonFlag)
    .action(restore);
  program
    .command('rotate-key')
    .description(
      'replace the data key, encrypt stored secrets anew and begin a new audit key, with every service stopped',
    )
    .option(
      '--new-key-file <file>',
      'where to write the new key, if the old one comes from the environment',
    )
    .option(...jsonFlag)
    .action(rotateKey);
}
