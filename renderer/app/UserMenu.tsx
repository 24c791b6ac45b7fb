import { ChevronDown, CircleUser, LogOut } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { desktop, themes } from '../../contract/desktop/index.ts';
import { hasUnsavedWork, t, useCall, useConsoleState, useOperator } from '../core/index.ts';
import { accountPage } from '../features/sessions/index.ts';
import { Avatar, Button, DiscardDialog, Menu, notifyFailure } from '../ui/index.ts';
import styles from './Shell.module.css';

export function UserMenu(): ReactNode {
  const call = useCall();
  const navigate = useNavigate();
  const { user } = useOperator();
  const { theme: chosen } = useConsoleState();
  const [isAsking, setAsking] = useState(false);

  const signOut = (): void => {
    // A session that expires returns to its page. The next person after a sign-out starts afresh.
    history.replaceState(null, '', '/');
    call(desktop.signOut, {}).catch(notifyFailure);
  };
  const trigger = (
    <Button variant="quiet">
      <Avatar name={user.fullName} />
      <span className={styles.userName}>{user.fullName}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <>
      <Menu
        trigger={trigger}
        groups={[
          {
            heading: user.email ?? user.userName,
            actions: [
              {
                label: accountPage.title,
                icon: CircleUser,
                run: () => void navigate(accountPage.path),
              },
            ],
          },
          {
            heading: t('shell.appearance'),
            chosen: t(`shell.themes.${chosen}`),
            actions: themes.map((theme) => ({
              label: t(`shell.themes.${theme}`),
              run: () => void call(desktop.setTheme, { theme }),
            })),
          },
          {
            actions: [
              {
                label: t('shell.signOut'),
                icon: LogOut,
                run: () => (hasUnsavedWork() ? setAsking(true) : signOut()),
              },
            ],
          },
        ]}
      />
      {isAsking && <DiscardDialog onDiscard={signOut} onClose={() => setAsking(false)} />}
    </>
  );
}
