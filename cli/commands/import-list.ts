import type { Command } from 'commander';
import path from 'node:path';
import { importDeviceFile, importPrescriberFile } from '#service';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, type OutputOptions } from '../terminal.ts';
import { dryRunFlag, reportImport, withFile } from './import-file.ts';

const lists = {
  prescribers: {
    does: 'put people who exist on the EPCS roster, which grants nothing',
    importFile: importPrescriberFile,
  },
  devices: { does: 'add and update workstations and phones', importFile: importDeviceFile },
};

/** The imports that take a file and nothing more. */
export function addListImports(parent: Command): void {
  for (const [name, { does, importFile }] of Object.entries(lists))
    parent
      .command(name)
      .description(`${does}; exits 1 if a row is refused`)
      .argument('<file>')
      .option(...dryRunFlag)
      .option(...companyFlag)
      .option(...jsonFlag)
      .action(
        async (file: string, options: CompanyOption & OutputOptions & { dryRun?: boolean }) => {
          const run = {
            fileName: path.basename(file),
            hints: null,
            isRehearsal: options.dryRun ?? false,
          };
          const imported = await withFile(file, (source) =>
            inCompany(
              options,
              async (runtime, caller) => await importFile(runtime, caller, { ...run, source }),
            ),
          );
          reportImport(options, imported);
        },
      );
}
