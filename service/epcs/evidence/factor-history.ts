// Each factor that was ever attested for a prescriber. It is read from the log, which nothing changes.
import type { WitnessedFactor } from '#contract/epcs';
import type { AuditRecord } from '#contract/people/audit';
import { factorName, factorTraits } from '#contract/sign-in/factors';
import { matchingRecords, presentRecord, type RecordFilter } from '#service/people/audit';
import { caselessKey } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';

type Followed = Omit<WitnessedFactor, 'witness'> & {
  witness?: WitnessedFactor['witness'];
  isAwaiting?: boolean;
};

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

async function inOrder(context: ReadContext, filter: RecordFilter): Promise<AuditRecord[]> {
  const rows = await matchingRecords(context, { ...filter, outcome: 'success' })
    .selectAll()
    .execute();
  return rows.sort((first, second) => first.sequence - second.sequence).map(presentRecord);
}

/** The rules are logged as lists of "model (certificate)" and of "engine laboratory reference". */
function certificateIn(
  onRecord: Record<string, string>,
  { factor, model }: Followed,
): string | null {
  const isToken = factorTraits[factor].epcs === 'token';
  const entries = isToken
    ? onRecord.tokenModels?.split(/(?<=\)), /)
    : onRecord.laboratoryReports?.split(', ');
  const start = `${model ?? ''} ${isToken ? '(' : ''}`;
  const entry = model
    ? entries?.find((one) => caselessKey(one).startsWith(caselessKey(start)))
    : undefined;
  return entry?.slice(start.length, isToken ? -1 : undefined) ?? null;
}

function attest(open: Followed[], { detail, actorId, actorName, at }: AuditRecord): void {
  const [makes, awaiting] = [textOf(detail.make).split(', '), textOf(detail.awaiting).split(',')];
  const done = new Set<Followed>();
  for (const factor of textOf(detail.factors).split(',')) {
    // One that did not count may be attested again, with a model.
    const candidates = open.filter(
      (one) => one.factor === factor && !one.countedFrom && !done.has(one),
    );
    const one = candidates.find(({ witness }) => !witness) ?? candidates[0];
    if (!one) continue;
    done.add(one);
    Object.assign(one, {
      witness: { byId: actorId, by: actorName, at },
      isAwaiting: awaiting.includes(factor),
    });
  }
  const isNamed = ({ model }: Followed): boolean => !!model && textOf(detail.make).includes(model);
  const others = makes.filter((make) => make && ![...done].some(({ model }) => model === make));
  for (const one of done)
    if (factorTraits[one.factor].epcs === 'token' && !isNamed(one))
      one.model =
        others.shift() ?? (makes.length === done.size ? (makes.at(-1) ?? null) : one.model);
}

export async function witnessedFactorsOf(
  context: ReadContext,
  subjectId: string,
): Promise<WitnessedFactor[]> {
  const among = [
    'factorTested',
    'enrolmentAttested',
    'factorsAccepted',
    'witnessVoided',
    'userOffboarded',
    'userDeleted',
    'userRestored',
  ] as const;
  const records = [
    ...(await inOrder(context, { subjectId, among })),
    ...(await inOrder(context, { event: 'epcsRulesChanged' })),
  ].sort((first, second) => first.sequence - second.sequence);
  const leftAt = records.filter(({ event }) => event === 'userOffboarded').map(({ at }) => at);

  const all: Followed[] = [];
  const onRecord: Record<string, string> = {};
  let open: Followed[] = [];
  let isDeleted = false;
  for (const record of records) {
    const { event, detail, changes, at } = record;
    const [factor, label] = [factorName.safeParse(detail.factor).data, textOf(detail.device)];
    if (event === 'factorTested' && factor) {
      const model = textOf(detail.make) || null;
      open.push({ factor, label, model, certificate: null, countedFrom: null, end: null });
    } else if (event === 'enrolmentAttested') attest(open, record);
    else if (event === 'factorsAccepted') for (const one of open) one.isAwaiting = false;
    else if (event === 'userDeleted' || event === 'userRestored')
      isDeleted = event === 'userDeleted';
    else if (event === 'epcsRulesChanged')
      for (const [name, { after }] of Object.entries(changes)) onRecord[name] = textOf(after);
    else if (event === 'witnessVoided') {
      const gone = open.find((one) => one.factor === factor && one.label === label);
      if (gone)
        all.push({
          ...gone,
          end: gone.end ?? { at, because: leftAt.includes(at) ? 'offboarded' : 'removed' },
        });
      open = open.filter((one) => one !== gone);
    }

    for (const one of open.filter(({ witness, isAwaiting }) => witness && !isAwaiting)) {
      const certificate = certificateIn(onRecord, one);
      if (isDeleted) one.end ??= { at, because: 'deleted' };
      else if (certificate ?? factorTraits[one.factor].epcs === 'knowledge') {
        one.countedFrom ??= at;
        one.certificate ??= certificate;
        one.end = null;
      } else if (one.countedFrom) one.end ??= { at, because: 'certificateWithdrawn' };
    }
  }
  return [...all, ...open]
    .flatMap(({ witness, ...one }) => (witness ? { ...one, witness } : []))
    .sort((first, second) => first.witness.at.localeCompare(second.witness.at));
}
