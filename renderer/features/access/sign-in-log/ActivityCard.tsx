import { LogIn } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Application } from '#contract/access/applications';
import { signInLog } from '#contract/access/sign-in-log';
import { paths } from '#contract/platform/core';
import { t, useMay, useOperation } from '#renderer/core';
import { DataTable } from '#renderer/ui';
import { columns } from './columns.tsx';

const shown = columns.filter(({ header }) => header !== t('signInLog.applicationAndFactors'));

export default function ActivityCard({
  application: { applicationId, name },
}: {
  application: Application;
}): ReactNode {
  const query = useOperation(signInLog.ofApplication, { applicationId });
  const filter = new URLSearchParams({ application: applicationId, applicationName: name });
  const all = useMay()(signInLog.list) && (
    <Link to={`${paths.signInLog}?${filter}`}>{t('applications.activity.all')}</Link>
  );
  return (
    <DataTable
      title={t('applications.activity.title')}
      actions={all}
      label={t('applications.activity.title')}
      query={query}
      columns={shown}
      idOf={({ sequence }) => sequence}
      firstUse={{ icon: LogIn, title: t('applications.activity.none') }}
    />
  );
}
