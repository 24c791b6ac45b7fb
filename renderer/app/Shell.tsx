import { ChevronRight } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link, Outlet, useLocation, useMatches, useNavigate } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import {
  t,
  useBranding,
  useConsoleState,
  useMay,
  useOperator,
  type PageRoute,
} from '#renderer/core';
import { PlanBanners } from '#renderer/features/hosting/billing';
import { UpdateOffer } from '#renderer/features/hosting/updates';
import { PasskeyOffer } from '#renderer/features/methods/passkeys';
import { NotificationBell } from '#renderer/features/people/notifications';
import { Alert, brandColours, ReaderStatus } from '#renderer/ui';
import { companions, helpFor, parentOf } from './compose.ts';
import { useManual } from './manual/use-manual.tsx';
import { Palette } from './Palette.tsx';
import styles from './Shell.module.css';
import { SideMenu } from './SideMenu.tsx';
import { UserMenu } from './UserMenu.tsx';

function Trail({ page }: { page: PageRoute | undefined }): ReactNode {
  const { companyName } = useOperator().company;
  const parent = parentOf(page);
  const separator = <ChevronRight size={14} aria-hidden />;
  return (
    <div className={styles.trail}>
      <strong>{companyName}</strong>
      {parent && (
        <>
          {separator}
          <Link to={parent.path}>{parent.title()}</Link>
        </>
      )}
      {page && (
        <span className={styles.here}>
          {separator}
          {page.title()}
        </span>
      )}
    </div>
  );
}

export function Shell(): ReactNode {
  const { isConnected } = useConsoleState();
  const may = useMay();
  const isAtHome = !useOperator().switchedFrom;
  const page = useMatches().at(-1)?.handle as PageRoute | undefined;
  const { pathname } = useLocation();
  const navigate = useNavigate();
  const help = useManual(helpFor(page), () => void navigate(paths.help));
  const content = useRef<HTMLElement>(null);

  // A new page starts at its top, with the focus in it unless the page has placed that itself.
  useEffect(() => {
    content.current?.scrollTo(0, 0);
    if (!document.activeElement?.closest('main, [role=dialog]'))
      content.current?.focus({ focusVisible: false });
  }, [pathname]);

  return (
    <div className={styles.shell} style={brandColours(useBranding())}>
      {!page?.isFullWindow && (
        <SideMenu currentPath={page?.parent ?? page?.path} onHelp={help.open} />
      )}
      <header className={styles.header}>
        <Trail page={page} />
        {may('users.view') && <ReaderStatus />}
        <Palette />
        {isAtHome && <NotificationBell />}
        <UserMenu />
      </header>
      {help.manual}
      {/* Before the page, so that a page's own use for a tap comes later and wins. */}
      {companions.map((Companion, index) => (
        <Companion key={index} />
      ))}
      <main ref={content} className={styles.content} tabIndex={0}>
        {!isConnected && (
          <div className={styles.banner}>
            <Alert tone="caution">{t('shell.reconnecting')}</Alert>
          </div>
        )}
        <div className={styles.banner}>{isAtHome && <PasskeyOffer />}</div>
        <div className={styles.banner}>{page?.path === paths.dashboard && <UpdateOffer />}</div>
        {!page?.isFullWindow && <PlanBanners feature={page?.planFeature} />}
        <Outlet />
      </main>
    </div>
  );
}
