import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { applications, usesSecret, type Application } from '#contract/access/applications';
import { paths } from '#contract/platform/core';
import { formatTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  Alert,
  Button,
  Card,
  ConfirmDialog,
  Details,
  Loaded,
  notify,
  Page,
  Split,
} from '#renderer/ui';
import { ApplicationIcon } from './ApplicationIcon.tsx';
import { AssignmentsCard } from './AssignmentsCard.tsx';
import { CredentialCard } from './CredentialCard.tsx';
import type { ApplicationCard, Kinds } from './kind.ts';
import { editApplicationPath } from './path.ts';

type Confirmed = 'activate' | 'deactivate' | 'delete';

interface Plugged {
  kinds: Kinds;
  cards: ApplicationCard[];
}

function ApplicationView({
  application,
  kinds,
  cards,
}: Plugged & { application: Application }): ReactNode {
  const write = useWrite();
  const may = useMay();
  const navigate = useNavigate();
  const [task, setTask] = useState<Confirmed | null>(null);
  const { applicationId, name, description, status } = application;
  const { Guide } = kinds[application.kind];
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
          <Button icon={Pencil} onPress={() => void navigate(editApplicationPath(applicationId))}>
            {t('common.edit')}
          </Button>
        </>
      )}
    </>
  );
  return (
    <Page
      title={name}
      summary={description}
      lead={<ApplicationIcon application={application} isLarge />}
      actions={actions}
    >
      {status === 'inactive' && <Alert tone="caution">{t('applications.isOff')}</Alert>}
      <Split
        main={
          <>
            <Guide application={application} />
            <AssignmentsCard application={application} />
          </>
        }
        side={
          <>
            <Card title={t('applications.inCatalogue')}>
              <Details
                items={[
                  [t('applications.kind'), t(`applications.kinds.${application.kind}.name`)],
                  [t('applications.category'), application.categoryName],
                  [t('applications.added'), formatTime(application.createdAt, 'date')],
                ]}
              />
            </Card>
            {usesSecret(application.settings) && <CredentialCard application={application} />}
          </>
        }
        below={cards.map((PluggedCard, index) => (
          <PluggedCard key={index} application={application} />
        ))}
      />
      {task && (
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

export default function ApplicationPage(plugged: Plugged): ReactNode {
  const { id: applicationId = '' } = useParams();
  return (
    <Loaded query={useOperation(applications.get, { applicationId })}>
      {(application) => (
        <ApplicationView key={applicationId} {...plugged} application={application} />
      )}
    </Loaded>
  );
}
