import type { Command } from 'commander';
import { localTimeZone, parseInput, type ParsedInputOf } from '#contract/platform/core';
import { namesIn, setup } from '#contract/sign-in/setup';
import { createCompany, refuseIfWeakPassword } from '#service';
import { localActor, openLocalService } from '../local-service.ts';
import { explain, jsonFlag, readPassword, report, type OutputOptions } from '../terminal.ts';

interface InitOptions extends OutputOptions {
  name: string;
  host: string;
  admin: string;
  email: string;
  firstName?: string;
  lastName?: string;
  timeZone?: string;
}

const flags = {
  companyName: '--name',
  hostName: '--host',
  userName: '--admin',
  email: '--email',
  firstName: '--first-name',
  lastName: '--last-name',
  timeZone: '--time-zone',
  password: '--password-stdin',
};

async function inputFrom(
  options: InitOptions,
  password: string,
): Promise<ParsedInputOf<typeof setup.createFirstOwner>> {
  const { name, host, admin, email, firstName = admin, lastName } = options;
  try {
    const input = parseInput(setup.createFirstOwner.input, {
      companyName: name,
      hostName: host,
      userName: admin,
      email,
      firstName,
      lastName,
      timeZone: options.timeZone ?? localTimeZone(),
      password,
    });
    // Here as well as in the service, so that a refusal leaves no database or key behind.
    await refuseIfWeakPassword(password, namesIn(input));
    return input;
  } catch (error) {
    throw new Error(explain(error, flags), { cause: error });
  }
}

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('create the first company and its owner')
    .requiredOption('--name <name>', "the company's name")
    .requiredOption('--host <host>', "the company's host name, such as st-marys")
    .requiredOption('--admin <user>', "the owner's user name")
    .requiredOption('--email <address>', "the owner's mail address")
    .requiredOption('--password-stdin', "read the owner's password from standard input")
    .option('--first-name <name>', "the owner's first name (default: the user name)")
    .option('--last-name <name>', "the owner's last name")
    .option(
      '--time-zone <zone>',
      "an IANA name, such as America/Chicago (default: this computer's)",
    )
    .option(...jsonFlag)
    .action(async (options: InitOptions) => {
      const input = await inputFrom(options, await readPassword({ isNew: true }));
      const service = await openLocalService();
      try {
        const created = await createCompany(
          service,
          { actor: localActor(), runsInstallation: true },
          input,
        );
        const lines = [
          `${created.companyName} is set up. Sign in as ${input.userName}.`,
          'It is backed up each day. Keep this recovery phrase away from this computer, since it alone opens the backups:',
          `  ${created.recoveryPhrase}`,
        ];
        report(options, created, lines.join('\n'));
      } finally {
        await service.close();
      }
    });
}
