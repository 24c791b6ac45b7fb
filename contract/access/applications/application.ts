import { z } from '#contract/platform/core';
import { applicationKind, applicationSettings } from './kinds/index.ts';

export const applicationStatus = z.enum(['active', 'inactive']);

export const applicationSchema = z.object({
  applicationId: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  kind: applicationKind,
  settings: applicationSettings,
  status: applicationStatus,
  categoryId: z.string().nullable(),
  categoryName: z.string().nullable(),
  /** Null with no icon. It changes when the icon does. */
  iconDigest: z.string().nullable(),
  /** While this holds, the assignments are kept and not consulted. */
  isForEveryone: z.boolean(),
  assignedPeople: z.int(),
  assignedGroups: z.int(),
  createdAt: z.string(),
});

export type Application = z.infer<typeof applicationSchema>;

export const assignmentSchema = z.object({
  kind: z.enum(['group', 'person']),
  id: z.string(),
  name: z.string(),
});

export type Assignment = z.infer<typeof assignmentSchema>;

/** Stands for the console and the hosted pages, wherever an application can be named. */
export const lanyardItself = 'lanyard';
