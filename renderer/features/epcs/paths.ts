import { paths } from '#contract/platform/core';

export const epcsPaths = {
  desk: (lineId: string): string => `${paths.line}/${lineId}`,
  add: `${paths.prescribers}/add`,
  import: `${paths.prescribers}/import`,
  edit: (id: string): string => `${paths.prescriber(id)}/edit`,
  rules: `${paths.epcsSetUp}/rules`,
};
