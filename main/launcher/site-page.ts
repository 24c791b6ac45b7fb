import type { WebContents } from 'electron';
import { setTimeout as pause } from 'node:timers/promises';
import type { LaunchOutcome } from '#contract/access/launcher';
import { actInPage, type PageTask } from './in-page.ts';
import { leaveOwnWorld, runInOwnWorld } from './own-world.ts';

const lookEveryMs = 100;
const answersWithinMs = 3000;
const appearsWithinMs = 10_000;
const arrivesWithinMs = 30_000;
/** Many pages wire up their form at `load`, so one that is still loading gets a moment for that. */
const settlesWithinMs = 1000;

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
  #parsedAt = Infinity;

  constructor(contents: WebContents, origin: string, isAllowed: () => boolean) {
    this.#contents = contents;
    this.#origin = origin;
    this.#isAllowed = isAllowed;
    contents.on('did-start-navigation', ({ isMainFrame, isSameDocument }) => {
      if (isMainFrame && !isSameDocument) this.#parsedAt = Infinity;
    });
    contents.on('dom-ready', () => (this.#parsedAt = performance.now()));
  }

  /** Waits for the page, and not for its images. Gives the network's reason if it did not come. */
  async load(url: string): Promise<string | undefined> {
    const arrival = Promise.withResolvers<string | undefined>();
    const deadline = setTimeout(() => arrival.resolve('ERR_TIMED_OUT'), arrivesWithinMs);
    // Not `dom-ready`, which the page that reports a failure gives too.
    this.#contents.once('did-navigate', () => arrival.resolve(undefined));
    this.#contents.loadURL(url).then(
      () => arrival.resolve(undefined),
      // A page that sends the window on at once aborts its own load, and that is no failure.
      ({ code = 'ERR_FAILED' }: { code?: string }) =>
        arrival.resolve(code === 'ERR_ABORTED' ? undefined : code),
    );
    return arrival.promise.finally(() => clearTimeout(deadline));
  }

  release(): void {
    leaveOwnWorld(this.#contents);
  }

  /** False if the element is not there, or the page is still on its way. */
  async act(task: Omit<PageTask, 'origin'>): Promise<boolean> {
    if (!this.#isReady()) return false;
    const given = JSON.stringify({ ...task, origin: this.#origin });
    const code = `(${actInPage.toString()})(${given})`;
    const acting = runInOwnWorld(this.#contents, code).catch(() => 'absent');
    const answer: unknown = await Promise.race([acting, pause(answersWithinMs)]);
    // A page that leaves at a click never answers, and must not be clicked again.
    const mayHaveLeft = task.action === 'click' || task.action === 'submit';
    return answer === 'done' || (answer === undefined && mayHaveLeft);
  }

  async open(path: string): Promise<boolean> {
    if (!(await this.soon(() => Promise.resolve(this.#isReady())))) return false;
    return (await this.load(this.#origin + path)) === undefined;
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
    const hasSettled = performance.now() - this.#parsedAt > settlesWithinMs;
    if (this.#contents.isLoadingMainFrame() && !hasSettled) return false;
    const { origin } = this.#contents.mainFrame;
    if (origin !== this.#origin) throw new Stopped({ name: 'otherOrigin', origin });
    return true;
  }
}
