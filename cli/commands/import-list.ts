import type { Command } from 'commander';
import { importDeviceFile, importPrescriberFile } from '#service';
import { importCommand, importFile, reportImport, type FileOptions } from './import-file.ts';

const lists = [
  [
    'prescribers',
    'put people who exist on the EPCS roster, which grants nothing',
    importPrescriberFile,
  ],
  ['devices', 'add and update workstations and phones', importDeviceFile],
] as const;

/** The imports that take a file and nothing more. */
export function addListImports(parent: Command): void {
  for (const [name, does, importList] of lists)
    importCommand(parent, name, does).action(async (file: string, options: FileOptions) => {
      const imported = await importFile(
        file,
        options,
        async (runtime, caller, run) => await importList(runtime, caller, { ...run, hints: null }),
      );
      reportImport(options, imported);
    });
}
