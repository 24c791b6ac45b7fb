import type { ConsoleFeature } from '#renderer/core';
import { rpaPages } from './kinds/index.ts';
import { launcherPage, launcherPages } from './own/pages.ts';

export { launcherKinds, rpaPages } from './kinds/index.ts';
export * from './own/pages.ts';

export const launcherFeature: ConsoleFeature = {
  pages: rpaPages,
  personalPages: [launcherPage, ...launcherPages],
};
