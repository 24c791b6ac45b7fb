import { CircleAlert, Compass, ShieldX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams, useRouteError } from 'react-router-dom';
import { errors, failureOf } from '#contract/platform/core';
import { decodedRequest, t, useOperator } from '#renderer/core';
import { Card, Details, EmptyState, Page } from '#renderer/ui';

const icons = { forbidden: ShieldX, personal: ShieldX, notFound: Compass };

export function DeadEnd({ kind }: { kind: keyof typeof icons }): ReactNode {
  return (
    <Page title={t(`shell.${kind}.title`)} isNarrow>
      <Card>
        <EmptyState icon={icons[kind]} title={t(`shell.${kind}.body`)}>
          <Link to="/">{t('shell.home')}</Link>
        </EmptyState>
      </Card>
    </Page>
  );
}

function ErrorPage({ code, type }: { code: string | null; type: string | null }): ReactNode {
  const { companyName } = useOperator().company;
  return (
    <Page title={t('errorPage.title')} isNarrow>
      <Card>
        <EmptyState
          icon={CircleAlert}
          title={t('errorPage.body', { company: companyName })}
          hint={t('errorPage.hint')}
        >
          <Details
            items={[
              [t('errorPage.code'), code],
              [t('errorPage.type'), type],
            ]}
          />
          <Link to="/">{t('shell.home')}</Link>
        </EmptyState>
      </Card>
    </Page>
  );
}

/** In place of a page that could not be drawn. */
export function CrashPage(): ReactNode {
  const { error } = failureOf(useRouteError());
  return <ErrorPage code={String(errors[error][1])} type={error} />;
}

/** Its address ends in `type=…&ErrorCode=…`, in base64url. */
export function RequestedErrorPage(): ReactNode {
  const request = decodedRequest(useParams().request ?? '');
  return <ErrorPage code={request.get('ErrorCode')} type={request.get('type')} />;
}
