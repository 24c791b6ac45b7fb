import path from 'node:path';
import {
  demoCompany,
  DemoInbox,
  eraseDemo,
  isDemoSeeded,
  openDemo,
  simulatedReader,
} from './demo/index.ts';
import { Desk, type Emit } from './desk.ts';

export const demoFolderIn = (home: string): string => path.join(home, 'demo');

/** Holds the open desk, and swaps it between the real profile and the demo's. */
export class Workspace {
  desk: Desk;
  /** It listens only while the demo is open. */
  demoInbox = new DemoInbox();
  readonly #home: string;
  readonly #emit: Emit;
  readonly #windowLoaded: Promise<unknown>;

  constructor(home: string, isDemo: boolean, windowLoaded: Promise<unknown>, emit: Emit) {
    this.#windowLoaded = windowLoaded;
    this.#home = home;
    this.#emit = emit;
    this.desk = this.#open(isDemo);
  }

  async switchTo(profile: 'real' | 'demo' | 'freshDemo'): Promise<void> {
    await this.desk.close();
    this.demoInbox.close();
    this.demoInbox = new DemoInbox();
    if (profile === 'freshDemo') await eraseDemo(demoFolderIn(this.#home));
    this.desk = this.#open(profile !== 'real');
  }

  #open(isDemo: boolean): Desk {
    const folder = isDemo ? demoFolderIn(this.#home) : this.#home;
    const desk = new Desk({
      folder,
      emit: this.#emit,
      windowLoaded: this.#windowLoaded,
      seedDemo: isDemo ? (gateway) => openDemo(gateway, folder, this.demoInbox) : undefined,
      usualHostName: isDemo ? demoCompany.hostName : undefined,
    });
    if (isDemo) desk.readers.show(simulatedReader);

    // A demo whose filling was cut short has people that nobody holds the passwords of.
    if (isDemo && !isDemoSeeded(folder)) void eraseDemo(folder).then(() => desk.start());
    else void desk.start();
    return desk;
  }
}
