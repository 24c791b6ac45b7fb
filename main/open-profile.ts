import { nativeTheme } from 'electron';
import { existsSync } from 'node:fs';
import {
  initialConsoleState,
  occupantOf,
  type ConsoleState,
  type desktop,
  type DesktopEvents,
} from '#contract/hosting/desktop';
import { users } from '#contract/people/users';
import type { Company } from '#contract/platform/companies';
import {
  failureOf,
  isRefusal,
  refusal,
  speak,
  type InputOf,
  type Language,
  type OutputOf,
} from '#contract/platform/core';
import { setup } from '#contract/sign-in/setup';
import { Profile } from '#native/keychain';
import { Appearance } from './appearance.ts';
import { CaptureController } from './capture/capture-controller.ts';
import { CompanyChoice } from './company-choice.ts';
import { Launcher } from './launcher/index.ts';
import { LogFile } from './log-file.ts';
import { readMachinePolicy } from './machine-policy.ts';
import { OperatorSession } from './operator-session.ts';
import { openPreferences, type Preferences } from './preferences.ts';
import { ReaderManager } from './reader-manager.ts';
import { isAway, ServerChoice, type Server } from './server-choice.ts';
import { EmbeddedService } from './service/embedded.ts';
import { Gateway } from './service/gateway.ts';
import { Session } from './service/session.ts';
import { StationAgent } from './station/agent.ts';
import { thisMachine } from './station/machine.ts';

export type Emit = <Name extends keyof DesktopEvents>(
  event: Name,
  payload: DesktopEvents[Name],
) => void;

interface DeskOptions {
  folder: string;
  emit: Emit;
  windowLoaded: Promise<unknown>;
  /** Makes this the demo, and fills its service the first time. */
  seedDemo?: ((gateway: Gateway) => Promise<void>) | undefined;
  /** The company to sign in to until another is chosen. */
  usualHostName?: string | undefined;
}

interface Connection {
  gateway: Gateway;
  operator: OperatorSession;
  company: CompanyChoice;
}

/** One open profile: its service or server, its readers, and the screen that it has reached. */
export class OpenProfile {
  readonly profile: Profile;
  readonly log: LogFile;
  readonly readers: ReaderManager;
  readonly capture: CaptureController;
  readonly appearance: Appearance;
  readonly launcher: Launcher;
  state: ConsoleState;
  readonly #options: DeskOptions;
  readonly #preferences: Preferences;
  readonly #server: ServerChoice;
  #embedded: EmbeddedService | undefined;
  #connection: Connection | undefined;
  #agent: StationAgent | undefined;
  #isClosed = false;

  constructor(options: DeskOptions) {
    const { folder, seedDemo } = options;
    this.#options = options;
    this.profile = new Profile(folder);
    this.log = new LogFile(folder, 'console');
    this.#preferences = openPreferences(folder);
    // The demo holds nothing real, and must never be pointed at a server.
    this.#server = new ServerChoice(this.profile, this.#preferences, () =>
      seedDemo ? { allowEmbeddedService: true } : readMachinePolicy(this.log),
    );
    this.appearance = new Appearance(folder);
    const theme = (nativeTheme.themeSource = this.#preferences.get('theme') ?? 'system');
    this.state = {
      ...initialConsoleState,
      isDemo: seedDemo !== undefined,
      profileFolder: folder,
      theme,
      ...this.appearance.stateAt({ name: 'starting' }),
    };
    this.readers = new ReaderManager(folder, this.#preferences, this.#emit);
    this.capture = new CaptureController(folder);
    this.launcher = new Launcher(
      () => this.connection.operator,
      this.log,
      (text) => this.readers.typed(text),
    );
  }

  get connection(): Connection {
    if (!this.#connection) throw refusal('notAllowedNow');
    return this.#connection;
  }

  /** Goes as far as it can: to first run, to sign-in, into the last session, or to what went wrong. */
  async start(): Promise<void> {
    const chosen = this.#server.state;
    const { serverAddress } = chosen;
    this.appearance.open(serverAddress ?? 'embedded');
    this.#show({ stage: { name: 'starting' }, ...chosen, isConnected: true });
    if (!serverAddress && !chosen.allowsEmbedded)
      return this.#show({ stage: { name: 'firstRun' } });
    try {
      const hasData =
        this.state.isDemo ||
        this.databaseUrl !== undefined ||
        existsSync(this.profile.databaseFile);
      if (!serverAddress && !hasData) {
        if (this.#preferences.has('embeddedCompanyName')) throw refusal('databaseMissing');
        return this.#show({ stage: { name: 'firstRun' } });
      }

      const gateway = this.#gatewayTo(serverAddress);
      void this.#options.windowLoaded
        .then(() => this.profile.keychain())
        .then((keychain) => this.#show({ hasKeychain: keychain !== null }));
      await this.#options.seedDemo?.(gateway);
      await this.#connect(gateway, serverAddress);
    } catch (error) {
      this.#fail(error);
    }
  }

  setUp(
    input: InputOf<typeof setup.createFirstOwner>,
  ): Promise<OutputOf<typeof setup.createFirstOwner>> {
    return this.#gatewayTo(null).call(setup.createFirstOwner, input);
  }

  async useServer(server: Server): Promise<{ fingerprint: string } | null> {
    const toCompare = await this.#server.join(server);
    if (!toCompare) await this.retry({});
    return toCompare;
  }

  async forgetServer(): Promise<void> {
    this.#server.forget();
    this.#show({ companyName: null, companyHostName: null });
    await this.retry({});
  }

  async retry({ remedy }: InputOf<typeof desktop.retry>): Promise<void> {
    await this.#disconnect();
    this.profile.lookForKeychainAgain();
    if (remedy === 'anotherPort') this.#preferences.delete('port');
    if (remedy === 'startAfresh') this.#preferences.delete('embeddedCompanyName');
    await this.start();
  }

  /** For work that needs the database to itself. The desk starts again however that ends. */
  async withServiceStopped<Value>(work: () => Promise<Value>): Promise<Value> {
    await this.#disconnect();
    try {
      return await work();
    } finally {
      await this.start();
    }
  }

  setTheme(theme: ConsoleState['theme']): void {
    this.#preferences.set('theme', theme);
    nativeTheme.themeSource = theme;
    this.#show({ theme });
  }

  async setLanguage(language: Language): Promise<void> {
    this.appearance.pickedLanguage = language;
    this.#show({});
    await this.#rememberLanguage();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.launcher.follow({ name: 'starting' });
    await Promise.all([this.#disconnect(), this.readers.stop(), this.capture.stop()]);
  }

  /** The demo must never be pointed at real data. */
  get databaseUrl(): string | undefined {
    return (!this.state.isDemo && process.env.LANYARD_DATABASE_URL) || undefined;
  }

  #gatewayTo(serverAddress: string | null): Gateway {
    if (serverAddress) return this.#server.gatewayTo(serverAddress);
    if (!this.state.allowsEmbedded) throw refusal('embeddedNotAllowed');
    this.#embedded ??= new EmbeddedService({
      profile: this.profile,
      preferences: this.#preferences,
      databaseUrl: this.databaseUrl,
      onFailure: (error) => this.#fail(error),
    });
    return new Gateway(this.#embedded, this.profile);
  }

  async #connect(gateway: Gateway, serverAddress: string | null): Promise<void> {
    const operator = new OperatorSession({
      gateway,
      session: new Session(gateway, this.profile, serverAddress ?? 'embedded'),
      preferences: this.#preferences,
      show: (change) => this.#show(change),
      changed: (topics) => {
        this.#emit('changed', topics);
        if (!topics || topics.includes('deviceCommands')) this.#agent?.look();
        if (!topics || topics.includes('branding'))
          this.#refreshAppearance(gateway, gateway.companyHostName);
      },
    });
    const company = new CompanyChoice({
      gateway,
      preferences: this.#preferences,
      usualHostName: this.#options.usualHostName,
      show: (change) => this.#show(change),
      chosen: (chosen) => this.#showCompany(gateway, chosen),
    });
    this.#connection = { gateway, operator, company };
    this.#agent?.stop();
    this.#agent = new StationAgent(gateway, thisMachine(this, operator), this.log);
    this.#agent.start();

    // A desk that has run before offers its form while the embedded service is still starting.
    // Calls wait for the service, so a sign-in that is sent early is not lost.
    const remembered = serverAddress ? undefined : this.#preferences.get('embeddedCompanyName');
    if (remembered !== undefined) {
      const companyHostName = this.#preferences.get('companyHostName') ?? null;
      this.#show({ companyName: remembered, companyHostName });
      await operator.resume();
      // On two cores, the service's start would hold the form back.
      await this.#options.windowLoaded;
    }

    const isSetUp = await company.find();
    if (!isSetUp && serverAddress) throw refusal('notSetUp');
    if (!isSetUp) return this.#show({ stage: { name: 'firstRun' } });
    if (remembered === undefined) await operator.resume();
  }

  #showCompany(gateway: Gateway, company: Company | null): void {
    const companyName = company?.companyName ?? null;
    if (!company) this.appearance.forget();
    this.#show({ companyName, companyHostName: company?.hostName ?? null });
    this.#refreshAppearance(gateway, company?.hostName);
    if (!this.state.serverAddress && companyName !== this.#preferences.get('embeddedCompanyName'))
      this.#preferences.set('embeddedCompanyName', companyName);
  }

  /** The screen has the cached look meanwhile, and keeps it if the service does not answer. */
  #refreshAppearance(gateway: Gateway, hostName: string | undefined): void {
    this.appearance.refresh(gateway, hostName).then(
      () => this.#show({}),
      () => undefined,
    );
  }

  /** An end user's choice follows them to other computers. */
  async #rememberLanguage(): Promise<void> {
    const { stage, languages } = this.state;
    const language = this.appearance.pickedLanguage;
    if (stage.name === 'signedIn' && language && languages.includes(language))
      await this.connection.operator.call(users.chooseLanguage, { language });
  }

  async #disconnect(): Promise<void> {
    const embedded = this.#embedded;
    this.#connection?.operator.stopFollowing();
    this.#agent?.stop();
    this.#connection = this.#embedded = undefined;
    await embedded?.stop();
  }

  #fail(error: unknown): void {
    this.#connection?.operator.stopFollowing();
    this.#agent?.stop();
    if (!isRefusal(error)) this.log.fault(error);
    const failure = failureOf(error);
    const isUnexplained = failure.error === 'unexpected' || failure.error === 'serviceCrashed';
    const lastLogLines = isUnexplained
      ? [...(this.#embedded?.log.lastLines ?? []), ...this.log.lastLines]
      : [];
    const stage = { name: 'failed', failure, lastLogLines } as const;
    this.#show({ stage });

    // A ward's computer may well start before its network does.
    const { serverAddress } = this.state;
    if (serverAddress && isAway(error))
      void this.#server
        .comesBack(serverAddress, () => this.state.stage === stage && !this.#isClosed)
        .then((isBack) => (isBack ? this.retry({}) : undefined));
  }

  #show(change: Partial<ConsoleState>): void {
    const [from, stage] = [this.state.stage.name, change.stage ?? this.state.stage];
    const hasMoved = stage.name !== from;
    const hasChangedHands = hasMoved || occupantOf(stage) !== occupantOf(this.state.stage);
    const hasSignedOut = stage.name === 'signedOut' && 'operator' in this.state.stage;
    // A language that is picked lasts through a sign-in and a lock, and not for the next person.
    if (hasMoved && (stage.name === 'signedOut' || [from, stage.name].includes('confined')))
      this.appearance.pickedLanguage = undefined;
    this.state = { ...this.state, ...change, ...this.appearance.stateAt(stage) };
    if ('operator' in stage && stage.operator.company.hostName === this.state.companyHostName)
      this.state.companyName = stage.operator.company.companyName;
    speak(this.state.language);
    this.launcher.follow(stage);
    this.#emit('state', this.state);
    if (hasChangedHands) this.capture.abandon();
    if (hasChangedHands) this.readers.listPorts(false);
    if (hasChangedHands && from === 'signedIn') this.readers.forgetTaps();
    // Whoever has left may have added the service's second company.
    if (hasSignedOut) this.#connection?.company.find().catch(() => undefined);
    if (hasMoved && from === 'signedOut') this.#rememberLanguage().catch(() => undefined);
  }

  readonly #emit: Emit = (event, payload) => {
    if (!this.#isClosed) this.#options.emit(event, payload);
  };
}
