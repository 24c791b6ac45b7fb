import { lanyardItself } from '#contract/access/applications';
import { id, message, z } from '#contract/platform/core';
import { name, setOf } from './fields.ts';

export const browserName = z.enum(['console', 'chrome', 'edge', 'firefox', 'safari', 'other']);

export const systemName = z.enum([
  'windows',
  'macos',
  'linux',
  'chromeos',
  'ios',
  'android',
  'other',
]);

export interface Device {
  browser: z.infer<typeof browserName>;
  system: z.infer<typeof systemName>;
}

export const ruleAction = z.enum(['allow', 'deny', 'demand']);

export const mostRules = 100;

export const rulePosition = z.int().min(1).max(mostRules);

/** Null, or left out, for the global policy. */
export const whichPolicy = { policyId: id.nullish() };

/** A rule fits when all of its conditions do. An empty list is no condition. */
export const ruleFields = z
  .strictObject({
    ...whichPolicy,
    /** Left out for a new one. */
    ruleId: id.optional(),
    /** From 1. Without it, a new rule goes last and an old one stays. */
    position: rulePosition.optional(),
    name,
    groupIds: setOf(id, 100),
    applicationIds: setOf(z.union([z.literal(lanyardItself), id]), 100),
    networkIds: setOf(id, 100),
    /** Fits an address that is in none of the networks, instead of one that is in any. */
    isOutside: z.boolean().default(false),
    browsers: setOf(browserName, 20),
    systems: setOf(systemName, 20),
    /** These people skip the rule, and go on to the next. */
    exceptUserIds: setOf(id, 200),
    /** Those whom it names can enrol a first second factor for themselves only from these. Empty for anywhere. */
    enrolmentNetworkIds: setOf(id, 100),
    action: ruleAction,
    workflowId: id.nullable().default(null),
  })
  .refine(({ action, workflowId }) => action !== 'demand' || workflowId, {
    path: ['workflowId'],
    error: message('fields', 'workflowNeeded'),
  })
  .refine(({ action, workflowId }) => action === 'demand' || !workflowId, {
    path: ['workflowId'],
    error: message('fields', 'workflowUnused'),
  })
  .refine(({ isOutside, networkIds }) => !isOutside || networkIds.length > 0, {
    path: ['networkIds'],
    error: message('fields', 'networksNeeded'),
  })
  .refine(({ policyId, applicationIds }) => !policyId || applicationIds.length === 0, {
    path: ['applicationIds'],
    error: message('fields', 'applicationsInOwnPolicy'),
  });

const named = z.object({ id: z.string(), name: z.string() });

export type Named = z.infer<typeof named>;

export const ruleSchema = z.object({
  ruleId: z.string(),
  position: z.int(),
  name: z.string(),
  groups: z.array(named),
  applications: z.array(named),
  networks: z.array(named),
  isOutside: z.boolean(),
  browsers: z.array(browserName),
  systems: z.array(systemName),
  exceptions: z.array(named),
  enrolmentNetworks: z.array(named),
  action: ruleAction,
  workflow: named.nullable(),
  sentence: z.string(),
  /** Why it can never apply, where that is so. */
  unreachable: z.string().nullable(),
});

export type Rule = z.infer<typeof ruleSchema>;

export const policySchema = z.object({
  /** Null for the global policy. */
  policyId: z.string().nullable(),
  name: z.string(),
  applications: z.array(named),
  rules: z.int(),
});

export type Policy = z.infer<typeof policySchema>;
