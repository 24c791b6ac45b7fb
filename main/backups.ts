import type { backupDeclarations, DesktopHandlers } from '../contract/desktop/index.ts';
import type { Desk } from './desk.ts';

export function backupHandlers(
  _desk: Desk,
): Pick<DesktopHandlers, keyof typeof backupDeclarations> {
  return {};
}
