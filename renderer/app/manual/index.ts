import { deferred } from '#renderer/core';

export const Manual = deferred(() => import('./Manual.tsx'));
