import { paths } from '#contract/platform/core';

export const applicationPath = (id: string): string => `${paths.applications}/${id}`;

export const editApplicationPath = (id: string): string => `/dashboard/editapplication/${id}`;

export const chooseKindPath = '/dashboard/addapplication';

export const addApplicationPath = (kind: string): string => `${chooseKindPath}/${kind}`;
