import { Building2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { message } from '../../../contract/core/index.ts';
import {
  identityProviders,
  type IdentityLink,
} from '../../../contract/identity-providers/index.ts';
import type { User } from '../../../contract/users/index.ts';
import { formatTime, t, useMay, useOperation, useWrite } from '../../core/index.ts';
import { Button, Card, Item, ItemList, notify } from '../../ui/index.ts';
import { CheckedDialog } from '../factors/index.ts';

export function LinksCard({ user }: { user: User }): ReactNode {
  const write = useWrite();
  const mayRemove = useMay()(identityProviders.unlink) && user.canManage;
  const links = useOperation(identityProviders.links, { uniqueUserId: user.uniqueUserId }).data;
  const [removing, setRemoving] = useState<IdentityLink>();
  if (!links?.rows.length) return null;

  return (
    <Card title={message('menu', 'identityProviders')} isFlush>
      <ItemList>
        {links.rows.map((link) => (
          <Item
            key={link.providerId}
            icon={Building2}
            title={link.name}
            note={t('idp.links.note', { address: link.address, used: formatTime(link.lastUsedAt) })}
          >
            {mayRemove && (
              <Button isSmall onPress={() => setRemoving(link)}>
                {t('idp.links.remove')}
              </Button>
            )}
          </Item>
        ))}
      </ItemList>
      {removing && (
        <CheckedDialog
          user={user}
          title={t('idp.links.title', { provider: removing.name, name: user.fullName })}
          action={t('idp.links.remove')}
          isDanger
          onClose={() => setRemoving(undefined)}
          run={async (input) => {
            await write(identityProviders.unlink, { ...input, providerId: removing.providerId });
            notify('good', t('idp.links.removed'));
            setRemoving(undefined);
          }}
        >
          {t('idp.links.body')}
        </CheckedDialog>
      )}
    </Card>
  );
}
