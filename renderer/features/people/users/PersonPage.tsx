import { ChevronDown, Pencil } from 'lucide-react';
import { useDeferredValue, type ComponentType, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { users, type User } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { t, useMay, useOperation } from '#renderer/core';
import { Alert, Avatar, Button, Loaded, Menu, Page, Row, Split } from '#renderer/ui';
import { useMayChange, useUserActions, type UserAction } from './action.tsx';
import { UserDetails } from './UserDetails.tsx';
import { UserStatus } from './UserLine.tsx';

type Section = ComponentType<{ user: User }>;

/** Where higher features put their cards on a person's page, and their actions. */
export interface PersonExtensions {
  main: Section[];
  side: Section[];
  /** Long lists, which come last when the page is too narrow for two columns. */
  below: Section[];
  actions: UserAction[];
  /** Shown in the form that edits them, once another role is chosen. */
  AtRoleChange: Section;
}

function Person({
  user,
  main,
  side,
  below,
  actions,
}: PersonExtensions & { user: User }): ReactNode {
  const navigate = useNavigate();
  const isEditor = useMay()(users.edit);
  const { offered, dialog } = useUserActions(actions, [user]);
  // The name is what someone at the desk is waiting for, so it is drawn before the cards.
  const showsCards = useDeferredValue(true, false);
  const cards = (list: Section[]): ReactNode =>
    list.map((Card, index) => <Card key={index} user={user} />);

  const pageActions = (
    <>
      {useMayChange(user)(users.edit) && (
        <Button icon={Pencil} onPress={() => void navigate(paths.editUser(user.uniqueUserId))}>
          {t('common.edit')}
        </Button>
      )}
      {offered.length > 0 && (
        <Menu
          trigger={
            <Button>
              {t('users.manage')}
              <ChevronDown size={14} aria-hidden />
            </Button>
          }
          groups={[{ actions: offered }]}
        />
      )}
    </>
  );
  return (
    <Page
      title={user.fullName}
      lead={<Avatar name={user.fullName} isLarge />}
      summary={
        <Row>
          {[user.roleName, user.department].filter(Boolean).join(' · ')}
          <UserStatus user={user} />
        </Row>
      }
      actions={pageActions}
    >
      {isEditor && !user.canManage && (
        <Alert tone="neutral">{t('users.aboveYours', { name: user.fullName })}</Alert>
      )}
      {showsCards && (
        <Split main={cards(main)} side={cards([UserDetails, ...side])} below={cards(below)} />
      )}
      {dialog}
    </Page>
  );
}

export default function PersonPage(extensions: PersonExtensions): ReactNode {
  const { id = '' } = useParams();
  const query = useOperation(users.get, { uniqueUserId: id });
  return <Loaded query={query}>{(user) => <Person key={id} user={user} {...extensions} />}</Loaded>;
}
