import { AppWindowMac, Cable, Globe, ListOrdered } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { deferred, leadsTo, type PageRoute } from '#renderer/core';
import {
  addApplicationPath,
  editApplicationPath,
  type Kinds,
} from '#renderer/features/access/applications';
import { webTemplates } from '../own/templates.ts';

const Guide = deferred(() => import('./LaunchGuide.tsx'));
const loadForms = () => import('./forms.tsx');

export const launcherKinds: Pick<Kinds, 'web' | 'rpa' | 'thickClient' | 'bridge'> = {
  web: {
    icon: Globe,
    Form: deferred(async () => ({ default: (await loadForms()).WebForm })),
    Guide,
    templates: webTemplates,
  },
  rpa: {
    icon: ListOrdered,
    Form: deferred(async () => ({ default: (await loadForms()).RpaForm })),
    Guide,
  },
  thickClient: {
    icon: AppWindowMac,
    Form: deferred(async () => ({ default: (await loadForms()).ThickClientForm })),
    Guide,
    templates: [
      {
        name: 'Citrix Workspace',
        settingsAt: () => ({
          program:
            'C:\\Program Files (x86)\\Citrix\\ICA Client\\SelfServicePlugin\\SelfService.exe',
          arguments: ['-showAppPicker'],
        }),
      },
    ],
  },
  bridge: {
    icon: Cable,
    Form: deferred(async () => ({ default: (await loadForms()).BridgeForm })),
    Guide,
    templates: [
      { name: 'Remote Desktop', settingsAt: () => ({ protocol: 'rdp' }) },
      { name: 'SSH terminal', settingsAt: () => ({ protocol: 'ssh', userName: '{userName}' }) },
    ],
  },
};

/** RPA applications are in the catalogue with the rest. */
export const rpaPages: PageRoute[] = [
  leadsTo('/addrpaapplication', () => addApplicationPath('rpa')),
  leadsTo('/editrpaapplication/:id', editApplicationPath),
  leadsTo('/dashboard/rpaapplication', () => `${paths.applications}?kind=rpa`),
  leadsTo('/rpaapplication', () => `${paths.applications}?kind=rpa`),
];
