import type { AuditEvent } from '#contract/platform/core';
import definition from './definition.ts';

/** The EPCS audit log is the records of these kinds. */
export const epcsEvents = Object.keys(definition.events) as AuditEvent[];

export * from './approvals.ts';
export * from './evidence.ts';
export * from './line.ts';
export * from './numbers.ts';
export * from './operations.ts';
export * from './prescriber.ts';
export * from './rules.ts';
