import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { useNavigate } from 'react-router-dom';
import { enrolmentLine, type Line } from '#contract/epcs';
import { paths } from '#contract/platform/core';
import { t, useCall, useRows } from '#renderer/core';
import { Button, Loaded, Note, SearchBox, TwoLines } from '#renderer/ui';
import styles from './Desk.module.css';

interface QueueProps {
  line: Line;
  search: string;
  onSearch: (search: string) => void;
  currentId: string;
  onPick: (uniqueUserId: string) => void;
}

export function Queue({
  line: { lineId, name },
  search,
  onSearch,
  currentId,
  onPick,
}: QueueProps): ReactNode {
  const [navigate, call] = [useNavigate(), useCall()];
  // If this is lost, other desks stop being told within a minute anyway.
  const leave = (): void =>
    void Promise.allSettled([call(enrolmentLine.leave, {}), navigate(paths.line)]);
  const query = useRows(enrolmentLine.queue, { lineId, search });
  return (
    <section className={styles.queue} aria-label={t('line.queue')}>
      <h2>{name}</h2>
      <SearchBox
        label={t('line.find')}
        placeholder={t('line.find')}
        value={search}
        onChange={onSearch}
      />
      <Loaded query={query}>
        {({ rows, total }) => (
          <>
            <Note>{t(search ? 'line.found' : 'line.waiting', { count: total })}</Note>
            <ul>
              {rows.map(({ uniqueUserId, fullName, userName, isAtOtherDesk }) => (
                <li key={uniqueUserId}>
                  <AriaButton
                    className={styles.place}
                    aria-current={uniqueUserId === currentId}
                    onPress={() => onPick(uniqueUserId)}
                  >
                    <TwoLines strong note={isAtOtherDesk ? t('line.atOtherDesk') : userName}>
                      {fullName}
                    </TwoLines>
                  </AriaButton>
                </li>
              ))}
            </ul>
          </>
        )}
      </Loaded>
      <Button icon={LogOut} onPress={leave}>
        {t('line.leave')}
      </Button>
    </section>
  );
}
