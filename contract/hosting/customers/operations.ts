import { companySchema, companyStatus, hostName } from '#contract/platform/companies';
import {
  clearable,
  line,
  operations,
  paging,
  period,
  periodInOrder,
  rowsOf,
  z,
} from '#contract/platform/core';
import { operatorSchema } from '#contract/sign-in/sessions';
import { newCompany } from '#contract/sign-in/setup';
import {
  accountsPageSize,
  accountStatus,
  companyType,
  customerHostName,
  customerSchema,
  customHost,
  linkedAccountSchema,
  mspSchema,
  ownerAccess,
  ownerInvitation,
} from './customer.ts';

const sees = { audience: 'member', permission: 'accounts.switch' } as const;
const manages = { audience: 'member', permission: 'accounts.manage' } as const;
const operates = { audience: 'member', permission: 'installation.manage' } as const;

const oneCustomer = z.strictObject({ hostName });
const byTens = { ...paging, pageSize: paging.pageSize.unwrap().default(accountsPageSize) };

export const customers = operations('accounts', {
  list: {
    route: 'POST /api/GetCompanies',
    summary: "List the caller's customers. The installation's operator gets every company",
    access: sees,
    input: z
      .strictObject({
        /** Both bound the time at which it was created. */
        ...period,
        isLastDay: z.boolean().default(false),
        companyName: line(100).default(''),
        hostName: line(253).default(''),
        /** Deleted ones are listed only when they are asked for. */
        status: companyStatus.optional(),
        accountStatus: accountStatus.optional(),
        ...byTens,
      })
      .refine(...periodInOrder),
    output: rowsOf(customerSchema),
  },
  choices: {
    route: 'GET /api/GetAccountChoices',
    summary: 'The MSPs that the caller can give a customer to, and whether mail can be sent',
    access: manages,
    output: z.object({ msps: z.array(companySchema), canMail: z.boolean() }),
  },
  create: {
    route: 'POST /api/AddCompany',
    summary: 'Create a company on trial, with its first owner',
    access: manages,
    audit: 'customerCreated',
    input: newCompany.extend({
      hostName: customerHostName,
      /** These two are only for whoever runs the installation. */
      companyType: companyType.default('Regular'),
      mspHostName: clearable(hostName),
      ownerAccess,
    }),
    output: ownerInvitation,
  },
  inviteOwner: {
    route: 'POST /api/InviteCompanyOwner',
    summary: 'Replace the link or the temporary password of a first owner who has not used it',
    access: manages,
    audit: 'ownerInvited',
    input: oneCustomer.extend({ ownerAccess }),
    output: ownerInvitation,
  },
  edit: {
    route: 'POST /api/UpdateCompany',
    summary: "Change a company's MSP or its custom host name. What is left out stays as it is",
    access: operates,
    audit: 'customerChanged',
    input: oneCustomer.extend({
      mspHostName: clearable(hostName),
      customHost: clearable(customHost),
    }),
  },
  setStatus: {
    route: 'POST /api/UpdateCompanyStatus',
    summary: 'Activate a company with 1, or shut everyone out of it with 0',
    access: operates,
    audit: 'customerActivated',
    input: oneCustomer.extend({ status: z.literal([0, 1]) }),
  },
  delete: {
    route: 'POST /api/DeleteAccount',
    summary: 'Delete a company, whose name must be repeated. It can be restored for 30 days',
    access: manages,
    audit: 'customerDeleted',
    input: oneCustomer.extend({ companyName: line(100).min(1) }),
  },
  restore: {
    route: 'POST /api/RestoreAccount',
    summary: 'Give a deleted company back the status that it had',
    access: manages,
    audit: 'customerRestored',
    input: oneCustomer,
  },
  msps: {
    route: 'POST /api/GetMspAccounts',
    summary: "List the caller's own MSP. The installation's operator gets every MSP",
    access: manages,
    input: z.strictObject(paging),
    output: rowsOf(mspSchema),
  },
  linked: {
    route: 'POST /api/GetMspLinkedAccounts',
    summary: 'List the customers of MSPs, with their active users and billing cycles',
    access: manages,
    input: z.strictObject({ mspHostName: hostName.optional(), ...paging }),
    output: rowsOf(linkedAccountSchema),
  },
});

export const switching = operations('switching', {
  enter: {
    route: 'POST /Login/GetToken',
    summary: 'A token with which this session manages a customer. It replaces the last one',
    access: { audience: 'person', permission: 'accounts.switch' },
    audit: 'switchedIn',
    bridge: 'mainOnly',
    input: z.strictObject({ companyHostName: hostName }),
    output: z.object({ token: z.string() }),
  },
  standing: {
    route: 'GET /api/GetSwitchedAccount',
    summary: "The company that the caller's token is for, and what they may do in it",
    access: { audience: 'member' },
    bridge: 'mainOnly',
    output: operatorSchema.pick({
      company: true,
      timeZone: true,
      plan: true,
      permissions: true,
      enableFaceVerify: true,
    }),
  },
  leave: {
    route: 'POST /api/SwitchBack',
    summary: "End that token, with the session's own",
    access: { audience: 'person' },
    audit: 'switchedOut',
    bridge: 'mainOnly',
  },
});
