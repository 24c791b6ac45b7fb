import { z } from '#contract/platform/core';

/** What a column of a user file can hold. */
export const userColumn = z.enum([
  'userName',
  'firstName',
  'lastName',
  'fullName',
  'email',
  'mobile',
  'employeeNumber',
  'department',
  /** Words such as active, disabled or suspended. */
  'status',
  /** Yes means active. */
  'enabled',
  /** Yes means inactive. */
  'blocked',
  'role',
  /** One group in each cell. Several columns may hold one. */
  'group',
  /** Groups with semicolons between them. */
  'groups',
  /** One alias in each cell. Several columns may hold one. */
  'alias',
]);

export type UserColumn = z.infer<typeof userColumn>;

/** One entry for each column of the file, in order. Null leaves the column out. */
export type UserMapping = (UserColumn | null)[];

export const userLayout = z.enum([
  'duo',
  'entraBulk',
  'entraDownload',
  'google',
  'okta',
  'activeDirectory',
  'lanyard',
  'other',
]);

export type UserLayout = z.infer<typeof userLayout>;
