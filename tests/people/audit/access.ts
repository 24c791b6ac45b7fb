export const whoMayCall = {
  '1 2 3 4 5 6 8 10': 'audit.history',
  '1 2 5 6 10': 'audit.list audit.get audit.verify',
};

export async function furnish({ caller, log, ownerId }, { rig, uniqueUserId, isTarget }) {
  // Records are numbered in each company, and the others' logs must never reach this number.
  if (isTarget)
    await rig.runtime.transact(caller, 'accessRefused', async ({ audit }) => {
      for (let count = 0; count < 1500; count += 1) audit({});
    });
  const [{ sequence }] = await log();
  return {
    ids: { sequence, actorId: ownerId, subjectId: uniqueUserId },
    inputs: { 'audit.list': { subjectId: uniqueUserId } },
  };
}
