import { LayoutGrid } from 'lucide-react';
import { message, paths } from '#contract/platform/core';
import { leadsTo, menuPage, t, withProps, type PageRoute } from '#renderer/core';
import type { LauncherView } from './LauncherPage.tsx';

const loadLauncher = (view: LauncherView) => withProps(() => import('./LauncherPage.tsx'), view);

const loadForm = () => import('./OwnApplicationPages.tsx');

const under = (path: string, title: () => string, load: PageRoute['load']): PageRoute => ({
  path,
  title,
  load,
  parent: paths.launcher,
});

const part = (path: string, only: NonNullable<LauncherView['only']>): PageRoute =>
  under(path, () => t(`launcher.parts.${only}`), loadLauncher({ only }));

const usualTitle = (): string => message('menu', 'launcher');
const addTitle = (): string => t('launcher.own.add');

export const launcherPage = menuPage('launcher', LayoutGrid, loadLauncher({}));

/** Where the launcher leads, in the console and in a browser alike. */
export const launcherPages: PageRoute[] = [
  under(
    `${paths.launch}/:request?`,
    () => t('launcher.opening'),
    () => import('./LaunchPage.tsx'),
  ),
  part(paths.ownWebApplications, 'web'),
  part(paths.ownThickClients, 'thickClient'),
  part(paths.ownBridges, 'bridge'),
  {
    path: paths.compactLauncher,
    help: 'help-desk/launcher.md#my-applications',
    title: usualTitle,
    load: loadLauncher({ isCompact: true }),
  },
  leadsTo(paths.compactSignIn, () => paths.compactLauncher),
  leadsTo(paths.landing, () => paths.launcher),
  under(paths.ownApplicationTypes, addTitle, () => import('./TypesPage.tsx')),
  under(paths.addOwnApplication, addTitle, async () => ({
    default: (await loadForm()).AddOwnPage,
  })),
  under(paths.addOwnFromType, addTitle, async () => ({ default: (await loadForm()).AddOwnPage })),
  under(
    paths.editOwnApplication,
    () => t('launcher.own.edit'),
    async () => ({ default: (await loadForm()).EditOwnPage }),
  ),
];
