import { CircleAlert, Compass, ShieldX, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import {
  createBrowserRouter,
  Link,
  Navigate,
  RouterProvider,
  type RouteObject,
} from 'react-router-dom';
import type { Operator } from '../../contract/sessions/index.ts';
import {
  OperatorContext,
  QueryCache,
  t,
  useMay,
  useTapDelivery,
  type PageRoute,
} from '../core/index.ts';
import { Card, EmptyState, notifyStrayTap, Page } from '../ui/index.ts';
import { pages } from './compose.ts';
import { Shell } from './Shell.tsx';

function DeadEnd({
  kind,
  icon,
}: {
  kind: 'forbidden' | 'notFound' | 'crashed';
  icon: LucideIcon;
}): ReactNode {
  return (
    <Page title={t(`shell.${kind}.title`)} isNarrow>
      <Card>
        <EmptyState icon={icon} title={t(`shell.${kind}.body`)}>
          <Link to="/">{t('shell.home')}</Link>
        </EmptyState>
      </Card>
    </Page>
  );
}

function Guard({ page, children }: { page: PageRoute; children: ReactNode }): ReactNode {
  return useMay()(page.permission) ? children : <DeadEnd kind="forbidden" icon={ShieldX} />;
}

function Home(): ReactNode {
  const may = useMay();
  const first = pages.find(({ menu, permission }) => menu && may(permission));
  return first && <Navigate to={first.path} replace />;
}

async function routeFor(page: PageRoute): Promise<RouteObject> {
  const Screen = await page.load();
  return {
    path: page.path,
    handle: page,
    errorElement: <DeadEnd kind="crashed" icon={CircleAlert} />,
    element: (
      <Guard page={page}>
        <Screen />
      </Guard>
    ),
  };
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
        { path: '*', element: <DeadEnd kind="notFound" icon={Compass} /> },
      ];
      return createBrowserRouter([{ path: '/', element: <Shell />, children }]);
    });
    void creating.then(setRouter);
    return () => void creating.then((created) => created.dispose());
  }, []);
  return router;
}

export function SignedIn({ operator }: { operator: Operator }): ReactNode {
  const router = useRouter();
  useTapDelivery(notifyStrayTap);
  return (
    <OperatorContext value={operator}>
      <QueryCache>{router && <RouterProvider router={router} />}</QueryCache>
    </OperatorContext>
  );
}
