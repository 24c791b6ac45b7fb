import { randomBytes, randomInt } from 'node:crypto';
import type { DemoCast } from '#contract/hosting/desktop';
import { refusal, type InputOf, type Operation, type OutputOf } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import type { Gateway } from '../service/gateway.ts';
import { demoCompany, type DemoPerson } from './hospital.ts';

/** Calls the demo's service as one of its people. */
export type Call = <Declared extends Operation>(
  operation: Declared,
  input: InputOf<Declared>,
) => Promise<OutputOf<Declared>>;

export type Login = DemoCast['people'][number];

/** An invented person who has been added. */
export interface Member {
  person: DemoPerson;
  uniqueUserId: string;
  login: Login;
  /** Their badge. */
  uid?: string;
}

export const newPassword = (): string =>
  `Demo!${randomInt(1000, 9999)}-${randomBytes(3).toString('hex')}kq`;

export async function nextCode({ token }: Pick<Login, 'token'>): Promise<string> {
  if (!token) throw refusal('factorNotEnrolled');
  const { HOTP, Secret } = await import('otpauth');
  token.counter += 1;
  return HOTP.generate({ secret: Secret.fromHex(token.secret), counter: token.counter - 1 });
}

export async function signIn(
  gateway: Gateway,
  login: Pick<Login, 'userName' | 'password' | 'companyHostName' | 'token'>,
): Promise<Call> {
  const { userName, password, companyHostName = demoCompany.hostName } = login;
  const first = await gateway.call(sessions.signIn, { companyHostName, userName, password });
  const step =
    first.state === 'factorNeeded'
      ? await gateway.call(sessions.answer, {
          flowId: first.flowId,
          factor: 'hardwareToken',
          answer: await nextCode(login),
        })
      : first;
  if (step.state !== 'signedIn') throw refusal('signInFailed');
  return (operation, input) => gateway.call(operation, input, step.accessToken);
}
