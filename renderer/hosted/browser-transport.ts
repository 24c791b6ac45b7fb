import { allOperations } from '#contract';
import {
  desktop,
  initialConsoleState,
  outsidePages,
  type ConsoleState,
  type DesktopEvents,
  type DesktopHandlers,
} from '#contract/hosting/desktop';
import { ceremonyFor, newVerifier } from '#contract/methods/passkeys';
import { users } from '#contract/people/users';
import { branding, noBranding } from '#contract/platform/branding';
import { companies, defaultSettings, type Company } from '#contract/platform/companies';
import {
  failureOf,
  isRefusal,
  organizationPath,
  parseInput,
  refusal,
  type Failure,
  type InputOf,
  type Language,
  type Operation,
  type Result,
} from '#contract/platform/core';
import { sessions, type SignInStep } from '#contract/sign-in/sessions';
import type { Transport } from '#renderer/core';
import { callService } from './call-service.ts';
import { cancelCeremony, runCeremony } from './ceremony.ts';
import { askProviderInWindow, cancelProviderWait } from './provider-window.ts';

const serviceOperations = new Map(allOperations.map((operation) => [operation.name, operation]));

type SignInCall = (typeof sessions)['signIn' | 'answer' | 'goOn' | 'choosePassword' | 'choosePin'];

interface SignOn {
  ticket: string;
  onSignedIn(): void;
}

/** Does for a hosted page what main does for the console, so that the same screens serve both. */
export class BrowserTransport implements Transport {
  /** Set where a sign-in leads to an application, and not into Lanyard's own pages. */
  #signOn: SignOn | undefined;
  #state: ConsoleState = {
    ...initialConsoleState,
    isHosted: true,
    languages: defaultSettings.languages,
  };
  #look = noBranding;
  #usualLanguage: Language = 'en';
  #pickedLanguage: Language | undefined;
  #hostName: string | undefined;
  readonly #listeners = new Set<(state: ConsoleState) => void>();

  /** Takes on a company's look and languages. */
  async showCompany(hostName: string): Promise<void> {
    if (hostName === this.#hostName) return;
    const { companyName, languages, defaultLanguage, versionId, ...found } = await callService(
      branding.forHost,
      { hostName },
    );
    [this.#hostName, this.#look, this.#usualLanguage] = [
      hostName,
      found.branding ?? noBranding,
      defaultLanguage,
    ];
    document.title = companyName;
    if (this.#look.favicon)
      document.querySelector('link[rel=icon]')?.setAttribute('href', this.#look.favicon);
    this.#show({
      companyName,
      companyHostName: hostName,
      languages,
      brandingVersion: `${hostName} ${versionId}`,
    });
  }

  signInFor(signOn: SignOn): void {
    this.#signOn = signOn;
  }

  /** Goes into the session that the cookie holds, or to sign-in. */
  async openPortal(): Promise<void> {
    try {
      await this.#enter();
    } catch (error) {
      const ended = isRefusal(error, 'unauthorized', 'credentialMissing')
        ? undefined
        : failureOf(error);
      this.#showSignedOut((await this.#findCompany()) ?? ended);
    }
  }

  /** Returns the only company, if there is just one. */
  async #askWhatIsServed(): Promise<Company | null> {
    const { onlyCompany, isSignUpOpen } = await callService(companies.handshake, {});
    this.#show({ hasOtherCompanies: !onlyCompany, isSignUpOpen });
    return onlyCompany;
  }

  /** The one that the address names, or else the only one. Says why a named one cannot be had. */
  async #findCompany(): Promise<Failure | undefined> {
    const [, first = '', inPath] = location.pathname.split('/');
    const named =
      (`/${first.toLowerCase()}` === organizationPath && inPath) ||
      new URLSearchParams(location.search).get('company');
    try {
      const onlyCompany = await this.#askWhatIsServed();
      const hostName = named ?? onlyCompany?.hostName;
      if (hostName) await this.showCompany(hostName);
      return undefined;
    } catch (error) {
      return failureOf(error);
    }
  }

  /** The choice goes into the address, so that a bookmark or a reload keeps it. */
  async #chooseCompany(host: string | null): Promise<void> {
    const url = new URL(location.href);
    if (url.pathname.toLowerCase().startsWith(organizationPath)) url.pathname = '/login';
    if (!host) {
      url.searchParams.delete('company');
      return location.assign(url);
    }
    const { hostName } = await callService(companies.lookUp, { host });
    url.searchParams.set('company', hostName);
    history.replaceState(null, '', url);
    this.#showSignedOut();
    await this.showCompany(hostName);
  }

  on<Name extends keyof DesktopEvents>(
    event: Name,
    listener: (payload: DesktopEvents[Name]) => void,
  ): () => void {
    // A browser has no readers and no event stream, so its state is all that changes.
    if (event !== 'state') return () => undefined;
    const hear = listener as (state: ConsoleState) => void;
    this.#listeners.add(hear);
    return () => this.#listeners.delete(hear);
  }

  async call(name: string, input: unknown): Promise<Result<unknown>> {
    try {
      return { ok: true, value: await this.#dispatch(name, input) };
    } catch (error) {
      const isSignedIn = this.#state.stage.name === 'signedIn';
      if (isSignedIn && isRefusal(error, 'unauthorized', 'credentialMissing'))
        this.#showSignedOut(refusal('unauthorized').failure);
      return { ok: false, failure: failureOf(error) };
    }
  }

  async #dispatch(name: string, input: unknown): Promise<unknown> {
    const remote: Operation | undefined = serviceOperations.get(name);
    if (remote) {
      const asksCompany = 'companyHostName' in remote.input.shape;
      const fields = input as Record<string, unknown>;
      const sent = asksCompany ? this.#inCompany(fields) : fields;
      const output = await callService(remote, sent, this.#signOn?.ticket);
      // Enrolling may have changed the person's own details.
      if (remote.audit === 'factorSet' && this.#state.stage.name === 'signedIn')
        await this.#enter();
      return output;
    }
    const key = Object.entries(desktop).find(([, operation]) => operation.name === name)?.[0];
    const handler = this.#handlers[key as keyof DesktopHandlers] as
      ((input: unknown) => unknown) | undefined;
    if (!handler) throw refusal('notAllowedNow');
    return handler(input);
  }

  #inCompany<Input extends { companyHostName?: string | undefined }>(input: Input): Input {
    return { ...input, companyHostName: input.companyHostName ?? this.#hostName };
  }

  readonly #advance =
    <Step extends SignInCall>(operation: Step) =>
    async (input: InputOf<Step>) => {
      const step = (await this.#dispatch(operation.name, input)) as SignInStep;
      if (step.state !== 'signedIn') return step;
      if (this.#signOn) this.#signOn.onSignedIn();
      else await this.#enter();
      return null;
    };

  readonly #handlers: Partial<DesktopHandlers> = {
    state: () => this.#state,
    branding: () => this.#look,
    chooseCompany: (input) =>
      this.#chooseCompany(parseInput(desktop.chooseCompany.input, input).hostName),
    signIn: this.#advance(sessions.signIn),
    answer: this.#advance(sessions.answer),
    choosePassword: this.#advance(sessions.choosePassword),
    goOn: this.#advance(sessions.goOn),
    choosePin: this.#advance(sessions.choosePin),
    signOut: async () => {
      await callService(sessions.signOut, {});
      this.#showSignedOut();
      await this.#askWhatIsServed().catch(() => undefined);
    },
    setLanguage: async ({ language }) => {
      this.#pickedLanguage = language;
      this.#show({});
      if (this.#state.stage.name === 'signedIn')
        await callService(users.chooseLanguage, { language });
    },
    copyText: ({ text }) => navigator.clipboard.writeText(text),
    openOutside: ({ page }) => void window.open(outsidePages[page], '_blank', 'noopener'),
    askPasskey: async (request) => {
      const { codeChallenge, answerWith } = await newVerifier();
      const { operation, input } = ceremonyFor(this.#inCompany(request), { codeChallenge });
      const { ticket } = await callService(operation, input);
      return answerWith((await runCeremony(ticket)).code);
    },
    cancelPasskey: cancelCeremony,
    askProvider: (request) => askProviderInWindow(this.#inCompany(request)),
    cancelProvider: cancelProviderWait,
  };

  async #enter(): Promise<void> {
    const operator = await callService(sessions.operator, {});
    await this.showCompany(operator.company.hostName);
    this.#show({ stage: { name: 'signedIn', operator } });
  }

  #showSignedOut(ended?: Failure): void {
    this.#show({ stage: { name: 'signedOut', ended } });
  }

  #show(change: Partial<ConsoleState>): void {
    const state = { ...this.#state, ...change };
    const own = 'operator' in state.stage ? state.stage.operator.user.language : null;
    const wanted = [
      this.#pickedLanguage,
      own,
      ...navigator.languages.map((tag) => tag.slice(0, 2)),
    ];
    const language = wanted
      .map((code) => state.languages.find((offered) => offered === code))
      .find(Boolean);
    this.#state = { ...state, language: language ?? this.#usualLanguage };
    for (const listener of this.#listeners) listener(this.#state);
  }
}
