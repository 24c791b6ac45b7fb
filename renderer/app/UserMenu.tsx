import { useAtom } from 'jotai';
import { ChevronDown, CreditCard } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { desktop, themes } from '#contract/hosting/desktop';
import { paths } from '#contract/platform/core';
import { planName } from '#contract/platform/plans';
import { t, useCall, useConsoleState, useOperator, useShortcut } from '#renderer/core';
import { aboutPage } from '#renderer/features/hosting/updates';
import {
  Avatar,
  Button,
  DiscardDialog,
  Menu,
  notifyFailure,
  type MenuAction,
  type MenuGroup,
} from '#renderer/ui';
import { accountPages, isClosedTo } from './compose.ts';
import { pendingSignOutAtom, useOperatorActions } from './operator-actions.ts';
import styles from './Shell.module.css';

export function UserMenu(): ReactNode {
  const call = useCall();
  const navigate = useNavigate();
  const operator = useOperator();
  const { user, displayName, plan, permissions } = operator;
  const { theme: chosen, language: spoken, languages } = useConsoleState();
  const { lock, signOut, switchBack } = useOperatorActions();
  const [pending, setPending] = useAtom(pendingSignOutAtom);
  useShortcut('L', lock.run);

  const trigger = (
    <Button variant="quiet">
      <Avatar name={displayName} />
      <span className={styles.userName}>{displayName}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  const language: MenuGroup = {
    heading: t('shell.language'),
    chosen: t(`shell.languages.${spoken}`),
    actions: languages.map((code) => ({
      label: t(`shell.languages.${code}`),
      run: () => void call(desktop.setLanguage, { language: code }).catch(notifyFailure),
    })),
  };
  const ownPlan = plan && {
    label: t('ownPlan.youAreIn', { plan: planName(plan.subscriptionId) }),
    icon: CreditCard,
    run: () =>
      void navigate(permissions.includes('billing.view') ? paths.subscription : paths.upgrade),
  };
  const groups: MenuGroup[] = [
    {
      heading: user.email ?? user.userName,
      actions: [...accountPages, aboutPage]
        .filter(
          ({ isOfferedTo, path }) =>
            !isClosedTo(operator, path) && (isOfferedTo?.(operator) ?? true),
        )
        .map(({ title, icon, path }): MenuAction => ({
          label: title(),
          icon,
          run: () => void navigate(path),
        }))
        .concat(switchBack ?? []),
    },
    ...(ownPlan ? [{ actions: [ownPlan] }] : []),
    {
      heading: t('shell.appearance'),
      chosen: t(`shell.themes.${chosen}`),
      actions: themes.map((theme) => ({
        label: t(`shell.themes.${theme}`),
        run: () => void call(desktop.setTheme, { theme }),
      })),
    },
    ...(languages.length > 1 ? [language] : []),
    { actions: [lock, signOut] },
  ];
  return (
    <>
      <Menu trigger={trigger} groups={groups} />
      {pending && <DiscardDialog onDiscard={pending.proceed} onClose={() => setPending(null)} />}
    </>
  );
}
