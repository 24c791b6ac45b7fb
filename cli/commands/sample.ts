import type { Command } from 'commander';
import { addSampleData } from '#service';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, report, wholeNumber, type OutputOptions } from '../terminal.ts';

export function addSampleCommand(program: Command): void {
  program
    .command('sample')
    .description('add invented people and history, marked as such; refused once real people exist')
    .requiredOption('--users <count>', 'how many people', wholeNumber(0, 1_000_000))
    .option('--audit <count>', 'how many sign-in records', wholeNumber(0, 10_000_000), 0)
    .option(...companyFlag)
    .option(...jsonFlag)
    .action(async (options: { users: number; audit: number } & CompanyOption & OutputOptions) => {
      const { users, audit } = options;
      await inCompany(options, (runtime, caller) =>
        addSampleData(runtime, caller, { users, audit }),
      );
      report(
        options,
        { users, audit },
        `Added ${users} sample people and ${audit} sample sign-ins.`,
      );
    });
}
