import type { Session, WebContents } from 'electron';
import { isSafeWebAddress } from '#contract/access/applications';
import { pageGuards } from './hardening.ts';

/** For other people's sites: they may go from page to page, and get nothing of this computer's. */
export function isolate(storage: Session): void {
  pageGuards.set(storage, keepToTheWeb);
  storage.setPermissionRequestHandler((_, __, grant) => grant(false));
  storage.setPermissionCheckHandler(() => false);
  storage.setDevicePermissionHandler(() => false);
  storage.on('will-download', (event) => event.preventDefault());
  storage.setSpellCheckerLanguages([]);
  storage.setSpellCheckerEnabled(false);
}

function keepToTheWeb(contents: WebContents): void {
  const check = (event: Electron.Event<{ url: string; isMainFrame: boolean }>): void => {
    const isInline = !event.isMainFrame && /^(about|blob|data):/.test(event.url);
    if (!isInline && !isSafeWebAddress(event.url)) event.preventDefault();
  };
  contents.on('will-frame-navigate', check);
  contents.on('will-redirect', check);
  // Left alone, Electron would offer any site the first certificate that this computer holds.
  contents.on('select-client-certificate', (event, _, __, choose) => {
    event.preventDefault();
    (choose as () => void)();
  });
}
