import { seller } from '#contract/hosting/billing';
import { customers, switching } from '#contract/hosting/customers';
import { users } from '#contract/people/users';
import { refusal, searchWords } from '#contract/platform/core';
import { isoDay, paymentFrequencies, periodFrom, planIds } from '#contract/platform/plans';
import { sessions } from '#contract/sign-in/sessions';
import type { Gateway } from '../service/gateway.ts';
import { newPassword, type Call, type Login } from './call.ts';
import { buyMoreUsers } from './seed-billing.ts';

const msp = { companyName: 'Northwind Sample IT', hostName: 'northwind', owner: 'Morgan Reyes' };

const clinics = [
  {
    ...{ companyName: 'Birchwood Sample Clinic', hostName: 'birchwood', owner: 'Amara Osei' },
    staff: ['Felix Brandt', 'Noor Haddad', 'Keiko Mori'],
  },
  {
    ...{ companyName: 'Cedar Sample Pharmacy', hostName: 'cedar', owner: 'Viktor Lund' },
    staff: ['Rosa Delgado'],
  },
  {
    ...{ companyName: 'Harborview Sample Dental', hostName: 'harborview', owner: 'Leila Karimi' },
    staff: [],
  },
];

/** The others stay on trial. */
const paidPlans = [
  ['birchwood', planIds.business, paymentFrequencies.yearly],
  ['cedar', planIds.pro, paymentFrequencies.monthly],
] as const;

function personAt(hostName: string, fullName: string) {
  const [firstName = '', lastName = ''] = fullName.split(' ');
  const userName = searchWords(firstName.charAt(0) + lastName).join('');
  return { firstName, lastName, userName, email: `${userName}@${hostName}.example` };
}

const accountFor = ({ companyName, hostName, owner }: typeof msp) =>
  ({
    companyName,
    hostName,
    ...personAt(hostName, owner),
    ownerAccess: 'temporaryPassword',
  }) as const;

/** An MSP that the hospital hosts, and its customers. Returns the MSP's owner. */
export async function hostCustomers(gateway: Gateway, asOperator: Call): Promise<Login> {
  const { userName, temporaryPassword } = await asOperator(customers.create, {
    ...accountFor(msp),
    companyType: 'Msp',
  });
  const who = { companyHostName: msp.hostName, userName };
  const first = await gateway.call(sessions.signIn, { ...who, password: temporaryPassword ?? '' });
  if (first.state !== 'passwordNeeded') throw refusal('signInFailed');
  const password = newPassword();
  const step = await gateway.call(sessions.choosePassword, {
    flowId: first.flowId,
    newPassword: password,
  });
  if (step.state !== 'signedIn') throw refusal('signInFailed');
  const call: Call = (operation, input) => gateway.call(operation, input, step.accessToken);

  for (const { staff, ...customer } of clinics) {
    const { hostName } = customer;
    await call(customers.create, accountFor(customer));
    const { token } = await call(switching.enter, { companyHostName: hostName });
    for (const fullName of staff)
      await gateway.call(users.add, personAt(hostName, fullName), token);
  }
  await call(switching.leave, {});
  await buyMoreUsers(call);
  for (const [company, subscriptionId, paymentFrequency] of paidPlans) {
    const expiryDate = isoDay(periodFrom(Date.now(), paymentFrequency).toAt);
    await asOperator(seller.assign, { company, subscriptionId, paymentFrequency, expiryDate });
  }
  await call(sessions.signOut, {});
  return { ...who, fullName: msp.owner, roleName: 'MSP owner', password, pin: null };
}
