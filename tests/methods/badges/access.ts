import { badgeFromHex, badges } from '#contract/methods/badges';

export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': 'badges.layouts',
  '1 2 3 4 5 6 8 10': 'badges.lookUp badges.list',
  '1 2 4 5 8 10': 'badges.enrol badges.reportLost badges.remove',
  '1 2 10': 'badges.saveLayouts',
};

const uid = '1EA68671';
const layout = { length: 26, facilityStart: 1, facilityBits: 8, cardStart: 9, cardBits: 16 };

export async function furnish({ call, enrol, addPerson }, { mark, uniqueUserId }) {
  const { badgeId } = await enrol({ uniqueUserId }, uid);
  const colleague = await addPerson();
  await call(badges.saveLayouts, { rows: [{ ...layout, name: mark, hasParity: true }] });
  return {
    ids: { badgeId, badgeIds: [badgeId], replaces: badgeId, transferFrom: badgeId },
    values: { ...badgeFromHex(uid), sourceType: 'Reader', rows: [] },
    tries: {
      'badges.enrol': {
        transferFrom: { with: { uniqueUserId: colleague.uniqueUserId }, gives: 'badgeAssigned' },
      },
    },
  };
}
