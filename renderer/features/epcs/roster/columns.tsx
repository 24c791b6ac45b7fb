import type { Prescriber } from '#contract/epcs';
import { t } from '#renderer/core';
import { Note, Row, Stack, TwoLines, type TableColumn } from '#renderer/ui';
import { credentialName, reasonFor, Registrations, StatePill } from '../own/standing.tsx';

const warnings = (prescriber: Prescriber): string => prescriber.warnings.join(' ');

export const columns = {
  name: {
    header: t('roster.prescriber'),
    noWrap: true,
    cell: ({ fullName, userName, npi }) => (
      <TwoLines
        strong
        note={[userName, npi && `${t('signing.npi')} ${npi}`].filter(Boolean).join(' · ')}
      >
        {fullName}
      </TwoLines>
    ),
  },
  dea: {
    header: t('epcs.fields.registrations'),
    noWrap: true,
    cell: ({ registrations }) => <Registrations registrations={registrations} />,
  },
  standing: {
    header: t('roster.standing'),
    isWide: true,
    cell: (prescriber) => (
      <Stack gap={1}>
        <Row>
          <StatePill state={prescriber.state} />
        </Row>
        <Note>
          {reasonFor(prescriber)} {warnings(prescriber)}
        </Note>
      </Stack>
    ),
  },
  witness: {
    header: t('roster.factors'),
    isWide: true,
    cell: (prescriber) => {
      const { credentials, proofing, suspendedFor } = prescriber;
      const notes = [
        proofing && t('roster.proofedBy', { name: proofing.by }),
        suspendedFor && t('signing.suspended', { why: t(`signing.suspensions.${suspendedFor}`) }),
        warnings(prescriber),
      ];
      return (
        <TwoLines note={notes.filter(Boolean).join(' ')}>
          {credentials
            .filter(({ objection }) => !objection)
            .map(credentialName)
            .join(', ')}
        </TwoLines>
      );
    },
  },
} satisfies Record<string, TableColumn<Prescriber>>;
