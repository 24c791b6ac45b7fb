import { useState, type ReactNode } from 'react';
import { ldapSecurity, usualLdapPorts, type DirectoryKind } from '#contract/sync/directories';
import { t, textOr } from '#renderer/core';
import {
  Checkbox,
  Columns,
  SelectField,
  Switch,
  TextArea,
  TextField,
  type FormHandle,
} from '#renderer/ui';
import type { ConnectionValues } from './connection-values.ts';

interface FieldsProps {
  form: FormHandle<ConnectionValues>;
  kind: DirectoryKind;
  /** Says that the secret is kept unless another is given. */
  secretHint: string | undefined;
}

function labelled<Name extends keyof ConnectionValues>({ form, kind }: FieldsProps, name: Name) {
  return {
    ...form.field(name),
    label: textOr(`directories.fields.${name}`, name),
    hint: textOr(`directories.hints.${kind}.${name}`, textOr(`directories.hints.all.${name}`, '')),
  };
}

function LdapFields(props: FieldsProps): ReactNode {
  const { form, secretHint } = props;
  const { security, port } = form.values;
  return (
    <>
      <TextField {...labelled(props, 'host')} />
      <Columns>
        <SelectField
          {...labelled(props, 'security')}
          options={ldapSecurity.options.map((value) => ({
            value,
            label: t(`directories.securities.${value}`),
          }))}
          onChange={(chosen) =>
            form.set({
              security: chosen,
              ...(Number(port) === usualLdapPorts[security] && {
                port: String(usualLdapPorts[chosen]),
              }),
            })
          }
        />
        <TextField {...labelled(props, 'port')} inputMode="numeric" />
        <TextField {...labelled(props, 'bindName')} />
        <TextField
          {...form.field('secret')}
          label={t('directories.secrets.ldap')}
          hint={secretHint}
          type="password"
        />
        <TextField {...labelled(props, 'baseDn')} />
        <TextField {...labelled(props, 'filter')} />
      </Columns>
      {security !== 'none' && <TextArea {...labelled(props, 'authority')} rows={2} />}
      <Switch {...labelled(props, 'isEnableAdFunctionsAdmin')} />
      <Switch {...labelled(props, 'readsComputers')} />
    </>
  );
}

function CloudFields(props: FieldsProps): ReactNode {
  const { form, kind, secretHint } = props;
  const [showsAddresses, setShowsAddresses] = useState(false);
  const secret = { ...form.field('secret'), hint: secretHint };
  return (
    <>
      {kind === 'entra' ? (
        <>
          <Columns>
            <TextField {...labelled(props, 'tenantId')} />
            <TextField {...labelled(props, 'clientId')} />
          </Columns>
          <TextField {...secret} label={t('directories.secrets.entra')} type="password" />
        </>
      ) : (
        <>
          <TextField {...labelled(props, 'adminEmail')} type="email" />
          <TextArea {...secret} label={t('directories.secrets.google')} />
        </>
      )}
      <Checkbox isSelected={showsAddresses} onChange={setShowsAddresses}>
        {t('directories.otherAddresses')}
      </Checkbox>
      {showsAddresses && (
        <Columns>
          <TextField {...labelled(props, 'signInUrl')} />
          <TextField {...labelled(props, 'apiUrl')} />
        </Columns>
      )}
    </>
  );
}

export function ConnectionFields(props: FieldsProps): ReactNode {
  return props.kind === 'entra' || props.kind === 'google' ? (
    <CloudFields {...props} />
  ) : (
    <LdapFields {...props} />
  );
}
