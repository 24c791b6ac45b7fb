import { atom, useAtom } from 'jotai';
import {
  ArrowLeftRight,
  CircleHelp,
  PanelLeftClose,
  PanelLeftOpen,
  type LucideIcon,
} from 'lucide-react';
import {
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type ReactNode,
  type RefObject,
} from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { Link } from 'react-router-dom';
import { menuFor } from '#contract/people/roles';
import { message, paths, productVersion } from '#contract/platform/core';
import { t, useBranding, useConsoleState, useOperator } from '#renderer/core';
import { Brand, Button, Stack, Text } from '#renderer/ui';
import { isClosedTo, pages } from './compose.ts';
import { useOperatorActions } from './operator-actions.ts';
import styles from './SideMenu.module.css';

/** Null until the person chooses, and the menu then follows the window's width. */
const isCollapsedAtom = atom<boolean | null>(null);

const roomyWidth = 1050;

/** Whether the shell around the menu is too narrow for its labels. The demo's panel takes room too. */
function useIsCramped(menu: RefObject<HTMLElement | null>): boolean {
  const [isCramped, setCramped] = useState(false);
  useLayoutEffect(() => {
    const shell = menu.current?.parentElement;
    if (!shell) return undefined;
    // A locked console is hidden, and so has no width.
    const measure = (): void =>
      void (shell.clientWidth && setCramped(shell.clientWidth < roomyWidth));
    const observer = new ResizeObserver(measure);
    observer.observe(shell);
    measure();
    return () => observer.disconnect();
  }, [menu]);
  return isCramped;
}

function Footer(): ReactNode {
  const { hostName, mspCode } = useOperator().company;
  const lines = [
    hostName,
    mspCode && t('shell.mspCode', { code: mspCode }),
    t('shell.version', { version: productVersion }),
    useConsoleState().language !== 'en' && t('shell.machineTranslated'),
  ];
  return (
    <Stack gap={0}>
      {lines.filter(Boolean).map((line, index) => (
        <Text key={index} muted small>
          {line}
        </Text>
      ))}
    </Stack>
  );
}

function SwitchLink({ isCollapsed }: { isCollapsed: boolean }): ReactNode {
  const { switchBack } = useOperatorActions();
  const maySwitch = useOperator().permissions.includes('accounts.switch');
  if (!switchBack && !maySwitch) return null;
  const label = t(switchBack ? 'switching.backShort' : 'switching.link');
  const shared = { className: styles.link, 'aria-label': label };
  const content = (
    <>
      <ArrowLeftRight size={18} aria-hidden />
      {!isCollapsed && label}
    </>
  );
  return (
    <li>
      {switchBack ? (
        <AriaButton {...shared} onPress={switchBack.run}>
          {content}
        </AriaButton>
      ) : (
        <Link {...shared} to={paths.accounts}>
          {content}
        </Link>
      )}
    </li>
  );
}

interface SideMenuProps {
  currentPath: string | undefined;
  onHelp: () => void;
}

export function SideMenu({ currentPath, onHelp }: SideMenuProps): ReactNode {
  const [chosen, setCollapsed] = useAtom(isCollapsedAtom);
  const menu = useRef<HTMLElement>(null);
  const isCramped = useIsCramped(menu);
  const isCollapsed = chosen ?? isCramped;
  useEffect(() => {
    menu.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [currentPath]);
  const operator = useOperator();
  const open = menuFor(operator.permissions, operator).filter(
    ({ path }) => !isClosedTo(operator, path),
  );
  const sections = Map.groupBy(open, ({ section }) => section);
  const link = (path: string, title: string, Icon: LucideIcon | undefined): ReactNode => (
    <li key={path}>
      <Link
        to={path}
        className={styles.link}
        aria-current={path === currentPath ? 'page' : undefined}
        title={isCollapsed ? title : undefined}
      >
        {Icon && <Icon size={18} aria-hidden />}
        {!isCollapsed && title}
      </Link>
    </li>
  );

  return (
    <nav
      ref={menu}
      className={styles.menu}
      aria-label={t('shell.menu')}
      data-collapsed={isCollapsed || undefined}
    >
      <Link to="/" className={styles.home}>
        <Brand hidesName={isCollapsed} branding={useBranding()} />
      </Link>
      <div className={styles.entries}>
        {[...sections].map(([section, entries]) => (
          <div key={section}>
            {section && !isCollapsed && (
              <div className={styles.section}>{message('menu', section)}</div>
            )}
            <ul>
              {entries.map(({ name, path }) =>
                link(path, message('menu', name), pages.find((page) => page.path === path)?.icon),
              )}
            </ul>
          </div>
        ))}
        <div className={styles.end}>
          <ul>
            <SwitchLink isCollapsed={isCollapsed} />
            <li>
              <AriaButton className={styles.link} aria-label={t('shell.help')} onPress={onHelp}>
                <CircleHelp size={18} aria-hidden />
                {!isCollapsed && t('shell.help')}
              </AriaButton>
            </li>
          </ul>
          <div className={styles.footer}>
            {!isCollapsed && <Footer />}
            <Button
              variant="quiet"
              icon={isCollapsed ? PanelLeftOpen : PanelLeftClose}
              aria-label={t(isCollapsed ? 'shell.expand' : 'shell.collapse')}
              onPress={() => setCollapsed(!isCollapsed)}
            />
          </div>
        </div>
      </div>
    </nav>
  );
}
