import type { Application } from '../core/index.ts';

export function operating(): Pick<Application, 'handlers' | 'protocols' | 'couriers'> {
  return { handlers: [], protocols: [], couriers: [] };
}
