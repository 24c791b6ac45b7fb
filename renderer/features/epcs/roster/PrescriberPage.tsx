import { ChevronDown, FileDown, Stethoscope } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import {
  approvals,
  enrolmentLine,
  epcs,
  evidence,
  type EvidencePack,
  type Prescriber,
} from '#contract/epcs';
import { message, paths } from '#contract/platform/core';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  Avatar,
  Button,
  ConfirmDialog,
  EmptyState,
  Loaded,
  Menu,
  notifyFailure,
  Page,
  Row,
  type MenuAction,
} from '#renderer/ui';
import { SavePack } from '../evidence/SavePack.tsx';
import { NoteDialog } from '../own/NoteDialog.tsx';
import { Standing, StatePill } from '../own/standing.tsx';
import { epcsPaths } from '../paths.ts';
import { TryCheckDialog } from './TryCheckDialog.tsx';

type Task = 'check' | 'suspend' | 'remove';

function useActions(prescriber: Prescriber, begin: (task: Task) => void): MenuAction[] {
  const { uniqueUserId, state, grantedAt, proofing, terms } = prescriber;
  const may = useMay();
  const navigate = useNavigate();
  const mayEnrol = may('epcs.enrol');
  const line = useOperation(enrolmentLine.list, mayEnrol ? {} : null).data?.rows.find(
    ({ groupId }) => !groupId,
  );
  const go = (path: string) => (): void => void navigate(path);
  return [
    mayEnrol && { label: t('roster.editAction'), run: go(epcsPaths.edit(uniqueUserId)) },
    line && {
      label: t('roster.toLine'),
      run: go(`${epcsPaths.desk(line.lineId)}?person=${uniqueUserId}`),
    },
    may('users.view') && { label: t('roster.toPerson'), run: go(paths.person(uniqueUserId)) },
    may(approvals.suspend) &&
      (grantedAt !== null || state === 'awaitingApproval') && {
        label: t('signing.suspend'),
        isDanger: true,
        run: () => begin('suspend'),
      },
    mayEnrol &&
      !proofing &&
      !terms && { label: t('roster.remove.action'), isDanger: true, run: () => begin('remove') },
  ].filter((action) => !!action);
}

function PrescriberView({ prescriber }: { prescriber: Prescriber }): ReactNode {
  const { uniqueUserId, fullName: name, userName, state } = prescriber;
  const write = useWrite();
  const navigate = useNavigate();
  const [task, setTask] = useState<Task | null>(null);
  const [pack, setPack] = useState<EvidencePack | null>(null);
  const onClose = (): void => setTask(null);

  const actions = (
    <>
      <Button onPress={() => setTask('check')}>{t('roster.check.title')}</Button>
      <Button
        icon={FileDown}
        isPending={!!pack}
        onPress={() => void write(evidence.pack, { uniqueUserId }).then(setPack, notifyFailure)}
      >
        {t('pack.action')}
      </Button>
      <Menu
        groups={[{ actions: useActions(prescriber, setTask) }]}
        trigger={
          <Button>
            {t('users.manage')}
            <ChevronDown size={14} aria-hidden />
          </Button>
        }
      />
    </>
  );
  const summary = (
    <Row>
      {userName}
      <StatePill state={state} />
    </Row>
  );
  return (
    <Page title={name} lead={<Avatar name={name} isLarge />} summary={summary} actions={actions}>
      <Standing prescriber={prescriber} />
      {pack && <SavePack pack={pack} onEnd={() => setPack(null)} />}
      {task === 'check' && <TryCheckDialog prescriber={prescriber} onClose={onClose} />}
      {task === 'suspend' && (
        <NoteDialog
          title={t('roster.suspend.title', { name })}
          action={t('signing.suspend')}
          onConfirm={(note) => write(approvals.suspend, { uniqueUserId, note })}
          onClose={onClose}
        >
          {t('roster.suspend.body')}
        </NoteDialog>
      )}
      {task === 'remove' && (
        <ConfirmDialog
          title={t('roster.remove.title', { name })}
          action={t('common.remove')}
          isDanger
          onConfirm={() =>
            write(epcs.removePrescriber, { uniqueUserId }).then(() => navigate(paths.prescribers))
          }
          onClose={onClose}
        >
          {t('roster.remove.body')}
        </ConfirmDialog>
      )}
    </Page>
  );
}

export default function PrescriberPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useOperation(epcs.prescriber, { uniqueUserId: id })}>
      {({ prescriber }) =>
        prescriber ? (
          <PrescriberView key={id} prescriber={prescriber} />
        ) : (
          <EmptyState icon={Stethoscope} title={message('errors', 'prescriberNotFound')} />
        )
      }
    </Loaded>
  );
}
