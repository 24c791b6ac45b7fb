import type { Command } from 'commander';
import { confirmAsHost } from '#service';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, report, type OutputOptions } from '../terminal.ts';

type Options = CompanyOption & OutputOptions;

async function confirm(
  userName: string | undefined,
  options: Options,
  news: string,
): Promise<void> {
  await inCompany(options, (runtime, caller) => confirmAsHost(runtime, caller, { userName }));
  report(options, { confirmed: true }, `${news} The daily analysis will show this.`);
}

export function addEpcsCommands(program: Command): void {
  const epcs = program
    .command('epcs')
    .description('stand in as the second person when no seat holder can; this is logged');
  epcs
    .command('confirm-factors')
    .description(
      "let a seat holder's present factors sign, once you know that they alone have them",
    )
    .argument('<user>', "the seat holder's user name")
    .option(...companyFlag)
    .option(...jsonFlag)
    .action((userName: string, options: Options) =>
      confirm(userName, options, `The factors of ${userName} sign again.`),
    );
  epcs
    .command('confirm-rules')
    .description('confirm the proposal that is open under EPCS set-up')
    .option(...companyFlag)
    .option(...jsonFlag)
    .action((options: Options) => confirm(undefined, options, 'The proposed rules are in force.'));
}
