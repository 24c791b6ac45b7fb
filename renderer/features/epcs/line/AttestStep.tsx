import type { ReactNode } from 'react';
import { enrolmentLine, type Credential } from '#contract/epcs';
import { t, useWrite } from '#renderer/core';
import { ItemList, Pill, SelectField, useForm } from '#renderer/ui';
import { CredentialItem, credentialName, objectionText } from '../own/standing.tsx';
import { StepForm, type StepProps } from './factor-steps.tsx';

const unlisted = '-';

/** An app or a security key does not say what it is, so the enroller does. */
export const lacksModel = ({ factor, model }: Credential): boolean =>
  !model && (factor === 'totp' || factor === 'passkey');

export function AttestStep({ place: { user, prescriber, tokenModels } }: StepProps): ReactNode {
  const write = useWrite();
  const form = useForm<{ models: Record<string, string> }>({
    initial: { models: {} },
    submit: ({ models }) =>
      write(enrolmentLine.attest, {
        uniqueUserId: user.uniqueUserId,
        version: prescriber?.version ?? 0,
        models: Object.fromEntries(
          Object.entries(models).filter(([, model]) => model !== unlisted),
        ),
      }),
  });
  const { models } = form.values;
  const options = [
    { value: unlisted, label: t('line.attest.unlisted') },
    ...tokenModels.map((model) => ({ value: model, label: model })),
  ];
  return (
    <StepForm form={form} action={t('line.attest.action')} autoFocus>
      <ItemList isCompact>
        {prescriber?.credentials.map((credential) => {
          const { deviceId, objection } = credential;
          const isSound = !objection || objection === 'factorNotWitnessed';
          return (
            <CredentialItem key={deviceId} credential={credential}>
              {lacksModel(credential) ? (
                <SelectField
                  label={t('line.attest.model', { name: credentialName(credential) })}
                  hidesLabel
                  options={options}
                  value={models[deviceId] ?? unlisted}
                  onChange={(model) => form.set({ models: { ...models, [deviceId]: model } })}
                />
              ) : (
                <Pill tone={isSound ? 'good' : 'caution'}>
                  {isSound ? t('line.attest.works') : objectionText(credential)}
                </Pill>
              )}
            </CredentialItem>
          );
        })}
      </ItemList>
      <p>{t('line.attest.statement', { name: user.fullName })}</p>
    </StepForm>
  );
}
