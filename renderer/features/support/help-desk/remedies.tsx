import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { badges } from '#contract/methods/badges';
import { userStatus, type User } from '#contract/people/users';
import { paths, type Permission } from '#contract/platform/core';
import type { Remedy } from '#contract/support/help-desk';
import { t, useMay, useOperation, useOperator } from '#renderer/core';
import { EnrolDialog } from '#renderer/features/methods/badges';
import { StartEnrolmentDialog } from '#renderer/features/methods/phones';
import { TemporaryCodeDialog } from '#renderer/features/methods/recovery';
import { userActions } from '#renderer/features/people/users';
import { HandOverDialog, ResetPasswordDialog } from '#renderer/features/sign-in/factors';
import { Button, Note, type Closable } from '#renderer/ui';

const permissionFor: Record<Remedy, Permission> = {
  restore: userActions.restore.permission,
  activate: userActions.activate.permission,
  unlock: userActions.unlock.permission,
  resetPassword: 'users.resetPassword',
  setPin: 'users.resetPassword',
  enrolBadge: 'badges.enrol',
  approveStation: 'stations.approve',
  enrolPhone: 'users.resetPassword',
  temporaryCode: 'users.resetPassword',
  reviewPolicy: 'policies.view',
  reviewAlerts: 'security.view',
  reviewDirectory: 'directories.view',
  reviewSettings: 'settings.edit',
};

const pages: Partial<Record<Remedy, string>> = {
  approveStation: paths.stations,
  reviewPolicy: paths.policies,
  reviewAlerts: paths.security,
  reviewDirectory: paths.directories,
  reviewSettings: paths.settings,
};

interface RemedyProps {
  remedy: Remedy;
  user: User;
}

/** A typed badge needs its first tap. Any other that failed needs a new one. */
function BadgeRemedy({ user, onClose }: Closable<{ user: User }>): ReactNode {
  const held = useOperation(badges.list, { uniqueUserId: user.uniqueUserId }).data?.rows;
  const [typed] = useState(held?.find(({ status }) => status === 'unconfirmed'));
  return <EnrolDialog user={user} replaces={typed} onClose={onClose} />;
}

function RemedyDialog({ remedy, user, onClose }: RemedyProps & { onClose: () => void }): ReactNode {
  const isOwn = useOperator().user.uniqueUserId === user.uniqueUserId;
  switch (remedy) {
    case 'restore':
    case 'activate':
    case 'unlock': {
      const { Dialog } = userActions[remedy];
      return <Dialog people={[user]} onClose={onClose} />;
    }
    case 'resetPassword':
      if (isOwn) return <HandOverDialog user={user} wanted={['password']} onClose={onClose} />;
      return <ResetPasswordDialog user={user} onClose={onClose} />;
    case 'setPin':
      return <HandOverDialog user={user} wanted={['pin']} onClose={onClose} />;
    case 'enrolBadge':
      return <BadgeRemedy user={user} onClose={onClose} />;
    case 'enrolPhone':
      return <StartEnrolmentDialog user={user} onClose={onClose} />;
    case 'temporaryCode':
      return <TemporaryCodeDialog user={user} onClose={onClose} />;
    default:
      return null;
  }
}

/** The dialog is kept apart from its button, which goes as soon as the remedy has worked. */
export function useRemedies(user: User): {
  buttonFor: (remedy: Remedy | null) => ReactNode;
  dialog: ReactNode;
} {
  const may = useMay();
  const navigate = useNavigate();
  const isOwn = useOperator().user.uniqueUserId === user.uniqueUserId;
  const [open, setOpen] = useState<Remedy | null>(null);

  const buttonFor = (remedy: Remedy | null): ReactNode => {
    if (!remedy || (user.status === userStatus.deleted && remedy !== 'restore')) return null;
    if (!may(permissionFor[remedy]) || !user.canManage || (isOwn && remedy === 'temporaryCode')) {
      return <Note>{t('helpDesk.askAnother', { remedy: t(`helpDesk.remedies.${remedy}`) })}</Note>;
    }
    const page = pages[remedy];
    const start = (): void => (page ? void navigate(page) : setOpen(remedy));
    return (
      <Button isSmall onPress={start}>
        {t(`helpDesk.remedies.${remedy}`)}
      </Button>
    );
  };
  return {
    buttonFor,
    dialog: open && <RemedyDialog remedy={open} user={user} onClose={() => setOpen(null)} />,
  };
}
