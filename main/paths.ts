import { app } from 'electron';
import path from 'node:path';

export function bundlePath(file: string): string {
  return path.join(app.getAppPath(), 'dist', file);
}

export const demoFolderIn = (home: string): string => path.join(home, 'demo');
