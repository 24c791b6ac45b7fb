import { ArchiveRestore, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { backups, type Carried } from '#contract/hosting/backups';
import { message, paths } from '#contract/platform/core';
import { formatNumber, formatTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  Alert,
  Card,
  EmptyState,
  Form,
  Item,
  ItemList,
  Loaded,
  notify,
  Page,
  Pill,
  Row,
  Stack,
  Submit,
  Text,
  useForm,
} from '#renderer/ui';

const toRepeat = {
  people: paths.users,
  factors: paths.tokens,
  signing: paths.prescribers,
  keys: paths.apiKeys,
  templates: paths.biometrics,
};

function Review({ backupOf }: { backupOf: string }): ReactNode {
  const write = useWrite();
  const may = useMay();
  const form = useForm({
    initial: {},
    submit: () =>
      write(backups.confirmReview, {}).then(() => notify('good', t('lastRestore.reviewed'))),
  });
  const actions = (
    <Row justify="end">
      {may(backups.confirmReview) ? (
        <Submit form={form}>{t('lastRestore.confirm')}</Submit>
      ) : (
        <Text muted>{t('lastRestore.ownerOnly')}</Text>
      )}
    </Row>
  );
  return (
    <Form form={form} actions={actions}>
      <Alert tone="caution">{t('lastRestore.unknown', { time: formatTime(backupOf) })}</Alert>
      <Card title={t('lastRestore.repeat')} isFlush>
        <ItemList>
          {(Object.keys(toRepeat) as (keyof typeof toRepeat)[]).map((name) => (
            <Item
              key={name}
              icon={ShieldCheck}
              title={<Link to={toRepeat[name]}>{t(`lastRestore.items.${name}`)}</Link>}
            />
          ))}
        </ItemList>
      </Card>
      {may('installation.manage') && <Text muted>{t('lastRestore.billing')}</Text>}
    </Form>
  );
}

function CarriedItem({ kind, count, names }: Carried): ReactNode {
  const more =
    names.length > 0 && count > names.length
      ? t('lastRestore.andMore', { count: count - names.length })
      : '';
  return (
    <Item
      icon={ShieldCheck}
      title={message('carriedOver', kind)}
      note={`${names.join(', ')} ${more}`.trim()}
    >
      <Pill tone="neutral">{formatNumber(count)}</Pill>
    </Item>
  );
}

export default function LastRestorePage(): ReactNode {
  const query = useOperation(backups.lastRestore, {});
  const shown = query.data?.restore;
  const summary =
    shown &&
    t('lastRestore.summary', { at: formatTime(shown.restoredAt), of: formatTime(shown.backupOf) });
  return (
    <Page title={t('lastRestore.title')} summary={summary} isNarrow>
      <Loaded query={query}>
        {({ restore }) => (
          <Stack>
            {restore?.needsReview && <Review backupOf={restore.backupOf} />}
            {restore?.carriedOver.length ? (
              <Card title={t('lastRestore.carried')} isFlush>
                <ItemList>
                  {restore.carriedOver.map((carried) => (
                    <CarriedItem key={carried.kind} {...carried} />
                  ))}
                </ItemList>
              </Card>
            ) : (
              !restore?.needsReview && (
                <Card>
                  <EmptyState
                    icon={ArchiveRestore}
                    title={t(restore ? 'lastRestore.nothing' : 'lastRestore.none')}
                  />
                </Card>
              )
            )}
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}
