import type { Command } from 'commander';
import path from 'node:path';
import { importPrescriberFile } from '../../service/index.ts';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, type OutputOptions } from '../terminal.ts';
import { dryRunFlag, reportListImport, withFile } from './import-file.ts';

export function addPrescriberImport(parent: Command): void {
  parent
    .command('prescribers')
    .description(
      'put people who exist on the EPCS roster, which grants nothing; exits 1 if a row is refused',
    )
    .argument('<file>')
    .option(...dryRunFlag)
    .option(...companyFlag)
    .option(...jsonFlag)
    .action(async (file: string, options: CompanyOption & OutputOptions & { dryRun?: boolean }) => {
      const run = {
        fileName: path.basename(file),
        hints: null,
        isRehearsal: options.dryRun ?? false,
      };
      const imported = await withFile(file, (source) =>
        inCompany(options, (runtime, caller) =>
          importPrescriberFile(runtime, caller, { ...run, source }),
        ),
      );
      reportListImport(options, imported);
    });
}
