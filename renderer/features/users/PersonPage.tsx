import { Pencil } from 'lucide-react';
import { useDeferredValue, type ComponentType, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { users, type User } from '../../../contract/users/index.ts';
import { formatTime, t, useMay, useOperation } from '../../core/index.ts';
import { Alert, Avatar, Button, Loaded, Page, Row, Split } from '../../ui/index.ts';
import { userPaths } from './paths.ts';
import { UserDetails, UserStatus } from './UserDetails.tsx';

type Section = ComponentType<{ user: User }>;

/** Where higher features put their cards on a person's page. */
export interface PersonSections {
  main: Section[];
  side: Section[];
  /** Long lists, which come last when the page is too narrow for two columns. */
  below: Section[];
}

function Person({ user, sections }: { user: User; sections: PersonSections }): ReactNode {
  const navigate = useNavigate();
  const mayEdit = useMay()(users.edit);
  // The name is what someone at the desk is waiting for, so it is drawn before the cards.
  const showsCards = useDeferredValue(true, false);
  const cards = (list: Section[]): ReactNode =>
    list.map((Card, index) => <Card key={index} user={user} />);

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
      actions={
        mayEdit &&
        user.canManage && (
          <Button icon={Pencil} onPress={() => void navigate(userPaths.edit(user.uniqueUserId))}>
            {t('common.edit')}
          </Button>
        )
      }
    >
      {user.lockedUntil && (
        <Alert tone="bad">{t('users.lockedUntil', { time: formatTime(user.lockedUntil) })}</Alert>
      )}
      {mayEdit && !user.canManage && (
        <Alert tone="neutral">{t('users.aboveYours', { name: user.fullName })}</Alert>
      )}
      {showsCards && (
        <Split
          main={cards(sections.main)}
          side={cards([UserDetails, ...sections.side])}
          below={cards(sections.below)}
        />
      )}
    </Page>
  );
}

export function personPageWith(sections: PersonSections): ComponentType {
  return function PersonPage() {
    const { id = '' } = useParams();
    const query = useOperation(users.get, { uniqueUserId: id });
    return (
      <Loaded query={query}>{(user) => <Person key={id} user={user} sections={sections} />}</Loaded>
    );
  };
}
