import { CircleCheck, ListOrdered } from 'lucide-react';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { enrolmentLine, type Line } from '#contract/epcs';
import { message } from '#contract/platform/core';
import { t, useOperation, usePolling, useTaps } from '#renderer/core';
import {
  Button,
  EmptyState,
  Loaded,
  notify,
  Page,
  useTableState,
  type TableState,
} from '#renderer/ui';
import styles from './Desk.module.css';
import { PersonAtDesk } from './PersonAtDesk.tsx';
import { Queue } from './Queue.tsx';
import { StationCheck } from './StationCheck.tsx';

const lookEveryMs = 10_000;

/** Asks afresh, since a kept queue may still hold the person who has just finished. */
function NextPerson({ line, state }: { line: Line; state: TableState }): ReactNode {
  const except = state.filter('later').split(',').filter(Boolean);
  const query = useOperation(
    enrolmentLine.queue,
    { lineId: line.lineId, except },
    { isKept: false },
  );
  const next = query.data?.rows.find(({ isAtOtherDesk }) => !isAtOtherDesk)?.uniqueUserId;
  usePolling(() => query.refetch({ cancelRefetch: false }), true, lookEveryMs);
  const bringUp = useEffectEvent((person: string) => state.setFilters({ person }));
  useEffect(() => {
    if (next) bringUp(next);
  }, [next]);

  return (
    <Page title={t('line.next')} isNarrow>
      <Loaded query={query}>
        {({ total }) =>
          !next && (
            <EmptyState icon={CircleCheck} title={t(total > 0 ? 'line.restAreAway' : 'line.empty')}>
              {total > 0 && state.filter('later') && (
                <Button onPress={() => state.setFilters({ later: '' })}>
                  {t('line.fromTheTop')}
                </Button>
              )}
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}

// All of the desk's state is in the address, which outlasts the visitor's turn at the screen.
function Desk({ line }: { line: Line }): ReactNode {
  const state = useTableState();
  const person = state.filter('person');
  // Otherwise a tap between two steps would leave the line for its holder's page.
  useTaps(() => notify('caution', t('line.strayTap')), { isFallback: true });
  if (!state.filter('checked'))
    return <StationCheck line={line} onStart={() => state.setFilters({ checked: '1' })} />;

  const turnTo = (next: string, more = {}): void =>
    state.setFilters({ person: next, working: '', search: '', ...more });
  return (
    <div className={styles.desk}>
      <Queue
        line={line}
        search={state.filter('search')}
        onSearch={(search) => state.setFilters({ search })}
        currentId={person}
        onPick={turnTo}
      />
      <div className={styles.work}>
        {person ? (
          <PersonAtDesk
            key={person}
            line={line}
            uniqueUserId={person}
            wasWorkedOn={!!state.filter('working')}
            onWork={() => state.setFilters({ working: '1' })}
            onDone={() => turnTo('')}
            onLater={() =>
              turnTo('', { later: [state.filter('later'), person].filter(Boolean).join() })
            }
          />
        ) : (
          <NextPerson line={line} state={state} />
        )}
      </div>
    </div>
  );
}

export default function DeskPage(): ReactNode {
  const { lineId } = useParams();
  return (
    <Loaded query={useOperation(enrolmentLine.list, {})}>
      {({ rows }) => {
        const line = rows.find((row) => row.lineId === lineId);
        return line ? (
          <Desk line={line} />
        ) : (
          <EmptyState icon={ListOrdered} title={message('errors', 'lineNotFound')} />
        );
      }}
    </Loaded>
  );
}
