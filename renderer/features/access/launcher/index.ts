export { launcherKinds, rpaPages } from './kinds/index.ts';
export * from './own/pages.ts';
