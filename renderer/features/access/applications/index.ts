import { AppWindow, Braces, Stethoscope } from 'lucide-react';
import { paths, type Permission } from '#contract/platform/core';
import {
  deferred,
  menuPage,
  t,
  withProps,
  type ConsoleFeature,
  type PageRoute,
} from '#renderer/core';
import type { ApplicationCard, Kinds } from './kind.ts';
import {
  addApplicationPath,
  applicationPath,
  chooseKindPath,
  editApplicationPath,
} from './path.ts';

export { AnyonePicker } from './AnyonePicker.tsx';
export { ApplicationIcon } from './ApplicationIcon.tsx';
export { CopyButton } from './CopyButton.tsx';
export { kindForm } from './kind-form.tsx';
export * from './kind.ts';
export { useApplicationOptions } from './options.ts';
export * from './path.ts';
export { SaveButton } from './SaveButton.tsx';

const Guide = deferred(() => import('./CallGuide.tsx'));

export const callerKinds: Pick<Kinds, 'api' | 'epic'> = {
  api: {
    icon: Braces,
    Form: deferred(async () => ({ default: (await import('./caller-forms.tsx')).ApiForm })),
    Guide,
  },
  epic: {
    icon: Stethoscope,
    Form: deferred(async () => ({ default: (await import('./caller-forms.tsx')).EpicForm })),
    Guide,
  },
};

const under = (path: string, permission: Permission, load: PageRoute['load']): PageRoute => ({
  path,
  permission,
  load,
  title: () =>
    t(permission === 'applications.add' ? 'applications.add' : 'applications.application'),
  parent: paths.applications,
});

export function applicationsFeature(plugged: {
  kinds: Kinds;
  cards: ApplicationCard[];
}): ConsoleFeature {
  const pages: PageRoute[] = [
    menuPage('applications', AppWindow, () => import('./ApplicationsPage.tsx')),
    under(
      applicationPath(':id'),
      'applications.view',
      withProps(() => import('./ApplicationPage.tsx'), plugged),
    ),
    {
      ...under(
        chooseKindPath,
        'applications.add',
        withProps(() => import('./ChooseKindPage.tsx'), plugged),
      ),
      icon: AppWindow,
    },
    under(
      addApplicationPath(':kind'),
      'applications.add',
      withProps(
        async () => ({ default: (await import('./FormPages.tsx')).AddApplicationPage }),
        plugged,
      ),
    ),
    under(
      editApplicationPath(':id'),
      'applications.edit',
      withProps(
        async () => ({ default: (await import('./FormPages.tsx')).EditApplicationPage }),
        plugged,
      ),
    ),
  ];
  return { pages };
}
