import { expect } from '@playwright/test';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { phones } from '#contract/methods/phones';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor } from './command.ts';
import { appCode } from './phone.ts';

/** Prepares people behind the screen's back. A subclass gives the service's `url`, and an `api`. */
export class People {
  async sessionOf({ userName, password }) {
    const { state, accessToken } = await clientFor(this.url)(sessions.signIn, {
      userName,
      password,
    });
    expect(state).toBe('signedIn');
    return clientFor(this.url, accessToken);
  }

  async addPerson(fullName, { uid, secrets, ...fields } = {}) {
    const [firstName, lastName] = fullName.split(' ');
    const user = await this.api(users.add, {
      userName: lastName.toLowerCase(),
      firstName,
      lastName,
      ...fields,
    });
    const { uniqueUserId } = user;
    if (uid)
      await this.api(badges.enrol, { uniqueUserId, ...badgeFromHex(uid), sourceType: 'Reader' });
    if (secrets) {
      const { flowId } = await this.api(factors.startEnrolment, {
        uniqueUserId,
        factors: Object.keys(secrets),
      });
      await this.api(factors.finishEnrolment, { flowId, answers: secrets });
    }
    return user;
  }

  /** Returns the key of the authenticator app that they then hold. */
  async giveApp({ uniqueUserId }) {
    const verification = { method: 'inPerson', ticket: 'INC-7' };
    const { codeId, appKey } = await this.api(phones.startEnrolment, {
      uniqueUserId,
      verification,
    });
    await this.api(phones.confirmApp, { codeId, otp: appCode(appKey) });
    return appKey;
  }

  async failSignIn(userName, times = 1) {
    const anyone = clientFor(this.url);
    for (let tries = 0; tries < times; tries += 1)
      await anyone(sessions.signIn, { userName, password: 'wrong' }).catch(() => undefined);
  }
}
