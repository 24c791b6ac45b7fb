/** With one of these, Chromium shows a file or a test pattern as if it were a camera. */
const switches = [
  'use-fake-device-for-media-stream',
  'use-file-for-fake-video-capture',
  'use-fake-ui-for-media-stream',
];

/**
 * At an approved station a file would stand in for anyone's face. So an installed app takes one
 * only if it was packaged for tests, which its manifest says from inside the sealed archive.
 */
export function cameraTrust(app: {
  isPackaged: boolean;
  hasSwitch(name: string): boolean;
  manifest(): { allowsFileCamera?: unknown };
}): 'real' | 'simulated' | 'refused' {
  if (!switches.some((name) => app.hasSwitch(name))) return 'real';
  return !app.isPackaged || app.manifest().allowsFileCamera === true ? 'simulated' : 'refused';
}
