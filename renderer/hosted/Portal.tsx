import { LogOut } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Outlet, RouterProvider, Navigate, useLocation } from 'react-router-dom';
import { desktop } from '#contract/hosting/desktop';
import { paths } from '#contract/platform/core';
import type { Operator } from '#contract/sign-in/sessions';
import { RequestedErrorPage } from '../app/DeadEnds.tsx';
import {
  OperatorContext,
  t,
  useBranding,
  useCall,
  useConsoleState,
  useOperator,
  useRouter,
  type PageRoute,
} from '#renderer/core';
import { ownDelegationsPage } from '#renderer/features/access/delegations';
import { launcherPage, launcherPages } from '#renderer/features/access/launcher';
import { PasskeyOffer } from '#renderer/features/methods/passkeys';
import { changePasswordPage, FreshFactorGuard } from '#renderer/features/sign-in/flow';
import { IdleGuard } from '#renderer/features/sign-in/sessions';
import { ownBadgePage, ownPages } from '#renderer/features/support/self-service';
import {
  Brand,
  brandColours,
  Button,
  LanguagePicker,
  notifyFailure,
  TabLinks,
  TwoLines,
} from '#renderer/ui';
import styles from './Portal.module.css';

const tabs = [launcherPage, ownDelegationsPage, ...ownPages];

function Frame(): ReactNode {
  const call = useCall();
  const branding = useBranding();
  const { user, company } = useOperator();
  const { pathname } = useLocation();
  // On the body, since dialogs open outside this frame.
  useEffect(() => {
    const colours = brandColours(branding);
    for (const [token, colour] of Object.entries(colours))
      document.body.style.setProperty(token, String(colour));
    return () => {
      for (const token of Object.keys(colours)) document.body.style.removeProperty(token);
    };
  }, [branding]);

  return (
    <div className={styles.portal}>
      <header>
        <Brand branding={branding} />
        <TwoLines strong note={company.companyName}>
          {user.fullName}
        </TwoLines>
        <Button icon={LogOut} onPress={() => void call(desktop.signOut, {}).catch(notifyFailure)}>
          {t('shell.signOut')}
        </Button>
      </header>
      <div className={styles.above} hidden={pathname === paths.compactLauncher}>
        <TabLinks
          label={t('shell.menu')}
          tabs={tabs.map(({ path, title }) => ({
            label: title(),
            to: path,
            isCurrent: path === pathname,
          }))}
        />
        <PasskeyOffer />
      </div>
      <main>
        <Outlet />
      </main>
      <footer>
        <LanguagePicker />
      </footer>
    </div>
  );
}

async function routes() {
  const routeFor = async ({ path, load }: PageRoute) => ({
    path,
    Component: (await load()).default,
  });
  const pages = await Promise.all(
    [...tabs, ...launcherPages, ownBadgePage, changePasswordPage].map(routeFor),
  );
  const home = <Navigate to={paths.launcher} replace />;
  const error = { path: `${paths.error}/:request?`, Component: RequestedErrorPage };
  return [
    {
      element: <Frame />,
      children: [
        ...pages,
        error,
        { path: paths.account, element: <Navigate to={paths.signInMethods} replace /> },
        { path: '*', element: home },
        { path: '/', element: home },
      ],
    },
  ];
}

/** The launcher and the self-service pages, for a browser. */
export default function Portal({ operator }: { operator: Operator }): ReactNode {
  const router = useRouter(routes);
  const { language } = useConsoleState();
  return (
    <OperatorContext value={operator}>
      <FreshFactorGuard>
        {router && <RouterProvider key={language} router={router} />}
      </FreshFactorGuard>
      <IdleGuard />
    </OperatorContext>
  );
}
