import { paths } from '#contract/platform/core';

export const provisioningPath = (applicationId: string): string => `${paths.scim}/${applicationId}`;
