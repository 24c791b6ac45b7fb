import { Command } from 'commander';
import { productVersion } from '#contract/platform/core';
import { addApiKeyCommand } from './commands/api-key.ts';
import { addAuditCommand } from './commands/audit.ts';
import { addBackupCommands } from './commands/backup.ts';
import { addBadgeCommand } from './commands/badge.ts';
import { addBiometricsCommand } from './commands/biometrics.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addEpcsCommands } from './commands/epcs.ts';
import { addImportCommand } from './commands/import.ts';
import { addInitCommand } from './commands/init.ts';
import { addOpenCommand, openConsole } from './commands/open.ts';
import { addRescueCommand } from './commands/rescue.ts';
import { addSampleCommand } from './commands/sample.ts';
import { addServeCommand } from './commands/serve.ts';
import { explain, warn } from './terminal.ts';

const program = new Command('lanyard')
  .description('Lanyard: people, badges and sign-in factors. With no argument, opens the console.')
  .version(productVersion)
  .addHelpText(
    'after',
    `
Environment:
  LANYARD_HOME           the profile folder, which the console and the command share
  LANYARD_DATABASE_URL   a postgres:// address, in place of the profile's lanyard.db
  LANYARD_DATA_KEY_FILE  a file with the data key, 32 bytes in base64 (or LANYARD_DATA_KEY)`,
  );

for (const add of [
  addOpenCommand,
  addInitCommand,
  addServeCommand,
  addApiKeyCommand,
  addImportCommand,
  addRescueCommand,
  addEpcsCommands,
  addSampleCommand,
  addBadgeCommand,
  addBiometricsCommand,
  addAuditCommand,
  addBackupCommands,
  addDoctorCommand,
]) {
  add(program);
}

try {
  await (process.argv.length > 2 ? program.parseAsync() : openConsole([]));
} catch (error) {
  warn(explain(error));
  process.exitCode = 1;
}
