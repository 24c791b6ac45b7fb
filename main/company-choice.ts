import type { ConsoleState } from '#contract/hosting/desktop';
import { companies, type Company } from '#contract/platform/companies';
import type { Preferences } from './preferences.ts';
import type { Gateway } from './service/gateway.ts';

interface Surroundings {
  gateway: Gateway;
  preferences: Preferences;
  /** The company to sign in to until another is chosen. */
  usualHostName: string | undefined;
  show: (change: Partial<ConsoleState>) => void;
  chosen: (company: Company | null) => void;
}

/** The company that this desk signs in to. It is remembered, so that a badge tap needs no typing. */
export class CompanyChoice {
  readonly #around: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#around = surroundings;
  }

  /** Takes the only company, or else the last one chosen. Says whether the service has any. */
  async find(): Promise<boolean> {
    const { gateway, preferences, usualHostName, show } = this.#around;
    const remembered = preferences.get('companyHostName');
    const { isSetUp, onlyCompany } = await gateway.call(companies.handshake, {});
    if (!isSetUp) return false;
    show({ hasOtherCompanies: !onlyCompany });
    const host = remembered ?? usualHostName;
    // One that is shut out for now stays remembered, and a sign-in says what is wrong.
    const company =
      onlyCompany ?? (host && (await gateway.call(companies.lookUp, { host }).catch(() => null)));
    // Someone may have chosen while the service was being asked.
    if (company && preferences.get('companyHostName') === remembered) this.#take(company);
    return true;
  }

  async choose(host: string | null): Promise<void> {
    this.#take(host ? await this.#around.gateway.call(companies.lookUp, { host }) : null);
  }

  #take(company: Company | null): void {
    const { preferences, chosen } = this.#around;
    if (!company) preferences.delete('companyHostName');
    else if (company.hostName !== preferences.get('companyHostName'))
      preferences.set('companyHostName', company.hostName);
    chosen(company);
  }
}
