import type { Command } from 'commander';
import { line, parseInput } from '../../contract/core/index.ts';
import { createApiKey } from '../../service/index.ts';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, report, wholeNumber, type OutputOptions } from '../terminal.ts';

export function addApiKeyCommand(program: Command): void {
  program
    .command('api-key')
    .description('keys for scripts')
    .command('create')
    .description('make a bearer token, which is shown once')
    .requiredOption(
      '--role <id>',
      '1 owner, 2 administrator, 4 user manager, 5 help desk, 6 read-only…',
      wholeNumber(1, 1_000_000),
    )
    .option('--name <name>', 'what the audit log calls this key')
    .option(...companyFlag)
    .option(...jsonFlag)
    .action(async (options: { role: number; name?: string } & CompanyOption & OutputOptions) => {
      const name = parseInput(line(100).min(1).optional(), options.name);
      const key = await inCompany(options, (runtime, caller) =>
        runtime.write(caller, 'apiKeyCreated', (context) =>
          createApiKey(context, { roleId: options.role, name }),
        ),
      );
      report(options, { key }, key);
    });
}
