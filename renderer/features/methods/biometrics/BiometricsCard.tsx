import { useState, type ReactNode } from 'react';
import { biometrics } from '#contract/methods/biometrics';
import { userStatus, type User } from '#contract/people/users';
import { kindOf, type BodyPart } from '#contract/platform/capture';
import { t, useCall, useMay, useOperation, useWrite } from '#renderer/core';
import { useMayChange } from '#renderer/features/people/users';
import { CheckedDialog } from '#renderer/features/sign-in/factors';
import { Card, Dialog, Loaded, notify, type Closable } from '#renderer/ui';
import { CaptureAndConfirm } from './CaptureAndConfirm.tsx';
import { hasAnythingToShow, StatusList } from './StatusList.tsx';

type Task = { name: 'enrol' | 'check' | 'remove'; part: BodyPart } | { name: 'withdraw' };

function TaskDialog({ user, task, onClose }: Closable<{ user: User; task: Task }>): ReactNode {
  const [call, write] = [useCall(), useWrite()];
  const { uniqueUserId, fullName: name } = user;
  const finish = (news: string) => (): void => {
    notify('good', news);
    onClose();
  };
  if (task.name === 'withdraw') {
    return (
      <CheckedDialog
        {...{ user, onClose }}
        title={t('biometrics.withdraw.title', { name })}
        action={t('bio.withdraw.confirm')}
        isDanger
        run={(input) =>
          write(biometrics.withdraw, input).then(finish(t('biometrics.withdraw.done')))
        }
      >
        {t('biometrics.withdraw.body')}
      </CheckedDialog>
    );
  }

  const { part } = task;
  const title = t(`biometrics.${task.name}.title`, { name, part: t(`biometrics.parts.${part}`) });
  if (task.name === 'check') {
    const ask = async (): Promise<{ promptId: string }> => {
      const { promptId } = await call(biometrics.checkAtDesk, { uniqueUserId, kind: kindOf(part) });
      return { promptId };
    };
    return (
      <Dialog title={title} onClose={onClose}>
        <CaptureAndConfirm
          ask={ask}
          success={t('biometrics.check.done', { name })}
          onClose={onClose}
        />
      </Dialog>
    );
  }
  const isRemoval = task.name === 'remove';
  return (
    <CheckedDialog
      {...{ user, title, onClose }}
      action={t(isRemoval ? 'biometrics.remove.action' : 'biometrics.enrol.action')}
      isDanger={isRemoval}
      run={(input) =>
        isRemoval
          ? write(biometrics.remove, { ...input, part }).then(finish(t('biometrics.remove.done')))
          : call(biometrics.startEnrolment, { ...input, part })
      }
    >
      {t(`biometrics.${task.name}.body`)}
    </CheckedDialog>
  );
}

export function BiometricsCard({ user }: { user: User }): ReactNode {
  const mayChange = useMayChange(user)(biometrics.startEnrolment);
  const mayWithdraw = useMay()(biometrics.withdraw);
  const query = useOperation(biometrics.status, { uniqueUserId: user.uniqueUserId });
  const [task, setTask] = useState<Task>();
  if (query.data && !hasAnythingToShow(query.data)) return null;

  const offer = (name: 'enrol' | 'check' | 'remove', isAllowed: boolean) =>
    isAllowed ? (part: BodyPart) => setTask({ name, part }) : undefined;
  const mayCapture = mayChange && user.status === userStatus.active;
  return (
    <Card title={t('bio.title')} isFlush>
      <Loaded query={query}>
        {(status) => (
          <StatusList
            status={status}
            onEnrol={offer('enrol', mayCapture)}
            onCheck={offer('check', mayCapture)}
            onRemove={offer('remove', mayChange)}
            onWithdraw={mayWithdraw ? () => setTask({ name: 'withdraw' }) : undefined}
          />
        )}
      </Loaded>
      {task && <TaskDialog user={user} task={task} onClose={() => setTask(undefined)} />}
    </Card>
  );
}
