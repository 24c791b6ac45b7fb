import type { DesktopHandlers, upkeepDeclarations } from '../../contract/desktop/index.ts';
import type { Workspace } from '../workspace.ts';

export function startUpkeep(_workspace: Workspace): void {}

export function upkeepHandlers(
  _workspace: Workspace,
): Pick<DesktopHandlers, keyof typeof upkeepDeclarations> {
  return {};
}
