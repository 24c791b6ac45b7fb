// A browser with no screen: it keeps cookies, follows the service's redirects, and calls as the hosted page does.
import { applications } from '#contract/access/applications';
import { policies } from '#contract/access/policies';
import { signOns } from '#contract/access/sso';
import { phones } from '#contract/methods/phones';
import { headers, readEnvelope, Refusal, requestFor } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { enrolApp } from '#tests/rigs/phone.ts';
import { password, verification } from '#tests/rigs/service.ts';

export function newBrowser(rig) {
  const own = rig.runtime.address.url;
  const cookies = new Map();

  async function send(url, options = {}) {
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url, {
      ...options,
      redirect: 'manual',
      headers: { ...options.headers, cookie },
    });
    for (const line of response.headers.getSetCookie())
      cookies.set(...line.match(/^([^=]*)=([^;]*)/).slice(1));
    return response;
  }

  /** Ends at the hosted page, at a page that refuses, at a form, or on leaving the service. */
  async function open(url, options) {
    const { origin, pathname, searchParams } = new URL(url);
    if (origin !== own) return { leftFor: new URL(url) };
    if (pathname === '/authenticate/refused') return { error: searchParams.get('error') };
    if (pathname.startsWith('/authenticate/')) return page(pathname.split('/')[2]);
    const response = await send(url, options);
    const next = response.headers.get('location');
    return next ? open(new URL(next, url).href) : { html: await response.text() };
  }

  async function call(operation, input = {}, ticket) {
    const { method, path, body } = requestFor(operation, input);
    const sent = {
      'content-type': 'application/json',
      [headers.hosted]: '1',
      ...(ticket && { [headers.signOn]: ticket }),
    };
    const result = readEnvelope(
      await (await send(own + path, { method, body, headers: sent })).text(),
    );
    if (!result.ok) throw new Refusal(result.failure);
    return result.value;
  }

  function page(ticket) {
    const ask = (choice) => call(signOns.proceed, { ticket, ...choice });
    const answer = async (input) => {
      const { companyHostName } = await call(signOns.inspect, { ticket });
      return call(sessions.answer, { companyHostName, ...input }, ticket);
    };
    const signIn = ({ userName }) => answer({ userName, factor: 'password', answer: password });
    const goOn = async (choice) => open((await ask(choice)).url);
    return {
      ticket,
      ask,
      answer,
      signIn,
      goOn,
      passAs: (person) => signIn(person).then(() => goOn()),
    };
  }

  return { open, call, page };
}

/** A company with a nurse, who has been given the applications that `add` makes. */
export async function newHospital(rig) {
  const company = await rig.newCompany();
  const owner = await company.session();
  const nurse = await company.addPerson({ email: 'zoe@harbour.example', secrets: { password } });
  const { uniqueUserId } = nurse;
  return {
    ...company,
    owner,
    nurse,
    async add(name, settings) {
      const application = await owner(applications.add, { name, settings });
      const { applicationId } = application;
      await owner(applications.assign, { applicationId, uniqueUserIdList: [uniqueUserId] });
      return application;
    },
    enrolApp: async () =>
      enrolApp(rig, await company.call(phones.startEnrolment, { uniqueUserId, verification })),
    async rule({ applicationId }, second) {
      const workflow =
        second &&
        (await owner(policies.saveWorkflow, {
          name: `With ${second}`,
          first: ['password'],
          second,
        }));
      const action = workflow
        ? { action: 'demand', workflowId: workflow.workflowId }
        : { action: 'deny' };
      await owner(policies.saveRule, {
        name: `For ${applicationId}`,
        applicationIds: [applicationId],
        ...action,
      });
    },
    signInsTo: async ({ applicationId }) =>
      (await company.log({ event: 'signIn' })).filter(
        ({ detail }) => detail.applicationId === applicationId,
      ),
  };
}
