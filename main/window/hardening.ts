import { app, session, type Session, type WebContents } from 'electron';
import { isSafeWebAddress } from '#contract/access/applications';
import { appOrigin } from './app-protocol.ts';

const isolatedSessions = new WeakSet<Session>();

/** For other people's sites: they may go from page to page, and get nothing of this computer's. */
export function isolate(storage: Session): void {
  isolatedSessions.add(storage);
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

/** Applies to every page that this app could ever create. Must be called before the app is ready. */
export function hardenAllPages(): void {
  app.on('web-contents-created', (_, contents) => {
    // A page opens nothing by itself. What goes to the system browser goes through main/browser.ts.
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    if (isolatedSessions.has(contents.session)) return keepToTheWeb(contents);
    contents.on('will-frame-navigate', (event) => {
      const isReload = event.isMainFrame && event.url === contents.getURL();
      if (!isReload) event.preventDefault();
    });
    contents.on('will-redirect', (event) => event.preventDefault());
  });
}

/** The one that is ever granted is a camera, with no sound, to the console's own page during a capture. */
export function guardPermissions(needsCamera: () => boolean): void {
  const { defaultSession } = session;
  const allows = (
    permission: string,
    media: string | undefined,
    page: string | undefined,
  ): boolean =>
    permission === 'media' &&
    media === 'video' &&
    !!page?.startsWith(`${appOrigin}/`) &&
    needsCamera();
  defaultSession.setPermissionRequestHandler((_, permission, grant, details) => {
    const media = 'mediaTypes' in details ? details.mediaTypes?.join() : undefined;
    grant(allows(permission, media, details.requestingUrl));
  });
  defaultSession.setPermissionCheckHandler((_, permission, __, { mediaType, requestingUrl }) =>
    allows(permission, mediaType, requestingUrl),
  );
  defaultSession.setDevicePermissionHandler(() => false);
  defaultSession.on('will-download', (event) => event.preventDefault());
  // The checker fetches its dictionaries from the internet.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}
