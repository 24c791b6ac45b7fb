import { messaging } from '#contract/people/messaging';

export const whoMayCall = {
  '1 2 5 6 10': 'messaging.report',
  '1 2 6 10': 'messaging.providers messaging.templates',
  '1 2 10': `messaging.saveProvider messaging.removeProvider messaging.sendTest
    messaging.saveTemplate messaging.resetTemplates`,
};

export async function furnish({ call }, { mark }) {
  const wording = { template: 'code', subject: 'Your code', body: '{{code}}' };
  await call(messaging.saveTemplate, { ...wording, language: 'en', subject: mark });
  // Nothing is ever sent to it: the provider is removed again before the next operation.
  const provider = { kind: 'webhook', url: 'https://gateway.example' };
  return {
    values: { ...wording, language: 'en', channel: 'call', provider, to: '+13125550142' },
    inputs: {
      'messaging.saveProvider': { secret: 'sixteen letters!' },
      'messaging.saveTemplate': wording,
    },
  };
}
