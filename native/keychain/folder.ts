import { homedir } from 'node:os';
import path from 'node:path';

export function defaultProfileFolder(): string {
  const { LANYARD_HOME, APPDATA, XDG_CONFIG_HOME } = process.env;
  if (LANYARD_HOME) return path.resolve(LANYARD_HOME);
  if (process.platform === 'darwin')
    return path.join(homedir(), 'Library/Application Support/Lanyard');
  const base = process.platform === 'win32' ? APPDATA : XDG_CONFIG_HOME;
  return path.join(base || path.join(homedir(), '.config'), 'Lanyard');
}
