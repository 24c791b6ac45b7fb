import { Activity, type ComponentType, type ReactNode } from 'react';
import { Navigate, RouterProvider, type RouteObject } from 'react-router-dom';
import { menuFor } from '#contract/people/roles';
import type { Operator } from '#contract/sign-in/sessions';
import {
  deferred,
  OperatorContext,
  QueryCache,
  useConsoleState,
  useMay,
  useOperator,
  useRouter,
  useTapDelivery,
  type PageRoute,
  type Router,
} from '#renderer/core';
import { homeForDuty } from '#renderer/features/epcs';
import { FreshFactorGuard, LockScreen } from '#renderer/features/sign-in/flow';
import { IdleGuard } from '#renderer/features/sign-in/sessions';
import { notifyStrayTap } from '#renderer/ui';
import { isClosedTo, pages } from './compose.ts';
import { CustomerFrame } from './CustomerFrame.tsx';
import { CrashPage, DeadEnd } from './DeadEnds.tsx';
import { Shell } from './Shell.tsx';

function Guard({ page, Screen }: { page: PageRoute; Screen: ComponentType }): ReactNode {
  const may = useMay();
  if (isClosedTo(useOperator(), page.path)) return <DeadEnd kind="personal" />;
  return may(page.permission) ? <Screen /> : <DeadEnd kind="forbidden" />;
}

function Home(): ReactNode {
  const operator = useOperator();
  const path = homeForDuty(operator) ?? menuFor(operator.permissions)[0]?.path;
  return path && <Navigate to={path} replace />;
}

async function routeFor(page: PageRoute): Promise<RouteObject> {
  const Screen = page.isPreloaded ? (await page.load()).default : deferred(page.load);
  const element = <Guard page={page} Screen={Screen} />;
  return { path: page.path, handle: page, errorElement: <CrashPage />, element };
}

async function routes(): Promise<RouteObject[]> {
  const children = [
    ...['', 'home', 'dashboard', 'admin'].map((path) => ({ path, element: <Home /> })),
    ...(await Promise.all(pages.map(routeFor))),
    { path: '*', element: <DeadEnd kind="notFound" /> },
  ];
  return [{ path: '/', element: <Shell />, errorElement: <CrashPage />, children }];
}

function Console({ router }: { router: Router }): ReactNode {
  useTapDelivery(notifyStrayTap);
  return (
    <FreshFactorGuard>
      <CustomerFrame>
        <RouterProvider key={useConsoleState().language} router={router} />
      </CustomerFrame>
      <IdleGuard />
    </FreshFactorGuard>
  );
}

/** While it is locked, the console is hidden and still, and keeps what was being typed. */
export default function SignedIn({
  operator,
  isLocked,
}: {
  operator: Operator;
  isLocked: boolean;
}): ReactNode {
  const router = useRouter(routes);
  return (
    <OperatorContext value={operator}>
      <QueryCache>
        <Activity mode={isLocked ? 'hidden' : 'visible'}>
          {router && <Console router={router} />}
        </Activity>
        {isLocked && <LockScreen operator={operator} />}
      </QueryCache>
    </OperatorContext>
  );
}
