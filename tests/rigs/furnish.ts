// Finds every feature's access.ts, and fills a company with one of everything.
//
// An access.ts exports `whoMayCall`. It is written out and not derived from the contract, so that a
// change to either side shows. Its keys are roles: 1 owner, 2 administrator, 3 application manager,
// 4 user manager, 5 help desk, 6 read-only, 7 user, 8 EPCS enroller, 9 EPCS physician, 10 super
// administrator.
//
// It may also export `furnish(company, given)`, which adds the feature's things to a company, with
// `given.mark` in their names. `given` also has the ids of the features before it: those of lower
// groups, and those of its own group that are earlier in the alphabet. It may return:
//   ids     those things, by the name of the input field that takes them
//   values  for the feature's other required fields
//   inputs  more fields for single operations, by the operation's name
//   tries   for an id of another company's that is not simply "not found", by operation and field:
//           `with` has more fields that the call needs, and `gives` the error or value to expect
import { groups } from '#contract/people/groups';
import { groups as featureGroups } from '#scripts/boundaries.js';
import { password } from './service.ts';

const rankOf = (file) => featureGroups.indexOf(file.split('/')[1]);

export const features = Object.entries(import.meta.glob('../**/access.ts', { eager: true }))
  .sort(([one], [other]) => rankOf(one) - rankOf(other))
  .map(([, { whoMayCall, furnish }]) => ({
    furnish,
    table: Object.entries(whoMayCall).flatMap(([who, names]) =>
      names.split(/\s+/).map((name) => [name, who]),
    ),
  }));

/** Fields that mean the same to every feature. */
const commonValues = { name: 'New', fileName: 'a.csv', size: 0, content: '' };

/**
 * Gives a function from an operation to its `input`, with the company's own things in it, and the
 * `ids` that its feature knows. `isTarget` says that other companies will try this one's ids.
 */
export async function furnishCompany(rig, company, { mark, isTarget = false }) {
  const person = { userName: mark.toLowerCase(), lastName: mark, secrets: { password } };
  const { uniqueUserId } = await company.addPerson(person);
  const uniqueUserIdList = [uniqueUserId];
  const { groupId } = await company.call(groups.add, { groupName: mark, uniqueUserIdList });
  const sharedIds = { uniqueUserId, uniqueUserIdList, groupId, groupIds: [groupId] };

  const byOperation = new Map();
  for (const { furnish, table } of features) {
    const furnished = await furnish?.(company, { ...sharedIds, mark, isTarget, rig });
    Object.assign(sharedIds, furnished?.ids);
    for (const [name] of table) byOperation.set(name, furnished);
  }

  return ({ name, input: { shape } }) => {
    const own = byOperation.get(name);
    // Two features may use one name, such as keyId, for different things.
    const ids = { ...sharedIds, ...own?.ids };
    const known = { ...commonValues, ...own?.values, ...ids };
    const required = Object.keys(shape).filter((key) => !shape[key].safeParse(undefined).success);
    const input = Object.fromEntries(required.map((key) => [key, known[key]]));
    return {
      ids,
      tries: own?.tries?.[name],
      input: { ...input, ...own?.inputs?.[name] },
      requiresId: required.some((key) => key in ids),
    };
  };
}
