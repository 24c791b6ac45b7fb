import { paths } from '../../../contract/core/index.ts';

export const applicationPath = (id: string): string => `${paths.applications}/${id}`;
