import { isSafeWebAddress } from '#contract/access/applications';
import {
  commandFor,
  launcher,
  type LaunchOutcome,
  type Permit,
  type ProofNeeded,
} from '#contract/access/launcher';
import { occupantOf, type Stage } from '#contract/hosting/desktop';
import { refusal, type InputOf } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { openInBrowser } from '../browser.ts';
import type { LogFile } from '../log-file.ts';
import type { OperatorSession } from '../operator-session.ts';
import { fillIn } from './fill.ts';
import { IsolatedWindows } from './isolated-windows.ts';
import { allowedPrograms, startProgram } from './program.ts';
import { SitePage } from './site-page.ts';

/** Opens the operator's applications. Stored credentials pass through here, and never reach the window. */
export class Launcher {
  readonly #operator: () => OperatorSession;
  readonly #log: LogFile;
  readonly #windows: IsolatedWindows;
  #screen = '';
  /** Counts changes of screen, so that an answer that arrives after a lock or a sign-out opens nothing. */
  #screenChanges = 0;

  constructor(operator: () => OperatorSession, log: LogFile, onTypedBadge: (text: string) => void) {
    this.#operator = operator;
    this.#log = log;
    this.#windows = new IsolatedWindows({
      onTypedBadge,
      onActivity() {
        Promise.try(() => operator().call(sessions.keepAlive, {})).catch(() => undefined);
      },
    });
  }

  follow(stage: Stage): void {
    const screen = `${stage.name} ${occupantOf(stage) ?? ''}`;
    if (screen !== this.#screen) this.#screenChanges += 1;
    this.#screen = screen;
    this.#windows.follow(stage);
  }

  async open(
    request: InputOf<typeof launcher.open>,
  ): Promise<ProofNeeded | { state: 'opened'; outcome: LaunchOutcome }> {
    const allowed = allowedPrograms(this.#log);
    const step = await this.#onThisScreen(
      this.#operator().call(launcher.open, { ...request, allowedPrograms: allowed }),
    );
    if (step.state === 'proofNeeded') return step;
    return { state: 'opened', outcome: await this.#carryOut(step, allowed) };
  }

  async openInBrowser(request: InputOf<typeof launcher.address>): Promise<void> {
    const { url } = await this.#onThisScreen(this.#operator().call(launcher.address, request));
    await openInBrowser(checked(url));
  }

  async #onThisScreen<Value>(asking: Promise<Value>): Promise<Value> {
    const before = this.#screenChanges;
    const value = await asking;
    if (before !== this.#screenChanges) throw refusal('notAllowedNow');
    return value;
  }

  async #carryOut(permit: Permit, allowed: string[]): Promise<LaunchOutcome> {
    const { name, settings, userName, credential } = permit;
    if (settings.kind === 'thickClient' || settings.kind === 'bridge') {
      // The machine's policy binds the service too, so its word is not taken for this.
      await startProgram(commandFor(settings, allowed, userName));
      return { name: 'done' };
    }

    const { origin } = new URL(checked(settings.url));
    const window = this.#windows.create(name);
    const page = new SitePage(window.webContents, origin, () => this.#windows.isUsable);
    const cause = await page.load(settings.url);
    if (cause && !window.isDestroyed()) {
      window.destroy();
      throw refusal('launchSiteUnreachable', { origin, cause });
    }
    return fillIn(page, settings, credential).finally(() => page.release());
  }
}

function checked(url: string): string {
  if (!isSafeWebAddress(url)) throw refusal('browserNotOpened');
  return url;
}
