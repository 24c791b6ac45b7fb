import { app, session } from 'electron';

/** Applies to every page that this app could ever create. Must be called before the app is ready. */
export function hardenAllPages(): void {
  app.on('web-contents-created', (_, contents) => {
    // The console has no outside links, so nothing is opened: not here, and not in a browser.
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => {
      const isReload = event.isMainFrame && event.url === contents.getURL();
      if (!isReload) event.preventDefault();
    });
    contents.on('will-redirect', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

export function refuseAllPermissions(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_, __, grant) => grant(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.setDevicePermissionHandler(() => false);
  defaultSession.on('will-download', (event) => event.preventDefault());
  // The checker fetches its dictionaries from the internet.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}
