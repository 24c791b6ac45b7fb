import type { Command } from 'commander';
import { addSampleData } from '#service';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, report, wholeNumber, type OutputOptions } from '../terminal.ts';

const signInsForEachPerson = 2;

interface SampleOptions extends CompanyOption, OutputOptions {
  users: number;
  audit?: number;
  everything?: true;
}

export function addSampleCommand(program: Command): void {
  program
    .command('sample')
    .description('add invented people and history, marked as such; refused once real people exist')
    .requiredOption('--users <count>', 'how many people', wholeNumber(0, 1_000_000))
    .option('--audit <count>', 'how many sign-in records', wholeNumber(0, 10_000_000))
    .option(
      '--everything',
      'also groups, badges, factors, devices, prescribers, attendance and history',
    )
    .option(...companyFlag)
    .option(...jsonFlag)
    .action(async (options: SampleOptions) => {
      const { users, everything, audit = everything ? users * signInsForEachPerson : 0 } = options;
      await inCompany(options, (runtime, caller) =>
        addSampleData(runtime, caller, { users, audit, everything }),
      );
      const more = everything
        ? ', with groups, badges, factors, devices, prescribers and attendance'
        : '';
      report(
        options,
        { users, audit, everything },
        `Added ${users} sample people and ${audit} sample sign-ins${more}.`,
      );
    });
}
