import { randomBytes } from 'node:crypto';
import { applications } from '#contract/access/applications';
import { policies } from '#contract/access/policies';
import type { DemoCast } from '#contract/hosting/desktop';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { messaging } from '#contract/people/messaging';
import type { Call } from './call.ts';
import { demoTokenMake } from './hospital.ts';

/** The first is the one whose code the panel shows. */
export async function stockTokens(call: Call): Promise<DemoCast['token']> {
  const add = async (serial: string): Promise<DemoCast['token']> => {
    const secret = randomBytes(20).toString('hex');
    await call(hardwareTokens.add, { serial, type: 'totp', secret, ...demoTokenMake });
    return { serial, secret };
  };
  const live = await add('DEMO-0001');
  for (const serial of ['DEMO-0002', 'DEMO-0003']) await add(serial);
  return live;
}

export async function connectInbox(call: Call, port: number): Promise<void> {
  for (const channel of ['email', 'sms', 'call'] as const) {
    await call(messaging.saveProvider, {
      channel,
      provider: { kind: 'webhook', url: `http://127.0.0.1:${port}/demo-panel` },
      secret: randomBytes(24).toString('hex'),
    });
  }
}

/** It binds an application alone, so that the panel can still sign in with a password. */
export async function writePolicy(call: Call): Promise<void> {
  const { applicationId } = await call(applications.add, {
    name: 'Patient charts',
    description: 'The medical record',
    isForEveryone: true,
  });
  const { networkId } = await call(policies.saveNetwork, {
    name: 'Hospital network',
    ranges: ['10.20.0.0/16', 'fd20::/32'],
  });
  const { workflowId } = await call(policies.saveWorkflow, {
    name: 'Password, then a phone or a token',
    first: ['password'],
    second: ['visualPush', 'totp', 'hardwareToken'],
  });
  await call(policies.saveWorkflow, {
    name: 'Badge or password, then face, palm or PIN',
    first: ['badge', 'password'],
    second: ['face', 'palm', 'facePush', 'palmPush', 'pin'],
  });
  await call(policies.saveRule, {
    name: 'Charts from outside',
    applicationIds: [applicationId],
    networkIds: [networkId],
    isOutside: true,
    action: 'demand',
    workflowId,
  });
}
