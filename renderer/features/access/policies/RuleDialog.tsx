import type { ReactNode } from 'react';
import {
  policies,
  ruleAction,
  sentenceOf,
  type Named,
  type Policy,
  type Rule,
} from '#contract/access/policies';
import { message } from '#contract/platform/core';
import { t, useOperation, useWrite } from '#renderer/core';
import { AnyonePicker, useApplicationOptions } from '#renderer/features/access/applications';
import { GroupPicker } from '#renderer/features/people/groups';
import {
  Columns,
  FormDialog,
  MultiSelectField,
  notify,
  SelectField,
  TextField,
  useForm,
  type Closable,
  type Option,
} from '#renderer/ui';
import { browserOptions, systemOptions } from './labels.ts';
import { idsIn, Picked } from './parts.tsx';
import styles from './Policies.module.css';

const places = ['anywhere', 'inside', 'outside'] as const;

function draftOf(rule: Rule | undefined) {
  const networkIds = idsIn(rule?.networks ?? []);
  const side = rule?.isOutside ? 'outside' : 'inside';
  const place: (typeof places)[number] = networkIds.length > 0 ? side : 'anywhere';
  return {
    name: rule?.name ?? '',
    groups: rule?.groups ?? [],
    applicationIds: idsIn(rule?.applications ?? []),
    place,
    networkIds,
    browsers: rule?.browsers ?? [],
    systems: rule?.systems ?? [],
    exceptions: rule?.exceptions ?? [],
    enrolmentNetworkIds: idsIn(rule?.enrolmentNetworks ?? []),
    action: rule?.action ?? 'demand',
    workflowId: rule?.workflow?.id ?? '',
  };
}

const chosenFrom = (options: Option<string>[], ids: string[]): Named[] =>
  options
    .filter(({ value }) => ids.includes(value))
    .map(({ value: id, label: name }) => ({ id, name }));

export function RuleDialog({
  policy,
  rule,
  onClose,
}: Closable<{ policy: Policy; rule?: Rule }>): ReactNode {
  const write = useWrite();
  const applications = useApplicationOptions();
  const networks = (useOperation(policies.networks, {}).data?.rows ?? []).map(
    ({ networkId, name }) => ({ value: networkId, label: name }),
  );
  const workflows = (useOperation(policies.workflows, {}).data?.rows ?? []).map(
    ({ workflowId, name }) => ({ value: workflowId, label: name }),
  );

  const form = useForm({
    initial: draftOf(rule),
    // With no network, the service would read the rule as fitting anywhere.
    check: ({ place, networkIds }) => ({
      networkIds:
        place !== 'anywhere' && networkIds.length === 0
          ? message('fields', 'networksNeeded')
          : undefined,
    }),
    async submit({ groups, exceptions, place, workflowId, ...fields }) {
      await write(policies.saveRule, {
        ...fields,
        policyId: policy.policyId,
        ruleId: rule?.ruleId,
        enrolmentNetworkIds: fields.action === 'deny' ? [] : fields.enrolmentNetworkIds,
        groupIds: idsIn(groups),
        exceptUserIds: idsIn(exceptions),
        isOutside: place === 'outside',
        workflowId: (fields.action === 'demand' && workflowId) || null,
      });
      notify('good', t('policies.saved', fields));
      onClose();
    },
  });
  const draft = form.values;
  const sentence = sentenceOf({
    ...draft,
    applications: chosenFrom(applications, draft.applicationIds),
    networks: chosenFrom(networks, draft.networkIds),
    enrolmentNetworks:
      draft.action === 'deny' ? [] : chosenFrom(networks, draft.enrolmentNetworkIds),
    isOutside: draft.place === 'outside',
    workflow: chosenFrom(workflows, [draft.workflowId])[0] ?? null,
  });

  return (
    <FormDialog
      title={rule ? t('policies.rule.edit', rule) : t('policies.rule.addTo', policy)}
      form={form}
      onClose={onClose}
      isWide
    >
      <Columns>
        <TextField
          {...form.field('name')}
          label={t('policies.name')}
          hint={t('policies.rule.nameHint')}
          autoFocus
        />
        {!policy.policyId && (
          <MultiSelectField
            {...form.field('applicationIds')}
            label={t('policies.rule.applications')}
            placeholder={t('policies.rule.anyApplication')}
            options={applications}
          />
        )}
      </Columns>
      <Columns>
        <Picked {...form.field('groups')}>
          {(add) => (
            <GroupPicker
              label={t('policies.rule.groups')}
              placeholder={t(
                draft.groups.length > 0 ? 'groups.findHint' : 'policies.rule.anyGroup',
              )}
              onPick={(group) => add({ id: group.groupId, name: group.groupName })}
            />
          )}
        </Picked>
        <Picked {...form.field('exceptions')}>
          {(add) => (
            <AnyonePicker
              label={t('policies.rule.except')}
              placeholder={t(
                draft.exceptions.length > 0
                  ? 'applications.who.findPerson'
                  : 'policies.rule.nobody',
              )}
              onPick={(user) =>
                add({ id: user.uniqueUserId, name: `${user.fullName} (${user.userName})` })
              }
            />
          )}
        </Picked>
        <SelectField
          {...form.field('place')}
          label={t('policies.rule.place')}
          options={places.map((value) => ({ value, label: t(`policies.rule.places.${value}`) }))}
          onChange={(place) =>
            form.set(place === 'anywhere' ? { place, networkIds: [] } : { place })
          }
        />
        <MultiSelectField
          {...form.field('networkIds')}
          label={t('policies.rule.networks')}
          isDisabled={draft.place === 'anywhere'}
          placeholder={t(
            networks.length > 0 ? 'policies.rule.chooseNetworks' : 'policies.rule.noNetworks',
          )}
          options={networks}
        />
        <MultiSelectField
          {...form.field('browsers')}
          label={t('policies.rule.browsers')}
          placeholder={t('policies.rule.anyBrowser')}
          options={browserOptions}
        />
        <MultiSelectField
          {...form.field('systems')}
          label={t('policies.rule.systems')}
          placeholder={t('policies.rule.anySystem')}
          options={systemOptions}
        />
        <SelectField
          {...form.field('action')}
          label={t('policies.rule.action')}
          options={ruleAction.options.map((value) => ({
            value,
            label: t(`policies.rule.actions.${value}`),
          }))}
        />
        {draft.action === 'demand' && (
          <SelectField
            {...form.field('workflowId')}
            label={t('policies.rule.workflow')}
            placeholder={t(
              workflows.length > 0 ? 'policies.rule.chooseWorkflow' : 'policies.rule.noWorkflows',
            )}
            options={workflows}
          />
        )}
        {draft.action !== 'deny' && networks.length > 0 && (
          <MultiSelectField
            {...form.field('enrolmentNetworkIds')}
            label={t('policies.rule.enrolment')}
            placeholder={t('policies.rule.places.anywhere')}
            options={networks}
          />
        )}
      </Columns>
      <p className={styles.sentence} role="status">
        {sentence}
      </p>
    </FormDialog>
  );
}
