// The library calls its adapter with no word of the request, so the request is found by this.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { CompanyTables, ReadContext } from '#service/platform/core';

export type NewRecord = Omit<CompanyTables['oidcRecords'], 'consumedAt'>;

interface Visit {
  context: ReadContext;
  /** Where they are stored together, before the answer is sent. */
  unsavedTokens?: NewRecord[];
}

export const visits = new AsyncLocalStorage<Visit>();
