import type { Command } from 'commander';
import { parseInput, type ParsedInputOf } from '../../contract/core/index.ts';
import { setup } from '../../contract/setup/index.ts';
import { createCompany } from '../../service/index.ts';
import { localActor, openLocalService } from '../local-service.ts';
import { explain, jsonFlag, readPassword, report, type OutputOptions } from '../terminal.ts';

interface InitOptions extends OutputOptions {
  name: string;
  host: string;
  admin: string;
  email: string;
  firstName?: string;
  lastName?: string;
}

const flags = {
  companyName: '--name',
  hostName: '--host',
  userName: '--admin',
  email: '--email',
  firstName: '--first-name',
  lastName: '--last-name',
  password: '--password-stdin',
};

function inputFrom(
  options: InitOptions,
  password: string,
): ParsedInputOf<typeof setup.createFirstOwner> {
  const { name, host, admin, email, firstName = admin, lastName } = options;
  try {
    return parseInput(setup.createFirstOwner.input, {
      companyName: name,
      hostName: host,
      userName: admin,
      email,
      firstName,
      lastName,
      password,
    });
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
    .option(...jsonFlag)
    .action(async (options: InitOptions) => {
      const input = inputFrom(options, await readPassword());
      const service = await openLocalService();
      try {
        const created = await createCompany(
          service,
          { actor: localActor(), runsInstallation: true },
          input,
        );
        report(options, created, `${created.companyName} is set up. Sign in as ${input.userName}.`);
      } finally {
        await service.close();
      }
    });
}
