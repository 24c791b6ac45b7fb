import type { LucideIcon } from 'lucide-react';
import { createElement, type ComponentType, type ReactNode } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { menuEntry, type MenuName } from '#contract/people/roles';
import { message, type Permission, type PlanFeature } from '#contract/platform/core';
import type { Operator } from '#contract/sign-in/sessions';
import { useOperator } from './console-state.ts';
import type { Loader } from './deferred.tsx';
import { textOr } from './text.ts';

/** One route. The router, the side menu, Ctrl+K and the permission check are all made from these. */
export interface PageRoute {
  path: string;
  title: () => string;
  permission?: Permission | undefined;
  planFeature?: PlanFeature | undefined;
  load: Loader;
  /** Its code loads at sign-in, and not at its first visit, so that no tap ever waits for it. */
  isPreloaded?: true;
  /** Given for a page that Ctrl+K can open. */
  icon?: LucideIcon;
  /** Other words that Ctrl+K finds it by. */
  keywords?: string;
  /** For a page that is not in the menu, the path of the list that it belongs under. */
  parent?: string;
  /** The part of the manual that explains it, from `docs/`. Without one, its parent's does. */
  help?: string;
  /** The side menu makes way for it. */
  isFullWindow?: true;
  /** For a page that is of use only to some of those who may open it. */
  isOfferedTo?: (operator: Operator) => boolean;
}

/** What a feature gives the console. */
export interface ConsoleFeature {
  pages?: PageRoute[];
  /** These are about the person themself, and so are closed while they manage a customer. */
  personalPages?: PageRoute[];
  /** Present on every page. */
  companions?: ComponentType[];
}

export function menuPage(name: MenuName, icon: LucideIcon, load: Loader): PageRoute {
  const { path, help, permission, needs, planFeature } = menuEntry(name);
  return {
    path,
    help,
    permission,
    planFeature,
    isOfferedTo: (operator) => !needs || Boolean(operator[needs]),
    icon,
    load,
    keywords: textOr(`keywords.${name}`, ''),
    title: () => message('menu', name),
  };
}

/** For a page that is given what higher features plug into it. */
export function withProps<Props extends object>(load: Loader<Props>, props: Props): Loader {
  return async () => {
    const { default: Screen } = await load();
    return { default: () => createElement(Screen, props) };
  };
}

/** Another name for a page. `to` is given the path's `:id`. */
export function leadsTo(path: string, to: (id: string, operator: Operator) => string): PageRoute {
  function Redirect(): ReactNode {
    return createElement(Navigate, { to: to(useParams().id ?? '', useOperator()), replace: true });
  }
  return { path, title: () => '', load: () => Promise.resolve({ default: Redirect }) };
}
