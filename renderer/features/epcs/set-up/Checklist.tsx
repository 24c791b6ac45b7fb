import { Check, CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { ChecklistItem, SetUp } from '#contract/epcs';
import { paths } from '#contract/platform/core';
import { t, useConsoleState } from '#renderer/core';
import { Alert, Card, Item, ItemList, Pill } from '#renderer/ui';

/** For those that are mended on another page. */
const places: Partial<Record<ChecklistItem, string>> = {
  secondFactors: paths.tokens,
  station: paths.stations,
  roster: paths.prescribers,
  application: paths.applications,
};

export function Checklist({ items }: { items: SetUp['checklist'] }): ReactNode {
  const isEmbedded = useConsoleState().serverAddress === null;
  const count = items.filter(({ isDone }) => !isDone).length;
  const left = (
    <Pill tone={count > 0 ? 'caution' : 'good'}>
      {count > 0 ? t('epcs.checklist.left', { count }) : t('epcs.checklist.ready')}
    </Pill>
  );
  return (
    <>
      <Card title={t('epcs.checklist.title')} actions={left} isFlush>
        <ItemList isCompact>
          {items.map(({ item, isDone, names }) => {
            const [title, place] = [t(`epcs.checklist.items.${item}`), places[item]];
            const missing =
              names.length > 0
                ? t('epcs.checklist.lacking', { names: names.join(', ') })
                : t('epcs.checklist.missing');
            return (
              <Item
                key={item}
                icon={isDone ? Check : CircleDashed}
                tone={isDone ? 'good' : 'caution'}
                title={place && !isDone ? <Link to={place}>{title}</Link> : title}
                note={!isDone && missing}
              />
            );
          })}
        </ItemList>
      </Card>
      {isEmbedded && <Alert tone="neutral">{t('epcs.checklist.embedded')}</Alert>}
    </>
  );
}
