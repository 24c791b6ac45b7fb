import { audit } from './audit/index.ts';
import { badges } from './badges/index.ts';
import { companies } from './companies/index.ts';
import type { Operation } from './core/index.ts';
import { factors } from './factors/index.ts';
import { roles } from './roles/index.ts';
import { sessions } from './sessions/index.ts';
import { setup } from './setup/index.ts';
import { stations } from './stations/index.ts';
import { users } from './users/index.ts';

/** Every operation that the service must serve, and that main may pass on. */
export const allOperations: Operation[] = [
  companies,
  roles,
  users,
  stations,
  factors,
  sessions,
  badges,
  audit,
  setup,
].flatMap((feature) => Object.values<Operation>(feature));
