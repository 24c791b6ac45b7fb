import type { ReactNode } from 'react';
import type { Application } from '#contract/access/applications';
import { sso } from '#contract/access/sso';
import { formatTime, t, useOperation } from '#renderer/core';
import { SaveButton } from '#renderer/features/access/applications';
import { Alert, Card, CopyList, Loaded, Row, Stack } from '#renderer/ui';
import { ExpiryAlert } from './expiry.tsx';

interface GuideProps {
  application: Application;
}

const oidcValues = ['issuer', 'discoveryUrl', 'clientId', 'scopes'] as const;
const endpoints = ['authorizationUrl', 'tokenUrl', 'userInfoUrl', 'keysUrl', 'signOutUrl'] as const;

const unreachable = (): ReactNode => (
  <Alert tone="info">{t('applications.guide.unreachable')}</Alert>
);

export function OidcGuide({ application: { applicationId, name } }: GuideProps): ReactNode {
  return (
    <Card title={t('applications.copyInto', { name })}>
      <Loaded query={useOperation(sso.oidcValues, { applicationId })}>
        {(values) => (
          <Stack>
            <CopyList items={oidcValues.map((key) => [t(`sso.oidc.values.${key}`), values[key]])} />
            {!values.isReachable && unreachable()}
            <details>
              <summary>{t('sso.oidc.endpoints')}</summary>
              <CopyList
                items={endpoints.map((key) => [t(`sso.oidc.values.${key}`), values[key]])}
              />
            </details>
          </Stack>
        )}
      </Loaded>
    </Card>
  );
}

export function SamlGuide({ application: { applicationId, name } }: GuideProps): ReactNode {
  return (
    <Card title={t('applications.copyInto', { name })}>
      <Loaded query={useOperation(sso.samlValues, { applicationId })}>
        {({ entityId, signOnUrl, startUrl, metadata, key, ...facts }) => {
          const items: [string, string | null][] = [
            [t('sso.saml.values.entityId'), entityId],
            [t('sso.saml.values.signOnUrl'), signOnUrl],
            [t('sso.saml.values.signOutUrl'), facts.signOutUrl],
            [
              t('sso.saml.values.fingerprint', { date: formatTime(key.expiresAt ?? '', 'date') }),
              key.fingerprint,
            ],
            [t('sso.saml.values.startUrl'), startUrl],
          ];
          return (
            <Stack>
              <ExpiryAlert at={key.expiresAt} whose="own" />
              <ExpiryAlert at={facts.requestCertificateExpiresAt} whose="theirs" />
              <CopyList items={items.filter((item): item is [string, string] => !!item[1])} />
              <Row>
                <SaveButton
                  text={metadata}
                  fileName="lanyard-metadata.xml"
                  label={t('sso.saml.saveMetadata')}
                />
                <SaveButton
                  text={key.certificate ?? ''}
                  fileName="lanyard-saml.pem"
                  label={t('sso.keys.saveCertificate')}
                />
              </Row>
              {!facts.isReachable && unreachable()}
            </Stack>
          );
        }}
      </Loaded>
    </Card>
  );
}
