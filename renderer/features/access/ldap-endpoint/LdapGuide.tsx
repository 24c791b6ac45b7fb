import { useState, type ReactNode } from 'react';
import type { Application } from '#contract/access/applications';
import { ldapEndpoint, type LdapListener } from '#contract/access/ldap-endpoint';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import { SaveButton } from '#renderer/features/access/applications';
import {
  Alert,
  Button,
  Card,
  CopyList,
  FormDialog,
  Loaded,
  Row,
  Stack,
  Switch,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';

function EndpointDialog({ listener, onClose }: Closable<{ listener: LdapListener }>) {
  const write = useWrite();
  const form = useForm({
    initial: { isOn: true, port: String(listener.port) },
    submit: ({ isOn, port }) => write(ldapEndpoint.set, { isOn, port: Number(port) }).then(onClose),
  });
  return (
    <FormDialog title={t('ldap.endpoint')} form={form} onClose={onClose}>
      <Switch {...form.field('isOn')} label={t('ldap.isOn')} hint={t('ldap.isOnHint')} />
      <TextField {...form.field('port')} label={t('ldap.port')} inputMode="numeric" />
    </FormDialog>
  );
}

export default function LdapGuide({ application }: { application: Application }): ReactNode {
  const query = useOperation(ldapEndpoint.values, { applicationId: application.applicationId });
  const maySet = useMay()(ldapEndpoint.set);
  const [isSetting, setSetting] = useState(false);
  const setUp = maySet && (
    <Button isSmall onPress={() => setSetting(true)}>
      {t('ldap.setUp')}
    </Button>
  );
  return (
    <Card title={t('applications.copyInto', application)} actions={setUp}>
      <Loaded query={query}>
        {({ listener, bindDn, peopleDn, groupsDn }) => (
          <Stack>
            {!listener.isOn && (
              <Alert tone="caution">{t(maySet ? 'ldap.isOff' : 'ldap.isOffAskOwner')}</Alert>
            )}
            {listener.problem && <Alert tone="bad">{listener.problem}</Alert>}
            <CopyList
              items={[
                ...(listener.url ? [[t('ldap.url'), listener.url] as [string, string]] : []),
                [t('ldap.bindDn'), bindDn],
                [t('ldap.peopleDn'), peopleDn],
                [t('ldap.groupsDn'), groupsDn],
              ]}
            />
            {listener.certificate && (
              <Row>
                <SaveButton
                  text={listener.certificate}
                  fileName="lanyard-ldap.pem"
                  label={t('sso.keys.saveCertificate')}
                />
              </Row>
            )}
            {listener.isOn && !listener.isReachable && (
              <Alert tone="info">{t('ldap.unreachable')}</Alert>
            )}
            <p>{t('ldap.howToSignIn')}</p>
            {isSetting && <EndpointDialog listener={listener} onClose={() => setSetting(false)} />}
          </Stack>
        )}
      </Loaded>
    </Card>
  );
}
