import { Option, type Command } from 'commander';
import path from 'node:path';
import {
  secretEncoding,
  tokenAlgorithm,
  tokenType,
  type FileHints,
} from '#contract/methods/hardware-tokens';
import { isRefusal, type ErrorName } from '#contract/platform/core';
import { importTokenFile } from '#service';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, readPassword, wholeNumber, type OutputOptions } from '../terminal.ts';
import { dryRunFlag, reportImport, withFile } from './import-file.ts';

interface TokenOptions extends CompanyOption, OutputOptions, Omit<FileHints, 'password'> {
  dryRun?: boolean;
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
  const imported = await withFile(file, (source) =>
    inCompany(options, (runtime, caller) =>
      importTokenFile(runtime, caller, {
        source,
        fileName: path.basename(file),
        hints: { type, encoding, digits, algorithm, password },
        isRehearsal: options.dryRun ?? false,
      }),
    ),
  ).catch((error: unknown) => {
    const remedy = isRefusal(error) && remedies[error.failure.error];
    throw remedy ? new Error(`${error.message} ${remedy}`, { cause: error }) : error;
  });

  reportImport(options, imported);
}

export function addTokenImport(parent: Command): void {
  const choice = (flags: string, description: string, values: string[]): Option =>
    new Option(flags, description).choices(values);
  parent
    .command('tokens')
    .description(
      'add hardware tokens from a CSV, TSV, xlsx or PSKC file; exits 1 if a row is refused',
    )
    .argument('<file>')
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
    .option(...dryRunFlag)
    .option(...companyFlag)
    .option(...jsonFlag)
    .action(run);
}
