import { UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { applications, type Application, type Assignment } from '#contract/access/applications';
import { t, useMay, useRows, useWrite } from '#renderer/core';
import { GroupPicker } from '#renderer/features/people/groups';
import {
  Button,
  Card,
  Columns,
  DataTable,
  ExportMenu,
  notify,
  notifyFailure,
  Row,
  Stack,
  Switch,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { AnyonePicker } from './AnyonePicker.tsx';
import styles from './Application.module.css';

const pageSize = 8;

export function AssignmentsCard({ application }: { application: Application }): ReactNode {
  const { applicationId, isForEveryone } = application;
  const write = useWrite();
  const mayEdit = useMay()(applications.assign);
  const state = useTableState(pageSize);
  const query = useRows(applications.assignments, { applicationId, page: state.page, pageSize });

  const set = ({ kind, id, name }: Assignment, change: 'given' | 'taken'): void => {
    const input = { applicationId, [kind === 'group' ? 'groupIds' : 'uniqueUserIdList']: [id] };
    void write(change === 'given' ? applications.assign : applications.unassign, input).then(
      () => notify('good', t(`applications.who.${change}`, { name })),
      notifyFailure,
    );
  };
  const columns: TableColumn<Assignment>[] = [
    {
      header: t('applications.name'),
      cell: (assignment) => (
        <Row justify="between">
          <TwoLines strong note={t(`applications.who.kinds.${assignment.kind}`)}>
            {assignment.name}
          </TwoLines>
          {mayEdit && (
            <Button
              isSmall
              aria-label={t('applications.who.remove', assignment)}
              onPress={() => set(assignment, 'taken')}
            >
              {t('common.remove')}
            </Button>
          )}
        </Row>
      ),
    },
  ];

  return (
    <Card
      title={t('applications.who.title')}
      actions={
        !isForEveryone && (
          <ExportMenu list={applications.assignments} filter={{ applicationId }} isSmall />
        )
      }
      isFlush
    >
      <div className={styles.controls}>
        <Stack>
          <Switch
            label={t('applications.who.switch')}
            value={isForEveryone}
            isDisabled={!mayEdit}
            onChange={(value) =>
              void write(applications.edit, { applicationId, isForEveryone: value }).catch(
                notifyFailure,
              )
            }
          />
          {mayEdit && !isForEveryone && (
            <Columns>
              <GroupPicker
                label={t('applications.who.addGroup')}
                placeholder={t('groups.findHint')}
                onPick={({ groupId: id, groupName: name }) =>
                  set({ kind: 'group', id, name }, 'given')
                }
              />
              <AnyonePicker
                label={t('applications.who.addPerson')}
                placeholder={t('applications.who.findPerson')}
                onPick={({ uniqueUserId: id, fullName: name }) =>
                  set({ kind: 'person', id, name }, 'given')
                }
              />
            </Columns>
          )}
        </Stack>
      </div>
      {!isForEveryone && (
        <DataTable
          isBare
          label={t('applications.who.title')}
          query={query}
          columns={columns}
          idOf={({ id }) => id}
          state={state}
          firstUse={{
            icon: UsersRound,
            title: t('applications.who.nobody'),
            hint: t('applications.who.nobodyHint'),
          }}
        />
      )}
    </Card>
  );
}
