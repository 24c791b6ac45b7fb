import type { ConsoleState, DesktopOperation, Stage } from '#contract/hosting/desktop';
import type { Operation } from '#contract/platform/core';

/** Whether the window may have main pass this call to the service, on the screen that it is on. */
export function mayCallService({ bridge }: Operation, stage: Stage): boolean {
  if (bridge === 'open') return ['signedOut', 'locked', 'signedIn'].includes(stage.name);
  if (bridge === 'visitorOnly') return stage.name === 'confined';
  const isAlways = bridge === 'always' || bridge === 'releases';
  if (stage.name === 'locked') return isAlways;
  if (stage.name === 'confined') return isAlways || bridge === 'confined';
  return stage.name === 'signedIn' && bridge !== 'mainOnly';
}

export function mayCallDesktop(
  operation: DesktopOperation,
  { stage, isDemo }: Pick<ConsoleState, 'stage' | 'isDemo'>,
): boolean {
  const { stages, permission, demoOnly } = operation;
  if (demoOnly && !isDemo) return false;
  if (stages !== 'any' && !stages.includes(stage.name)) return false;
  return (
    !permission || (stage.name === 'signedIn' && stage.operator.permissions.includes(permission))
  );
}
