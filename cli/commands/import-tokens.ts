import { Option, type Command } from 'commander';
import {
  secretEncoding,
  tokenAlgorithm,
  tokenType,
  type FileHints,
} from '#contract/methods/hardware-tokens';
import { isRefusal, type ErrorName } from '#contract/platform/core';
import { importTokenFile } from '#service';
import { readPassword, wholeNumber } from '../terminal.ts';
import { importCommand, importFile, reportImport, type FileOptions } from './import-file.ts';

interface TokenOptions extends FileOptions, Omit<FileHints, 'password'> {
  passwordStdin?: boolean;
}

const remedies: Partial<Record<ErrorName, string>> = {
  tokenTypeNeeded: 'Give --type hotp, totp or yubico.',
  tokenEncodingNeeded: 'Give --encoding hex or base32.',
  tokenPasswordNeeded: 'Give it with --password-stdin.',
  tokenKeyNeeded: 'Give it with --password-stdin.',
};

async function run(file: string, options: TokenOptions): Promise<void> {
  const { type, encoding, digits, algorithm } = options;
  const password = options.passwordStdin ? await readPassword() : undefined;
  const hints = { type, encoding, digits, algorithm, password };
  const imported = await importFile(file, options, (runtime, caller, given) =>
    importTokenFile(runtime, caller, { ...given, hints }),
  ).catch((error: unknown) => {
    const remedy = isRefusal(error) && remedies[error.failure.error];
    throw remedy ? new Error(`${error.message} ${remedy}`, { cause: error }) : error;
  });

  reportImport(options, imported);
}

export function addTokenImport(parent: Command): void {
  const choice = (flags: string, description: string, values: string[]): Option =>
    new Option(flags, description).choices(values);
  importCommand(parent, 'tokens', 'add hardware tokens from a CSV, TSV, xlsx or PSKC file')
    .addOption(choice('--type <type>', 'for rows that do not say', tokenType.options))
    .addOption(
      choice('--encoding <encoding>', 'how a table writes its secrets', secretEncoding.options),
    )
    .option('--digits <count>', 'for rows that do not say; otherwise 6', wholeNumber(6, 8))
    .addOption(
      choice(
        '--algorithm <hash>',
        'for rows that do not say; otherwise SHA1',
        tokenAlgorithm.options,
      ),
    )
    .option(
      '--password-stdin',
      "read a PSKC file's password, or its pre-shared key in hex, from standard input",
    )
    .action(run);
}
