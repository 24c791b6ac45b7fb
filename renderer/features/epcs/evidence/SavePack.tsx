import type { ReactNode } from 'react';
import { evidence, type EvidencePack } from '#contract/epcs';
import { dayIn, formatTime, t, useOperator, useWrite } from '#renderer/core';
import { describeEvent, describeParticulars } from '#renderer/features/people/audit';
import { Details, Note, notifyFailure, SaveAsPdf, Text, TwoLines } from '#renderer/ui';
import { causeOf } from '../approvals/SuspensionsCard.tsx';
import { credentialName, milestonesOf, Numbers, reasonFor, stamped } from '../own/standing.tsx';

function Table({ headers, rows }: { headers: string[]; rows: ReactNode[][] }): ReactNode {
  if (rows.length === 0) return <p>{t('pack.none')}</p>;
  return (
    <table>
      <thead>
        <tr>
          {headers.map((header) => (
            <th key={header}>{header}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function proofOf({ proofing }: EvidencePack['prescriber']): string | undefined {
  if (proofing?.photoId) return t('pack.saw', { photoId: t(`epcs.photoIds.${proofing.photoId}`) });
  return proofing?.provider && `${proofing.provider}, ${proofing.reference ?? ''}`;
}

function Pack({ pack }: { pack: EvidencePack }): ReactNode {
  const { prescriber, companyName, mode, madeAt, grants, suspensions, records } = pack;
  const departure = records.findLast(
    ({ event, outcome }) => event === 'userOffboarded' && outcome === 'success',
  );
  return (
    <>
      <h1>{t('pack.title', { name: prescriber.fullName })}</h1>
      <p>
        <Text muted>
          {[
            companyName,
            mode && t(`epcs.modes.${mode}`),
            t('pack.made', {
              stamp: stamped({ byId: null, by: useOperator().displayName, at: madeAt }),
            }),
          ]
            .filter(Boolean)
            .join(' · ')}
        </Text>
      </p>
      <h2>{t('roster.standing')}</h2>
      <Details
        items={[
          [t(`signing.states.${prescriber.state}`), reasonFor(prescriber)],
          [t('users.fields.userName'), prescriber.userName],
          [t('pack.proof'), proofOf(prescriber)],
          ...milestonesOf(prescriber),
          ...(departure
            ? [
                [t('pack.offboarded'), `${departure.actorName}, ${formatTime(departure.at)}`] as [
                  string,
                  string,
                ],
              ]
            : []),
          [
            t('pack.checks'),
            t('pack.checkCounts', { passed: pack.passedChecks, refused: pack.refusedChecks }),
          ],
        ]}
      />
      <h2>{t('signing.numbers')}</h2>
      <Numbers prescriber={prescriber} />
      <h2>{t('pack.terms')}</h2>
      <p>{prescriber.terms?.text ?? t('pack.none')}</p>
      <h2>{t('signing.factors')}</h2>
      <Table
        headers={[t('pack.factor'), t('pack.witness'), t('pack.counted')]}
        rows={pack.factors.map((one) => [
          <TwoLines
            key="name"
            note={[
              one.model,
              one.certificate && t('pack.certificate', { certificate: one.certificate }),
            ]
              .filter(Boolean)
              .join(' · ')}
          >
            {credentialName(one)}
          </TwoLines>,
          stamped(one.witness),
          <TwoLines
            key="counted"
            note={one.end && t(`pack.ends.${one.end.because}`, { time: formatTime(one.end.at) })}
          >
            {one.countedFrom
              ? t('pack.from', { time: formatTime(one.countedFrom) })
              : t('pack.never')}
          </TwoLines>,
        ])}
      />
      <h2>{t('pack.approvals')}</h2>
      <Table
        headers={[t('pack.grant'), t('pack.signature'), t('audit.time')]}
        rows={grants.flatMap(({ signatures }, index) =>
          signatures.map(({ seat, by, at }) => [
            index + 1,
            t(`approvals.signedBy.${seat}`, { name: by }),
            formatTime(at, 'second'),
          ]),
        )}
      />
      <h2>{t('pack.suspensions')}</h2>
      <Table
        headers={[t('signing.reason'), t('audit.actor'), t('pack.countersigned')]}
        rows={suspensions.map((one) => [
          causeOf(one),
          stamped(one.made),
          one.countersigned && stamped(one.countersigned),
        ])}
      />
      <h2>{t('pack.trail')}</h2>
      <p>
        <Note>{t('pack.footer')}</Note>
      </p>
      <Table
        headers={[t('audit.record'), t('audit.event'), t('audit.timeAndActor')]}
        rows={records.map((record) => [
          record.sequence,
          <TwoLines key="event" note={describeParticulars(record, Infinity)}>
            {describeEvent(record)}
            {record.outcome === 'failure' && ` (${t('audit.refused')})`}
          </TwoLines>,
          <TwoLines key="time" note={record.actorName}>
            {formatTime(record.at, 'second').replaceAll(' ', '\u00a0')}
          </TwoLines>,
        ])}
      />
    </>
  );
}

export function SavePack({ pack, onEnd }: { pack: EvidencePack; onEnd: () => void }): ReactNode {
  const write = useWrite();
  const { timeZone } = useOperator();
  const { uniqueUserId, userName } = pack.prescriber;
  return (
    <SaveAsPdf
      fileName={`epcs-evidence-${userName}-${dayIn(timeZone, pack.madeAt)}.pdf`}
      onEnd={(isSaved) => {
        if (isSaved) write(evidence.notePackSaved, { uniqueUserId }).catch(notifyFailure);
        onEnd();
      }}
    >
      <Pack pack={pack} />
    </SaveAsPdf>
  );
}
