import type { Command } from 'commander';
import { rescueOwner } from '#service';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, report, type OutputOptions } from '../terminal.ts';

export function addRescueCommand(program: Command): void {
  program
    .command('rescue')
    .description(
      'let a locked-out owner back in for an hour, whatever the policy says; this is logged',
    )
    .argument('<user>', "the owner's user name")
    .option(...companyFlag)
    .option(...jsonFlag)
    .action(async (userName: string, options: CompanyOption & OutputOptions) => {
      const rescue = await inCompany(options, (runtime, caller) =>
        rescueOwner(runtime, caller, userName),
      );
      const lines = [
        `Temporary password: ${rescue.temporaryPassword}`,
        `Temporary code:     ${rescue.temporaryCode}`,
        `Until ${rescue.expiresAt}, ${userName} can sign in with the password alone, and must then choose a new one.`,
        'The code works once, where Lanyard asks for a second factor.',
      ];
      report(options, rescue, lines.join('\n'));
    });
}
