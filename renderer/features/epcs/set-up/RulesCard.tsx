import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { epcs, signingOrder, type Mode, type Seat, type SetUp } from '#contract/epcs';
import { t, useMay } from '#renderer/core';
import { Button, Card, Details, EmptyState } from '#renderer/ui';
import { epcsPaths } from '../paths.ts';

export const seatsIn = (mode: Mode): Seat[] => ['proof', ...new Set(signingOrder[mode])];

export function RulesCard({
  setUp: { rules, proposal, isUnappointed },
}: {
  setUp: SetUp;
}): ReactNode {
  const navigate = useNavigate();
  const mayAppoint = useMay()(epcs.appoint);
  const open = (): void => void navigate(epcsPaths.rules);
  if (!rules || isUnappointed) {
    return (
      <Card title={t('epcs.rules.title')}>
        <EmptyState icon={Scale} title={t('epcs.rules.none')} hint={t('epcs.rules.noneHint')}>
          {mayAppoint && (
            <Button variant="primary" onPress={open}>
              {t('epcs.rules.set')}
            </Button>
          )}
        </EmptyState>
      </Card>
    );
  }

  const { mode, seats, tokenModels, laboratoryReports } = rules;
  const change = !proposal && (
    <Button isSmall onPress={open}>
      {t('epcs.rules.propose')}
    </Button>
  );
  return (
    <Card title={t('epcs.rules.title')} actions={change}>
      <Details
        items={[
          [t('epcs.fields.mode'), t(`epcs.modes.${mode}`)],
          ...seatsIn(mode).map((seat): [string, string] => [
            t(`epcs.fields.${seat}Seat`),
            seats[seat].map(({ fullName }) => fullName).join(', '),
          ]),
          [
            t('epcs.fields.tokenModels'),
            tokenModels.map(({ model, certificate }) => `${model} (${certificate})`).join(', '),
          ],
          [
            t('epcs.fields.laboratoryReports'),
            laboratoryReports.map((report) => Object.values(report).join(' · ')).join(', ') ||
              t('epcs.rules.noReports'),
          ],
        ]}
      />
    </Card>
  );
}
