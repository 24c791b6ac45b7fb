import { paths } from '../../../contract/core/index.ts';

export const provisioningPath = (applicationId: string): string => `${paths.scim}/${applicationId}`;
