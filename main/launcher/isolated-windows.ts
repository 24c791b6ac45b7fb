import { BrowserWindow, clipboard, session, type Session, type WebPreferences } from 'electron';
import { randomUUID } from 'node:crypto';
import { isSafeWebAddress } from '#contract/access/applications';
import { occupantOf, type Stage } from '#contract/hosting/desktop';
import { isolate } from '../window/isolation.ts';
import { catchTypedBadges } from './typed-badges.ts';

/** There is no preload, and so no bridge. */
const webPreferences: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
  devTools: false,
  safeDialogs: true,
};

const look = { width: 1200, height: 800, autoHideMenuBar: true };
const deliberateInput = ['mouseDown', 'rawKeyDown', 'keyDown', 'mouseWheel', 'touchStart'];
const reportEveryMs = 10_000;

interface Listeners {
  onActivity: () => void;
  onTypedBadge: (text: string) => void;
}

/** The windows in which the operator has other people's sites open. Each launch has its own storage. */
export class IsolatedWindows {
  readonly #open = new Map<BrowserWindow, Session>();
  readonly #listeners: Listeners;
  #occupant: string | undefined;
  #hasOpenedAny = false;
  #isConcealed = false;
  #reportedAt = -Infinity;

  constructor(listeners: Listeners) {
    this.#listeners = listeners;
  }

  get isUsable(): boolean {
    return !this.#isConcealed;
  }

  create(name: string): BrowserWindow {
    // A partition whose name lacks `persist:` is kept in memory alone.
    const storage = session.fromPartition(`launch-${randomUUID()}`, { cache: false });
    isolate(storage);
    const window = new BrowserWindow({
      ...look,
      title: name,
      webPreferences: { ...webPreferences, session: storage },
    });
    this.#adopt(window, name, storage);
    this.#hasOpenedAny = true;
    return window;
  }

  /** They wait out of reach behind a lock or a visitor, and go when their operator does. */
  follow(stage: Stage): void {
    const occupant = occupantOf(stage);
    if (occupant !== this.#occupant) this.#leaveNothing();
    this.#occupant = occupant;

    const isConcealed = stage.name !== 'signedIn';
    if (isConcealed === this.#isConcealed) return;
    this.#isConcealed = isConcealed;
    for (const window of this.#open.keys()) {
      window.webContents.setAudioMuted(isConcealed);
      if (isConcealed) window.hide();
      else window.showInactive();
    }
  }

  #leaveNothing(): void {
    for (const window of [...this.#open.keys()]) if (!window.isDestroyed()) window.destroy();
    // What was copied from a chart would otherwise be the next person's to paste.
    if (this.#hasOpenedAny) clipboard.clear();
    this.#hasOpenedAny = false;
  }

  #adopt(window: BrowserWindow, name: string, storage: Session): void {
    const contents = window.webContents;
    this.#open.set(window, storage);
    window.on('closed', () => {
      this.#open.delete(window);
      if (![...this.#open.values()].includes(storage)) void wipe(storage);
    });
    window.on('show', () => this.#isConcealed && window.hide());

    // With no address bar, the title is what tells the person whose page this is.
    window.on('page-title-updated', (event) => event.preventDefault());
    contents.on('did-navigate', (_, url) => window.setTitle(`${name} – ${URL.parse(url)?.origin}`));

    contents.setWindowOpenHandler(({ url }) =>
      this.#isConcealed || !isSafeWebAddress(url)
        ? { action: 'deny' }
        : { action: 'allow', overrideBrowserWindowOptions: { ...look, webPreferences } },
    );
    contents.on('did-create-window', (child) => this.#adopt(child, name, storage));
    // Electron shows no question for this, so the window would never close.
    contents.on('will-prevent-unload', (event) => event.preventDefault());
    contents.on('input-event', (_, { type }) => deliberateInput.includes(type) && this.#noteWork());
    catchTypedBadges(contents, this.#listeners.onTypedBadge);
  }

  /** Or the console would find its operator idle, and close the window under their hands. */
  #noteWork(): void {
    if (this.#isConcealed || performance.now() - this.#reportedAt < reportEveryMs) return;
    this.#reportedAt = performance.now();
    this.#listeners.onActivity();
  }
}

async function wipe(storage: Session): Promise<void> {
  await Promise.allSettled([
    storage.clearData(),
    storage.clearAuthCache(),
    storage.closeAllConnections(),
  ]);
}
