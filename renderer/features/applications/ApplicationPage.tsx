import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { applications, type Application } from '../../../contract/applications/index.ts';
import { paths } from '../../../contract/core/index.ts';
import { t, useMay, useOperation, useWrite } from '../../core/index.ts';
import { Alert, Button, ConfirmDialog, Loaded, notify, Page, Split } from '../../ui/index.ts';
import { ApplicationDialog } from './ApplicationDialog.tsx';
import { AssignmentsCard } from './AssignmentsCard.tsx';
import { CredentialCard } from './CredentialCard.tsx';
import { GuideCard } from './GuideCard.tsx';

type Confirmed = 'activate' | 'deactivate' | 'delete';

function ApplicationView({ application }: { application: Application }): ReactNode {
  const write = useWrite();
  const may = useMay();
  const navigate = useNavigate();
  const [task, setTask] = useState<Confirmed | 'edit' | null>(null);
  const { applicationId, name, description, status } = application;
  const toggle = status === 'active' ? 'deactivate' : 'activate';

  const carryOut = async (confirmed: Confirmed): Promise<void> => {
    if (confirmed === 'delete') {
      await write(applications.delete, { applicationId });
      await navigate(paths.applications, { replace: true });
    } else {
      await write(applications.setStatus, {
        applicationId,
        status: confirmed === 'activate' ? 'active' : 'inactive',
      });
    }
    notify('good', t(`applications.${confirmed}.done`, { name }));
  };

  const actions = (
    <>
      {may(applications.delete) && (
        <Button onPress={() => setTask('delete')}>{t('applications.delete.action')}</Button>
      )}
      {may(applications.edit) && (
        <>
          <Button onPress={() => setTask(toggle)}>{t(`applications.${toggle}.action`)}</Button>
          <Button icon={Pencil} onPress={() => setTask('edit')}>
            {t('common.edit')}
          </Button>
        </>
      )}
    </>
  );
  return (
    <Page title={name} summary={description} actions={actions}>
      {status === 'inactive' && <Alert tone="caution">{t('applications.isOff')}</Alert>}
      <Split
        main={<AssignmentsCard application={application} />}
        side={<CredentialCard application={application} />}
        below={<GuideCard application={application} />}
      />
      {task === 'edit' && (
        <ApplicationDialog application={application} onClose={() => setTask(null)} />
      )}
      {task && task !== 'edit' && (
        <ConfirmDialog
          title={t(`applications.${task}.title`, { name })}
          action={t(`applications.${task}.action`)}
          isDanger={task !== 'activate'}
          onClose={() => setTask(null)}
          onConfirm={() => carryOut(task)}
        >
          {t(`applications.${task}.body`)}
        </ConfirmDialog>
      )}
    </Page>
  );
}

export function ApplicationPage(): ReactNode {
  const { id: applicationId = '' } = useParams();
  return (
    <Loaded query={useOperation(applications.get, { applicationId })}>
      {(application) => <ApplicationView key={applicationId} application={application} />}
    </Loaded>
  );
}
