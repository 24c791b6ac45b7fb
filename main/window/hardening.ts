import { app, session, type Session, type WebContents } from 'electron';
import { appOrigin } from './app-protocol.ts';

/** The pages of any other session may go nowhere. */
export const pageGuards = new WeakMap<Session, (contents: WebContents) => void>();

/** Applies to every page that this app could ever create. Must be called before the app is ready. */
export function hardenAllPages(): void {
  app.on('web-contents-created', (_, contents) => {
    // A page opens nothing by itself. What goes to the system browser goes through main/browser.ts.
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    const guard = pageGuards.get(contents.session);
    if (guard) return guard(contents);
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
