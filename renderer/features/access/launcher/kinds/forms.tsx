import {
  bridgeProtocol,
  userNameMark,
  usualBridgePorts,
  type RpaStep,
} from '#contract/access/applications';
import { t } from '#renderer/core';
import { kindForm } from '#renderer/features/access/applications';
import { Columns, SelectField, TextArea, TextField } from '#renderer/ui';
import { WebFields, webSettingsOf, webValuesOf, withScheme } from '../own/WebFields.tsx';
import { StepsField } from './StepsField.tsx';

const mark = { mark: userNameMark };

export const WebForm = kindForm({
  kind: 'web',
  valuesOf: webValuesOf,
  settingsOf: webSettingsOf,
  Fields: WebFields,
});

const usualSteps: RpaStep[] = [
  { action: 'fill', target: 'input[name=username]', source: 'userName', text: '' },
  { action: 'fill', target: 'input[type=password]', source: 'password', text: '' },
  { action: 'click', target: '[type=submit]', source: 'text', text: '' },
];

export const RpaForm = kindForm({
  kind: 'rpa',
  valuesOf: (settings) => ({ url: settings.url ?? '', steps: settings.steps ?? usualSteps }),
  settingsOf: ({ url, steps }) => ({ kind: 'rpa', url: withScheme(url), steps }),
  Fields: ({ form }) => (
    <>
      <TextField
        {...form.field('url')}
        label={t('launching.rpa.url')}
        hint={t('launching.rpa.urlHint')}
      />
      <StepsField {...form.field('steps')} />
    </>
  ),
});

export const ThickClientForm = kindForm({
  kind: 'thickClient',
  valuesOf: (settings) => ({
    program: settings.program ?? '',
    arguments: settings.arguments?.join('\n') ?? '',
  }),
  settingsOf: (values) => ({
    kind: 'thickClient',
    program: values.program,
    arguments: values.arguments.split('\n').filter((argument) => argument.trim()),
  }),
  Fields: ({ form }) => (
    <>
      <TextField
        {...form.field('program')}
        label={t('launching.program')}
        hint={t('launching.programHint')}
      />
      <TextArea
        {...form.field('arguments')}
        label={t('launching.arguments')}
        hint={t('launching.argumentsHint', mark)}
        rows={3}
      />
    </>
  ),
});

export const BridgeForm = kindForm({
  kind: 'bridge',
  valuesOf: (settings) => ({
    protocol: settings.protocol ?? 'rdp',
    host: settings.host ?? '',
    port: String(settings.port ?? ''),
    userName: settings.userName ?? '',
  }),
  settingsOf: ({ protocol, host, port, userName }) => ({
    ...{ kind: 'bridge', protocol, host, userName },
    port: port.trim() ? Number(port) : null,
  }),
  Fields: ({ form }) => (
    <>
      <Columns>
        <SelectField
          {...form.field('protocol')}
          label={t('launching.protocol')}
          options={bridgeProtocol.options.map((value) => ({ value, label: value.toUpperCase() }))}
        />
        <TextField {...form.field('host')} label={t('launching.host')} />
      </Columns>
      <Columns>
        <TextField
          {...form.field('port')}
          inputMode="numeric"
          label={t('launching.port')}
          hint={t('launching.portHint', { port: usualBridgePorts[form.values.protocol] })}
        />
        <TextField
          {...form.field('userName')}
          label={t('launching.userName')}
          hint={t('launching.userNameHint', mark)}
        />
      </Columns>
    </>
  ),
});
