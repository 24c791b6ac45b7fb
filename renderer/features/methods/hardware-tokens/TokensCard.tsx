import { RectangleEllipsis, Usb } from 'lucide-react';
import type { ReactNode } from 'react';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { userStatus, type User } from '#contract/people/users';
import { message } from '#contract/platform/core';
import { t, useMay, useOperation } from '#renderer/core';
import { useMayChange } from '#renderer/features/people/users';
import { Button, Card, Item, ItemList, Loaded, Text } from '#renderer/ui';
import { shapeOf, TokenStatus } from './describe.tsx';
import { TokenActions, useTokenTask } from './TokenActions.tsx';

export function TokensCard({ user }: { user: User }): ReactNode {
  const { uniqueUserId } = user;
  const mayView = useMay()(hardwareTokens.ofUser);
  const mayChange = useMayChange(user)(hardwareTokens.activate);
  const query = useOperation(hardwareTokens.ofUser, mayView ? { uniqueUserId } : null);
  const counts = useOperation(hardwareTokens.counts, mayView ? {} : null).data;
  const { start, dialog } = useTokenTask(uniqueUserId);
  // A company that has no tokens is spared the card.
  if (!counts || counts.available + counts.assigned + counts.lost === 0) return null;

  const assign = mayChange && user.status === userStatus.active && (
    <Button isSmall onPress={() => start({ name: 'activate' })}>
      {t('tokens.activate.assign')}
    </Button>
  );
  return (
    <Card
      title={message('menu', 'tokens')}
      actions={assign}
      isFlush={query.data?.rows.length !== 0}
    >
      <Loaded query={query}>
        {({ rows }) =>
          rows.length === 0 ? (
            <Text muted>{t('tokens.noneHeld')}</Text>
          ) : (
            <ItemList isCompact>
              {rows.map((token) => (
                <Item
                  key={token.tokenId}
                  icon={token.type === 'yubico' ? Usb : RectangleEllipsis}
                  title={<Text number>{token.serial}</Text>}
                  note={token.isActive ? shapeOf(token) : <TokenStatus token={token} />}
                >
                  {user.canManage && <TokenActions token={token} onTask={start} />}
                </Item>
              ))}
            </ItemList>
          )
        }
      </Loaded>
      {dialog}
    </Card>
  );
}
