/** What a hosted customer's plan may leave out. */
export const planFeatures = [
  'sso',
  'directories',
  'branding',
  'desktopAccess',
  'biometrics',
  'epcs',
] as const;

export type PlanFeature = (typeof planFeatures)[number];
