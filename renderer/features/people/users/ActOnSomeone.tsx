import { useState, type ReactNode } from 'react';
import type { User } from '#contract/people/users';
import { t, useOperator } from '#renderer/core';
import { Button, Dialog, Row, Stack } from '#renderer/ui';
import type { UserAction } from './action.tsx';
import { PersonPicker } from './PersonPicker.tsx';

interface ActOnSomeoneProps {
  action: UserAction;
  /** Whose page is open, if anyone's is. */
  inView: User | undefined;
  onClose: () => void;
}

/** For an action that was chosen first. It asks for whom, unless it fits the person in view. */
export function ActOnSomeone({ action, inView, onClose }: ActOnSomeoneProps): ReactNode {
  const ownId = useOperator().user.uniqueUserId;
  const fits = (user: User | undefined): user is User =>
    !!user?.canManage && action.appliesTo(user, user.uniqueUserId === ownId);
  const [picked, setPicked] = useState(fits(inView) ? inView : undefined);
  const name = picked?.fullName;
  if (fits(picked)) return <action.Dialog people={[picked]} onClose={onClose} />;

  return (
    <Dialog title={t(`userActions.${action.name}.label`)} onClose={onClose}>
      <Stack>
        <PersonPicker
          label={t('users.forWhom')}
          error={name && t('users.doesNotApply', { name })}
          onPick={setPicked}
        />
        <Row justify="end">
          <Button onPress={onClose}>{t('common.cancel')}</Button>
        </Row>
      </Stack>
    </Dialog>
  );
}
