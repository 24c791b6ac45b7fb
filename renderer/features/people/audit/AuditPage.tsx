import type { ReactNode } from 'react';
import { audit } from '#contract/people/audit';
import { t } from '#renderer/core';
import { ExportMenu, Page, useTableState } from '#renderer/ui';
import { auditFilterOf } from './AuditFilters.tsx';
import { RecordLog } from './RecordLog.tsx';
import { VerifyButton } from './VerifyButton.tsx';

export default function AuditPage(): ReactNode {
  const actions = (
    <>
      <ExportMenu list={audit.list} filter={auditFilterOf(useTableState())} />
      <VerifyButton />
    </>
  );
  return (
    <Page title={t('audit.title')} summary={t('audit.summary')} actions={actions}>
      <RecordLog list={audit.list} label={t('audit.title')} />
    </Page>
  );
}
