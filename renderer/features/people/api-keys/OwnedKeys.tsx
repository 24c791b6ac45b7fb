import { KeySquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { apiKeys, type ApiKey } from '#contract/people/api-keys';
import type { User } from '#contract/people/users';
import { t, useMay, useOperation, useOperator } from '#renderer/core';
import { idsOf, type UserAction } from '#renderer/features/people/users';
import { Button, Card, Item, ItemList } from '#renderer/ui';
import { TakeOverDialog, useTakeOverLabel } from './TakeOverDialog.tsx';

interface OwnedKeysProps {
  people: User[];
  /** What the change will do to their keys. */
  effect: 'stop' | 'revoke' | 'limit';
}

/** For a dialog that removes people or changes their role. It shows nothing if they have no keys. */
export function OwnedKeys({ people, effect }: OwnedKeysProps): ReactNode {
  const input = { uniqueUserIdList: idsOf(people), pageSize: 1000 };
  const keys = useOperation(apiKeys.list, useMay()(apiKeys.list) ? input : null).data?.rows ?? [];
  const labelFor = useTakeOverLabel();
  const ownId = useOperator().user.uniqueUserId;
  // Kept apart from the list, which the key leaves while its new secret is still to be shown.
  const [taking, setTaking] = useState<ApiKey>();
  return (
    <>
      {keys.length > 0 && (
        <>
          <p>{t(`apiKeys.owned.${effect}`, { count: keys.length })}</p>
          <Card isFlush>
            <ItemList isCompact>
              {keys.map((key) => (
                <Item
                  key={key.keyId}
                  icon={KeySquare}
                  title={key.name}
                  note={[key.roleName, people.length > 1 && key.ownerName]
                    .filter(Boolean)
                    .join(' · ')}
                >
                  {key.ownerId !== ownId && labelFor(key) && (
                    <Button isSmall onPress={() => setTaking(key)}>
                      {labelFor(key)}
                    </Button>
                  )}
                </Item>
              ))}
            </ItemList>
          </Card>
        </>
      )}
      {taking && <TakeOverDialog apiKey={taking} onClose={() => setTaking(undefined)} />}
    </>
  );
}

export function listingKeys(action: UserAction, effect: OwnedKeysProps['effect']): UserAction {
  return {
    ...action,
    Dialog: (props) => (
      <action.Dialog {...props}>
        <OwnedKeys people={props.people} effect={effect} />
      </action.Dialog>
    ),
  };
}

export function KeysAtRoleChange({ user }: { user: User }): ReactNode {
  return <OwnedKeys people={[user]} effect="limit" />;
}
