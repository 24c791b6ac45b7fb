// A prescriber's record, as they and the staff both see it.
import { KeyRound, RectangleEllipsis, ScanFace } from 'lucide-react';
import type { ReactNode } from 'react';
import { joinDeaNumber, type Prescriber, type PrescriberState, type Stamp } from '#contract/epcs';
import { factorTraits } from '#contract/sign-in/factors';
import { formatTime, t, textOr } from '#renderer/core';
import {
  Alert,
  Card,
  Details,
  Item,
  ItemList,
  Pill,
  Split,
  Stack,
  Text,
  TwoLines,
  type Tone,
} from '#renderer/ui';

const tones: Record<PrescriberState, Tone> = {
  notStarted: 'neutral',
  proofed: 'info',
  enrolled: 'info',
  awaitingApproval: 'caution',
  active: 'good',
  blocked: 'bad',
};

export function StatePill({ state }: { state: PrescriberState }): ReactNode {
  return <Pill tone={tones[state]}>{t(`signing.states.${state}`)}</Pill>;
}

export function reasonFor({ state, blockers, suspendedFor }: Prescriber): string {
  if (state !== 'blocked') return t(`signing.next.${state}`);
  return [
    ...(suspendedFor
      ? [t('signing.suspended', { why: t(`signing.suspensions.${suspendedFor}`) })]
      : []),
    ...blockers.map((blocker) => t(`signing.blockers.${blocker}`)),
  ].join(' ');
}

export const stamped = ({ by, at }: Stamp): string => `${by}, ${formatTime(at)}`;

/** A day of the calendar, which is the same in every zone. */
export const formatDay = (day: string): string => formatTime(day, 'date');

export function whereAndUntil({
  state,
  expiry,
}: Record<'state' | 'expiry', string | null>): string {
  const until = expiry ? t('signing.until', { day: formatDay(expiry) }) : t('signing.noExpiry');
  return [state, until].filter(Boolean).join(' · ');
}

export function Registrations({ registrations }: Pick<Prescriber, 'registrations'>): ReactNode {
  if (registrations.length === 0) return <Text muted>—</Text>;
  return (
    <Stack gap={1}>
      {registrations.map((one) => (
        <TwoLines key={joinDeaNumber(one)} note={whereAndUntil(one)}>
          <Text number>{joinDeaNumber(one)}</Text>
        </TwoLines>
      ))}
    </Stack>
  );
}

export function Numbers({ prescriber }: { prescriber: Prescriber }): ReactNode {
  const { npi, emrId, licence, registrations } = prescriber;
  return (
    <Details
      items={[
        [t('signing.dea'), <Registrations key="dea" registrations={registrations} />],
        [
          t('signing.licence'),
          licence && (
            <TwoLines note={whereAndUntil(licence)}>
              <Text number>{licence.number}</Text>
            </TwoLines>
          ),
        ],
        [t('signing.npi'), npi && <Text number>{npi}</Text>],
        [t('signing.emrId'), emrId],
      ]}
    />
  );
}

const icons = { knowledge: KeyRound, token: RectangleEllipsis, biometric: ScanFace };

type Credential = Prescriber['credentials'][number];

export const credentialName = ({ factor, label }: Pick<Credential, 'factor' | 'label'>): string =>
  [t(`factors.names.${factor}`), label].filter(Boolean).join(' ');

export const objectionText = ({ objection }: Credential): string =>
  objection ? textOr(`signing.objections.${objection}`, objection) : t('signing.counts');

export function CredentialItem({
  credential,
  children,
}: {
  credential: Credential;
  children: ReactNode;
}): ReactNode {
  const { factor, model, attested, testedAt } = credential;
  const witness = attested
    ? t('signing.witnessed', { stamp: stamped(attested) })
    : t('signing.tested', { time: formatTime(testedAt) });
  return (
    <Item
      icon={icons[factorTraits[factor].epcs ?? 'token']}
      title={credentialName(credential)}
      note={[model, witness].filter(Boolean).join(' · ')}
    >
      {children}
    </Item>
  );
}

export function milestonesOf(prescriber: Prescriber): [string, ReactNode][] {
  const { proofing, terms, grantedAt, lastCheckAt } = prescriber;
  return [
    [t('signing.proofed'), proofing && stamped(proofing)],
    [t('signing.termsSigned'), terms && `${terms.signature}, ${formatTime(terms.at)}`],
    [t('signing.granted'), grantedAt && formatTime(grantedAt)],
    [t('signing.lastCheck'), lastCheckAt && formatTime(lastCheckAt)],
  ];
}

export function Standing({ prescriber }: { prescriber: Prescriber }): ReactNode {
  const { state, warnings, credentials } = prescriber;
  const factors = (
    <Card title={t('signing.factors')} isFlush={credentials.length > 0}>
      {credentials.length === 0 ? (
        <Text muted>{t(prescriber.terms ? 'signing.noFactorsNow' : 'signing.noFactors')}</Text>
      ) : (
        <ItemList>
          {credentials.map((credential) => (
            <CredentialItem key={credential.deviceId} credential={credential}>
              <Pill tone={credential.objection ? 'caution' : 'good'}>
                {objectionText(credential)}
              </Pill>
            </CredentialItem>
          ))}
        </ItemList>
      )}
    </Card>
  );
  return (
    <>
      <Alert tone={state === 'awaitingApproval' ? 'info' : tones[state]}>
        {reasonFor(prescriber)}
      </Alert>
      {warnings.map((warning) => (
        <Alert key={warning} tone="caution">
          {warning}
        </Alert>
      ))}
      <Split
        main={factors}
        side={
          <Card title={t('signing.numbers')}>
            <Numbers prescriber={prescriber} />
          </Card>
        }
        below={
          <Card title={t('signing.progress')}>
            <Details items={milestonesOf(prescriber)} />
          </Card>
        }
      />
    </>
  );
}
