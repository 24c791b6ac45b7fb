import type { Command } from 'commander';
import { verifyChain } from '#service';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { jsonFlag, report, warn, type OutputOptions } from '../terminal.ts';

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('the audit log')
    .command('verify')
    .description('check that no record was edited, removed or reordered')
    .option(...companyFlag)
    .option(...jsonFlag)
    .action(async (options: CompanyOption & OutputOptions) => {
      const verdict = await inCompany(options, (runtime, caller) =>
        verifyChain(runtime.read(caller)),
      );
      report(
        options,
        verdict,
        `${verdict.records} records, ${verdict.intact ? 'intact' : 'NOT intact'}.`,
      );
      if (verdict.intact) return;
      warn(
        `The audit log has been altered: record ${verdict.brokenAt} is changed, out of place or missing.`,
      );
      process.exitCode = 1;
    });
}
