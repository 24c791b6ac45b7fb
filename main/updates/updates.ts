import type { AppUpdater, CancellationToken } from 'electron-updater';
import type { Installer, UpdateProgress, UpdateStatus } from '#contract/hosting/desktop';
import { refusal } from '#contract/platform/core';
import type { MachinePolicy } from '../machine-policy.ts';
import { causeOf, updateFailure } from './update-failures.ts';

/** All but the first two are asked each time, since they can change while the console runs. */
export interface UpdateSurroundings {
  installer: Installer;
  builtInFeed: string | undefined;
  isDemo(): boolean;
  policy(): MachinePolicy;
  isSwitchedOff(): boolean;
  storeSwitch(isOff: boolean): void;
  note(facts: object): void;
  loadUpdater(): Promise<AppUpdater>;
}

/** One look at one feed, and what came of it. */
interface Attempt {
  feed: string;
  progress: UpdateProgress;
  checkedAt?: string;
  download?: CancellationToken | undefined;
}

/** Finds and downloads updates. It installs one only when a person says so. */
export class Updates {
  readonly #around: UpdateSurroundings;
  #updater: AppUpdater | undefined;
  #attempt: Attempt | undefined;
  #work = Promise.resolve();

  constructor(surroundings: UpdateSurroundings) {
    this.#around = surroundings;
  }

  get status(): UpdateStatus {
    const { installer, builtInFeed } = this.#around;
    const { allowUpdates, updateFeed } = this.#around.policy();
    const feed = updateFeed ?? builtInFeed ?? null;
    const attempt = this.#attempt?.feed === feed ? this.#attempt : undefined;
    const at = (progress: UpdateStatus['progress']): UpdateStatus => ({
      progress,
      feed,
      isManaged: allowUpdates !== undefined,
      checkedAt: attempt?.checkedAt ?? null,
    });

    if (installer === 'npm' || installer === 'folder' || installer === 'msi')
      return at({ name: 'unavailable', reason: installer });
    // Anyone can be the demo's owner, and its switch is not the real profile's.
    if (this.#around.isDemo()) return at({ name: 'unavailable', reason: 'demo' });
    if (allowUpdates === false) return at({ name: 'off' });
    if (!feed) return at({ name: 'unavailable', reason: 'noFeed' });
    if (!allowUpdates && this.#around.isSwitchedOff()) return at({ name: 'off' });
    return at(attempt?.progress ?? { name: 'waiting' });
  }

  /** Says whether updates are on. The outcome shows in `status`. */
  check(): boolean {
    const { progress, feed } = this.status;
    if (!feed || progress.name === 'off' || progress.name === 'unavailable') return false;
    if (progress.name === 'checking' || progress.name === 'downloading') return true;

    this.#abandon();
    const attempt: Attempt = (this.#attempt = { feed, progress: { name: 'checking' } });
    // The updater would answer a second question with the answer to one that is still open.
    this.#work = this.#work.then(async () => {
      attempt.progress = await this.#fetch(attempt, progress);
      this.#around.note({ update: attempt.progress, feed });
    });
    return true;
  }

  switchTo(isOn: boolean): void {
    if (this.status.isManaged) throw refusal('updatesManaged');
    this.#around.storeSwitch(!isOn);
    this.#around.note({ updates: isOn ? 'on' : 'off' });
    if (!this.check()) this.#abandon();
  }

  /** The console quits if this succeeds, so it settles only to say why it did not. */
  async install(): Promise<never> {
    const { progress } = this.status;
    const updater = this.#updater;
    if (progress.name !== 'ready' || !updater) throw refusal('updateNotReady');
    this.#around.note({ installing: progress.version });
    const error = await new Promise<Error>((resolve) => {
      updater.once('error', resolve);
      updater.quitAndInstall(true, true);
    });
    this.#around.note({ notInstalled: causeOf(error) });
    throw refusal('updateNotInstalled', { cause: causeOf(error) });
  }

  #abandon(): void {
    this.#attempt?.download?.cancel();
    this.#attempt = undefined;
  }

  async #fetch(attempt: Attempt, before: UpdateProgress): Promise<UpdateProgress> {
    let step: 'checking' | 'downloading' = 'checking';
    try {
      const updater = (this.#updater ??= await this.#around.loadUpdater());
      if (this.#attempt !== attempt) return { name: 'waiting' };
      updater.setFeedURL({ provider: 'generic', url: attempt.feed });
      const found = await updater.checkForUpdates();
      attempt.checkedAt = new Date().toISOString();
      if (this.#attempt !== attempt) return { name: 'waiting' };
      if (!found?.isUpdateAvailable) return { name: 'current' };

      const { version } = found.updateInfo;
      attempt.download = found.cancellationToken;
      attempt.progress = { name: (step = 'downloading'), version, percent: 0 };
      updater.removeAllListeners('download-progress').on('download-progress', ({ percent }) => {
        attempt.progress = { name: 'downloading', version, percent };
      });
      await updater.downloadUpdate(attempt.download);
      return { name: 'ready', version };
    } catch (error) {
      if (this.#attempt !== attempt) return { name: 'waiting' };
      // What has been downloaded is no worse for the network's being down now.
      if (step === 'checking' && before.name === 'ready') return before;
      return { name: 'failed', failure: updateFailure(error, step, attempt.feed) };
    }
  }
}
