import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { paths, type Permission } from '#contract/platform/core';
import { shortcutLabel, t, useMay } from '#renderer/core';
import { Card, Details, Page, Stack, Text } from '#renderer/ui';

const guides = [
  { name: 'cannotGetIn', permission: 'users.resetPassword', path: paths.users },
  { name: 'newcomer', permission: 'badges.enrol', path: paths.addUser },
  { name: 'lostBadge', permission: 'badges.remove', path: paths.users },
  { name: 'phone', permission: 'users.resetPassword', path: paths.users },
  { name: 'secondFactor', permission: 'policies.edit', path: paths.policies },
  { name: 'leaver', permission: 'users.deactivate', path: paths.users },
  { name: 'file', permission: 'users.import', path: paths.importUsers },
  { name: 'auditor', permission: 'audit.view', path: paths.auditLog },
] as const satisfies { name: string; permission: Permission; path: string }[];

export default function HelpPage(): ReactNode {
  const may = useMay();
  const allowed = guides.filter(({ permission }) => may(permission));
  return (
    <Page title={t('help.title')} isNarrow>
      {allowed.length > 0 && (
        <Card title={t('guides.title')}>
          <Stack>
            {allowed.map(({ name, path }) => (
              <Stack key={name} gap={1}>
                <Link to={path}>{t(`guides.${name}.title`)}</Link>
                <Text muted>{t(`guides.${name}.body`)}</Text>
              </Stack>
            ))}
          </Stack>
        </Card>
      )}
      <Card title={t('help.account')}>
        <Stack>
          {(['signIn', 'forgot', 'lostBadge'] as const).map((name) => (
            <p key={name}>{t(`help.${name}`)}</p>
          ))}
        </Stack>
      </Card>
      <Card title={t('help.keyboard')}>
        <Details
          items={[
            [shortcutLabel('K'), t('help.find')],
            [shortcutLabel('L'), t('help.lock')],
            ['F1', t('help.manual')],
            ['Esc', t('help.close')],
          ]}
        />
      </Card>
    </Page>
  );
}
