import { messaging } from '#contract/people/messaging';

export const whoMayCall = {
  '1 2 6 10': 'messaging.providers messaging.templates',
  '1 2 10': `messaging.saveProvider messaging.removeProvider messaging.sendTest
    messaging.saveTemplate messaging.resetTemplates`,
  '1 2 5 6 10': 'messaging.report',
};

export async function furnish({ call }, { mark }) {
  const wording = { template: 'code', subject: 'Your code', body: '{{code}}' };
  await call(messaging.saveTemplate, { ...wording, language: 'en', subject: mark });
  // Nothing is ever sent to it: the provider is removed again before the next operation.
  const provider = { kind: 'webhook', url: 'https://gateway.example' };
  return {
    exceptions: {
      'messaging.saveProvider': { channel: 'call', provider, secret: 'sixteen letters!' },
      'messaging.removeProvider': { channel: 'call' },
      'messaging.sendTest': { channel: 'call', to: '+13125550142' },
      'messaging.saveTemplate': wording,
    },
  };
}
