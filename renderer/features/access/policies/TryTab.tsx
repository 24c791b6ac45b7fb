import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ipAddress, lanyardItself } from '#contract/access/applications';
import { policies, type Device } from '#contract/access/policies';
import type { User } from '#contract/people/users';
import { message } from '#contract/platform/core';
import { t, useOperation } from '#renderer/core';
import { AnyonePicker, useApplicationOptions } from '#renderer/features/access/applications';
import { Card, EmptyState, FilterChips, Loaded, SelectField, Stack, TextField } from '#renderer/ui';
import { browserOptions, systemOptions } from './labels.ts';
import styles from './Policies.module.css';
import { TrialResult } from './TrialResult.tsx';

export function TryTab(): ReactNode {
  const applications = useApplicationOptions();
  const ownAddress = useOperation(policies.networks, {}).data?.yourAddress ?? '';
  const [person, setPerson] = useState<User>();
  const [application, setApplication] = useState(lanyardItself);
  const [typedAddress, setAddress] = useState<string>();
  const [device, setDevice] = useState<Device>({ browser: 'console', system: 'windows' });

  const address = typedAddress ?? ownAddress;
  const isAddress = ipAddress.safeParse(address).success;
  const applicationId = application === lanyardItself ? null : application;
  const query = useOperation(
    policies.try,
    person && isAddress
      ? { uniqueUserId: person.uniqueUserId, applicationId, address, ...device }
      : null,
  );
  const chooseApplication = (chosen: string): void => {
    setApplication(chosen);
    if (chosen !== lanyardItself && device.browser === 'console')
      setDevice({ ...device, browser: 'chrome' });
  };

  return (
    <div className={styles.trial}>
      <Card>
        <Stack>
          <Stack gap={2}>
            <AnyonePicker
              label={t('policies.try.person')}
              placeholder={t('applications.who.findPerson')}
              onPick={setPerson}
            />
            <FilterChips
              chips={
                person ? [{ label: person.fullName, onRemove: () => setPerson(undefined) }] : []
              }
            />
          </Stack>
          <SelectField
            label={t('policies.try.application')}
            value={application}
            onChange={chooseApplication}
            options={applications}
          />
          <TextField
            label={t('policies.try.address')}
            value={address}
            onChange={setAddress}
            error={
              typedAddress === undefined || isAddress ? undefined : message('fields', 'ipAddress')
            }
          />
          <SelectField
            label={t('policies.try.browser')}
            value={device.browser}
            onChange={(browser) => setDevice({ ...device, browser })}
            options={browserOptions}
          />
          <SelectField
            label={t('policies.try.system')}
            value={device.system}
            onChange={(system) => setDevice({ ...device, system })}
            options={systemOptions}
          />
        </Stack>
      </Card>
      {person && isAddress ? (
        <Loaded query={query}>
          {(trial) => <TrialResult trial={trial} name={person.fullName} />}
        </Loaded>
      ) : (
        <Card isFlush>
          <EmptyState
            icon={FlaskConical}
            title={t('policies.try.pickPerson')}
            hint={t('policies.try.intro')}
          />
        </Card>
      )}
    </div>
  );
}
