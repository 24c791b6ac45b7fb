import { app, session } from 'electron';

/** Applies to every page that this app could ever create. Must be called before the app is ready. */
export function hardenAllPages(): void {
  app.on('web-contents-created', (_, contents) => {
    // A page opens nothing by itself. What goes to the system browser goes through main/browser.ts.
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
