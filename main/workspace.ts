import {
  demoCompany,
  DemoInbox,
  eraseDemo,
  isDemoSeeded,
  openDemo,
  simulatedReader,
} from './demo/index.ts';
import { OpenProfile, type Emit } from './open-profile.ts';
import { demoFolderIn } from './paths.ts';

/** Holds the open desk, and swaps it between the real profile and the demo's. */
export class Workspace {
  openProfile: OpenProfile;
  /** It listens only while the demo is open. */
  demoInbox = new DemoInbox();
  readonly #home: string;
  readonly #emit: Emit;
  readonly #windowLoaded: Promise<unknown>;

  constructor(home: string, isDemo: boolean, windowLoaded: Promise<unknown>, emit: Emit) {
    this.#windowLoaded = windowLoaded;
    this.#home = home;
    this.#emit = emit;
    this.openProfile = this.#open(isDemo);
  }

  async switchTo(profile: 'real' | 'demo' | 'freshDemo'): Promise<void> {
    await this.openProfile.close();
    this.demoInbox.close();
    this.demoInbox = new DemoInbox();
    if (profile === 'freshDemo') await eraseDemo(demoFolderIn(this.#home));
    this.openProfile = this.#open(profile !== 'real');
  }

  #open(isDemo: boolean): OpenProfile {
    const folder = isDemo ? demoFolderIn(this.#home) : this.#home;
    const openProfile = new OpenProfile({
      folder,
      emit: this.#emit,
      windowLoaded: this.#windowLoaded,
      seedDemo: isDemo ? (gateway) => openDemo(gateway, folder, this.demoInbox) : undefined,
      usualHostName: isDemo ? demoCompany.hostName : undefined,
    });
    if (isDemo) openProfile.readers.show(simulatedReader);

    // A demo whose filling was cut short has people that nobody holds the passwords of.
    if (isDemo && !isDemoSeeded(folder)) void eraseDemo(folder).then(() => openProfile.start());
    else void openProfile.start();
    return openProfile;
  }
}
