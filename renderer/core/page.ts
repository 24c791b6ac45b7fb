import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Permission } from '../../contract/core/index.ts';

/** One route. The router, the side menu and the permission check are all made from these. */
export interface PageRoute {
  path: string;
  title: string;
  permission?: Permission | undefined;
  load(): Promise<ComponentType>;
  menu?: { section: 'people' | 'desk' | 'company'; icon: LucideIcon };
  /** For a page that is not in the menu, the path of the list that it belongs under. */
  parent?: string;
}
