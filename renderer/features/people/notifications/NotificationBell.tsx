import { Bell, BellOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Dialog, DialogTrigger, Heading, Popover } from 'react-aria-components';
import { Link } from 'react-router-dom';
import {
  notificationKind,
  notifications,
  notificationText,
  type Notification,
} from '#contract/people/notifications';
import { paths } from '#contract/platform/core';
import { formatLongTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import { Button, EmptyState, Loaded, Note, notifyFailure, Pill, Row, Text } from '#renderer/ui';
import styles from './NotificationBell.module.css';

function News({ news, onOpen }: { news: Notification; onOpen: () => void }): ReactNode {
  // Worded here, in the reader's language, unless the service is newer than this console.
  const kind = notificationKind.safeParse(news.kind).data;
  const text = kind ? notificationText(kind, news.names) : news;
  return (
    <li>
      <Link className={styles.news} to={news.link} onClick={onOpen}>
        <Row justify="between">
          <Text strong>{text.notificationHeadline}</Text>
          {!news.isRead && <Pill tone="info">{t('notifications.new')}</Pill>}
        </Row>
        <Text muted>{text.notificationContent}</Text>
        <Note>{formatLongTime(news.utcRecordDate)}</Note>
      </Link>
    </li>
  );
}

export function NotificationBell(): ReactNode {
  const write = useWrite();
  const mayAudit = useMay()('audit.view');
  const query = useOperation(notifications.list, {});
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const unread = query.data?.unread ?? 0;
  const uniqueNotificationId = query.data?.rows[0]?.uniqueNotificationId ?? 0;

  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <span className={styles.bell}>
        <Button variant="quiet" icon={Bell} aria-label={t('notifications.bell', { unread })} />
        {unread > 0 && (
          <span className={styles.count} aria-hidden>
            {unread}
          </span>
        )}
      </span>
      <Popover className={styles.panel} placement="bottom end" offset={4}>
        <Dialog>
          <header>
            <Heading slot="title">{t('notifications.title')}</Heading>
            {unread > 0 && (
              <Button
                variant="quiet"
                isSmall
                onPress={() =>
                  void write(notifications.markRead, { uniqueNotificationId }).catch(notifyFailure)
                }
              >
                {t('notifications.markAllRead')}
              </Button>
            )}
          </header>
          <Loaded query={query}>
            {({ rows }) =>
              rows.length === 0 ? (
                <EmptyState icon={BellOff} title={t('notifications.none')} />
              ) : (
                <ul>
                  {rows.map((news) => (
                    <News key={news.uniqueNotificationId} news={news} onOpen={close} />
                  ))}
                </ul>
              )
            }
          </Loaded>
          {mayAudit && (
            <footer>
              <Link to={paths.auditLog} onClick={close}>
                {t('notifications.auditLog')}
              </Link>
            </footer>
          )}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
