import { applications } from '#contract/access/applications';
import { delegations } from '#contract/access/delegations';
import { day, password, selected } from '#tests/rigs/service.ts';

export const rota = { kind: 'oidc', redirectUris: ['https://rota.example/back'] };

/** A company in which Zoë has been given one application, and Jun has not. */
export async function newWard(rig, settings = rota) {
  const company = await rig.newCompany();
  const owner = await company.session();
  const join = async (firstName, fields) => {
    const userName = firstName.toLowerCase();
    const named = { userName, firstName, lastName: 'Okafor', secrets: { password } };
    const user = await company.addPerson({ ...named, ...fields });
    return { ...user, call: await company.session(userName) };
  };
  const [zoe, jun] = [await join('Zoe'), await join('Jun')];
  const give = async (name, settings) => {
    const { applicationId } = await owner(applications.add, { name, settings });
    await owner(applications.assign, { applicationId, ...selected(zoe) });
    return applicationId;
  };
  const applicationId = await give('Rota', settings);
  const inDays = (count) => new Date(rig.clock.now + count * day).toISOString();
  const terms = { applicationIds: [applicationId], startDate: inDays(0), endDate: inDays(2) };
  const delegate = (call, to, fields) =>
    call(delegations.add, {
      ...terms,
      delegate: to.groupId
        ? { kind: 'group', id: to.groupId }
        : { kind: 'person', id: to.uniqueUserId },
      ...fields,
    });
  return { company, owner, zoe, jun, join, give, applicationId, inDays, terms, delegate };
}
