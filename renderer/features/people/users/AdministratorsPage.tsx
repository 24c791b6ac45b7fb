import { ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { users, type User } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { t, useMay, useRows } from '#renderer/core';
import {
  Button,
  Card,
  Dialog,
  ExportMenu,
  NewButton,
  Page,
  Row,
  Stack,
  useTableState,
} from '#renderer/ui';
import type { PersonExtensions } from './PersonPage.tsx';
import { PersonPicker } from './PersonPicker.tsx';
import { GiveRoleDialog } from './user-actions.tsx';
import { userFilterOf, UserSearch, UserTable } from './UserTable.tsx';

function AddAdministratorDialog({
  AtRoleChange,
  onClose,
}: Pick<PersonExtensions, 'AtRoleChange'> & { onClose: () => void }): ReactNode {
  const mayAdd = useMay()(users.add);
  const [person, setPerson] = useState<User>();
  if (person)
    return (
      <GiveRoleDialog people={[person]} onClose={onClose}>
        <AtRoleChange user={person} />
      </GiveRoleDialog>
    );
  return (
    <Dialog title={t('administrators.add')} onClose={onClose}>
      <Stack>
        <PersonPicker label={t('administrators.pick')} onPick={setPerson} />
        <Row justify={mayAdd ? 'between' : 'end'}>
          {mayAdd && <Link to={paths.addUser}>{t('administrators.addNew')}</Link>}
          <Button onPress={onClose}>{t('common.cancel')}</Button>
        </Row>
      </Stack>
    </Dialog>
  );
}

export default function AdministratorsPage({ actions, AtRoleChange }: PersonExtensions): ReactNode {
  const state = useTableState();
  const filter = userFilterOf(state);
  const query = useRows(users.administrators, filter);
  const [isAdding, setAdding] = useState(false);
  const pageActions = (
    <>
      <ExportMenu list={users.administrators} filter={filter} />
      {useMay()(users.giveRole) && (
        <NewButton label={t('administrators.add')} onPress={() => setAdding(true)} />
      )}
    </>
  );
  return (
    <Page
      title={t('administrators.title')}
      summary={t('administrators.summary')}
      actions={pageActions}
    >
      <UserSearch state={state} />
      <Card isFlush>
        <UserTable
          label={t('administrators.title')}
          state={state}
          query={query}
          actions={actions}
          firstUse={{ icon: ShieldCheck, title: t('administrators.none') }}
        />
      </Card>
      {isAdding && (
        <AddAdministratorDialog AtRoleChange={AtRoleChange} onClose={() => setAdding(false)} />
      )}
    </Page>
  );
}
