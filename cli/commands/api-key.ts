import { Option, type Command } from 'commander';
import { line, parseInput } from '#contract/platform/core';
import { createApiKey, createScimToken } from '#service';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, report, wholeNumber, type OutputOptions } from '../terminal.ts';

interface KeyOptions extends CompanyOption, OutputOptions {
  role?: number;
  scim?: true;
  name?: string;
}

export function addApiKeyCommand(program: Command): void {
  program
    .command('api-key')
    .description('keys for scripts')
    .command('create')
    .description('make a bearer token, which is shown once')
    .option(
      '--role <id>',
      '1 owner, 2 administrator, 4 user manager, 5 help desk, 6 read-only…',
      wholeNumber(1, 1_000_000),
    )
    .addOption(new Option('--scim', 'for a SCIM client, at /scim/v2 only').conflicts('role'))
    .option('--name <name>', 'what the audit log calls this key')
    .option(...companyFlag)
    .option(...jsonFlag)
    .action(async (options: KeyOptions, command: Command) => {
      const { role: roleId, scim } = options;
      if (!roleId && !scim) command.error('Give either --role <id> or --scim.');
      const name = parseInput(line(100).min(1).optional(), options.name);
      const key = await inCompany(options, (runtime, caller) =>
        runtime.write(caller, scim ? 'scimTokenCreated' : 'apiKeyCreated', (context) =>
          roleId ? createApiKey(context, { roleId, name }) : createScimToken(context, name),
        ),
      );
      report(options, { key }, key);
    });
}
