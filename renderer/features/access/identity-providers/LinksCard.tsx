import { Building2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { identityProviders, type IdentityLink } from '#contract/access/identity-providers';
import type { User } from '#contract/people/users';
import { message } from '#contract/platform/core';
import { formatTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import { CheckedDialog } from '#renderer/features/sign-in/factors';
import { Button, Card, Item, ItemList, notify } from '#renderer/ui';

export default function LinksCard({ user }: { user: User }): ReactNode {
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
