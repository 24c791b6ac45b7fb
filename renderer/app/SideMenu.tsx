import { atom, useAtom } from 'jotai';
import { PanelLeftClose, PanelLeftOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { productVersion } from '../../contract/core/index.ts';
import { t, useMay, useOperator } from '../core/index.ts';
import { Brand, Button, Stack, Text } from '../ui/index.ts';
import { pages } from './compose.ts';
import styles from './SideMenu.module.css';

const isCollapsedAtom = atom(false);

export function SideMenu({ currentPath }: { currentPath: string | undefined }): ReactNode {
  const may = useMay();
  const { hostName } = useOperator().company;
  const [isCollapsed, setCollapsed] = useAtom(isCollapsedAtom);
  const entries = pages.flatMap(({ menu, ...page }) =>
    menu && may(page.permission) ? [{ ...page, ...menu }] : [],
  );

  return (
    <nav
      className={styles.menu}
      aria-label={t('shell.menu')}
      data-collapsed={isCollapsed || undefined}
    >
      <Link to="/" className={styles.home}>
        <Brand hidesName={isCollapsed} />
      </Link>
      {[...Map.groupBy(entries, ({ section }) => section)].map(([section, links]) => (
        <div key={section}>
          {!isCollapsed && <div className={styles.section}>{t(`shell.sections.${section}`)}</div>}
          <ul>
            {links.map(({ path, title, icon: Icon }) => (
              <li key={path}>
                <Link
                  to={path}
                  className={styles.link}
                  aria-current={path === currentPath ? 'page' : undefined}
                  title={isCollapsed ? title : undefined}
                >
                  <Icon size={18} aria-hidden />
                  {!isCollapsed && title}
                </Link>
              </li>
            ))}
          </ul>
        </div>
      ))}
      <div className={styles.footer}>
        {!isCollapsed && (
          <Stack gap={0}>
            <Text muted small>
              {hostName}
            </Text>
            <Text muted small>
              {t('shell.version', { version: productVersion })}
            </Text>
          </Stack>
        )}
        <Button
          variant="quiet"
          icon={isCollapsed ? PanelLeftOpen : PanelLeftClose}
          aria-label={t(isCollapsed ? 'shell.expand' : 'shell.collapse')}
          onPress={() => setCollapsed(!isCollapsed)}
        />
      </div>
    </nav>
  );
}
