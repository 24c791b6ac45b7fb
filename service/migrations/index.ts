import type { Migration } from '../core/index.ts';
import { foundation } from './0001-foundation.ts';
import { people } from './0002-people.ts';
import { access } from './0003-access.ts';
import { badges } from './0004-badges.ts';
import { jobs } from './0005-jobs.ts';
import { directory } from './0006-directory.ts';

/** Add to the end. A migration that has been released is never edited. */
export const migrations: Migration[] = [
  { name: '0001-foundation', up: foundation },
  { name: '0002-people', up: people },
  { name: '0003-access', up: access },
  { name: '0004-badges', up: badges },
  { name: '0005-jobs', up: jobs },
  { name: '0006-directory', up: directory },
];
