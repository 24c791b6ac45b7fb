import { Activity, useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { createBrowserRouter, Navigate, RouterProvider, type RouteObject } from 'react-router-dom';
import { menuFor } from '../../contract/roles/index.ts';
import type { Operator } from '../../contract/sessions/index.ts';
import {
  OperatorContext,
  QueryCache,
  useConsoleState,
  useMay,
  useOperator,
  useTapDelivery,
  type PageRoute,
} from '../core/index.ts';
import { IdleGuard, LockScreen } from '../features/sessions/index.ts';
import { notifyStrayTap } from '../ui/index.ts';
import { pages } from './compose.ts';
import { CrashPage, DeadEnd } from './DeadEnds.tsx';
import { Shell } from './Shell.tsx';

function Guard({ page, Screen }: { page: PageRoute; Screen: ComponentType }): ReactNode {
  return useMay()(page.permission) ? <Screen /> : <DeadEnd kind="forbidden" />;
}

function Home(): ReactNode {
  const [first] = menuFor(useOperator().permissions);
  return first && <Navigate to={first.path} replace />;
}

async function routeFor(page: PageRoute): Promise<RouteObject> {
  const element = <Guard page={page} Screen={await page.load()} />;
  return { path: page.path, handle: page, errorElement: <CrashPage />, element };
}

type Router = ReturnType<typeof createBrowserRouter>;

/** Every page is loaded once someone has signed in, so that no tap ever waits for code. */
function useRouter(): Router | undefined {
  const [router, setRouter] = useState<Router>();
  useEffect(() => {
    const creating = Promise.all(pages.map(routeFor)).then((routes) => {
      const children = [
        { index: true, element: <Home /> },
        ...routes,
        { path: '*', element: <DeadEnd kind="notFound" /> },
      ];
      return createBrowserRouter([
        { path: '/', element: <Shell />, errorElement: <CrashPage />, children },
      ]);
    });
    void creating.then(setRouter);
    return () => void creating.then((created) => created.dispose());
  }, []);
  return router;
}

function Console({ router }: { router: Router }): ReactNode {
  useTapDelivery(notifyStrayTap);
  return (
    <>
      <RouterProvider key={useConsoleState().language} router={router} />
      <IdleGuard />
    </>
  );
}

/** While it is locked, the console is hidden and still, and keeps what was being typed. */
export function SignedIn({
  operator,
  isLocked,
}: {
  operator: Operator;
  isLocked: boolean;
}): ReactNode {
  const router = useRouter();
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
