import type { WebContents } from 'electron';
import { setTimeout as pause } from 'node:timers/promises';
import type { LaunchOutcome } from '../../contract/launcher/index.ts';
import { actInPage, type PageAnswer, type PageTask } from './in-page.ts';

/** Any number that Electron does not use itself. */
const ownWorld = 1701;
const lookEveryMs = 100;
const answersWithinMs = 3000;
const appearsWithinMs = 10_000;

/** Ends the filling early, for good: a page that comes back later gets nothing. */
export class Stopped extends Error {
  readonly outcome: LaunchOutcome;

  constructor(outcome: LaunchOutcome) {
    super(outcome.name);
    this.outcome = outcome;
  }
}

/** The top frame of an isolated window, for as long as it stays on one origin. */
export class SitePage {
  readonly #contents: WebContents;
  readonly #origin: string;
  readonly #isAllowed: () => boolean;

  constructor(contents: WebContents, origin: string, isAllowed: () => boolean) {
    this.#contents = contents;
    this.#origin = origin;
    this.#isAllowed = isAllowed;
  }

  /** False if the element is not there, or the page is still on its way. */
  async act(task: Omit<PageTask, 'origin'>): Promise<boolean> {
    if (!this.#isReady()) return false;
    const given = JSON.stringify({ ...task, origin: this.#origin });
    const code = `(${actInPage.toString()})(${given})`;
    const acting = this.#contents.executeJavaScriptInIsolatedWorld(ownWorld, [{ code }]).then(
      (answer: PageAnswer) => answer,
      () => 'absent',
    );
    const answer: unknown = await Promise.race([acting, pause(answersWithinMs)]);
    // A page that leaves at a click never answers, and must not be clicked again.
    const mayHaveLeft = task.action === 'click' || task.action === 'submit';
    return answer === 'done' || (answer === undefined && mayHaveLeft);
  }

  async open(path: string): Promise<boolean> {
    if (!(await this.soon(() => Promise.resolve(this.#isReady())))) return false;
    return this.#contents.loadURL(this.#origin + path).then(
      () => true,
      (error: unknown) => isSuperseded(error),
    );
  }

  /** Tries until the attempt succeeds, and says whether it did in time. */
  async soon(attempt: () => Promise<boolean>): Promise<boolean> {
    const end = performance.now() + appearsWithinMs;
    while (!(await attempt())) {
      if (performance.now() > end) return false;
      await pause(lookEveryMs);
    }
    return true;
  }

  #isReady(): boolean {
    if (this.#contents.isDestroyed() || !this.#isAllowed())
      throw new Stopped({ name: 'interrupted' });
    if (this.#contents.isLoadingMainFrame()) return false;
    const { origin } = this.#contents.mainFrame;
    if (origin !== this.#origin) throw new Stopped({ name: 'otherOrigin', origin });
    return true;
  }
}

/** A page that sends the window on at once aborts its own load, and that is no failure. */
export const isSuperseded = (error: unknown): boolean => causeOf(error) === 'ERR_ABORTED';

export const causeOf = (error: unknown): string => (error as { code?: string }).code ?? '';
