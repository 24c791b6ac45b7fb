import { branding } from '#contract/platform/branding';

export const whoMayCall = {
  'needs no credential': 'branding.forHost',
  '1 2 6 10': 'branding.get',
  '1 2 10': 'branding.save',
};

export async function furnish({ call }, { mark }) {
  await call(branding.save, { displayMessage: mark });
}
