import { refusal } from '#contract/platform/core';
import { caselessKey } from '#service/people/users';
import {
  changesBetween,
  type DetailValue,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { refuseIfOwnersLockedOut } from './owners.ts';
import { readRulebook, storeRulebook, type Rulebook } from './rulebook.ts';

/** One thing in a rulebook, as an auditor should read it. */
export type Audited = Record<string, DetailValue>;

export interface Change {
  parts: Partial<Rulebook>;
  subject?: Subject;
  /** Left out for something new. */
  before?: Audited | undefined;
  /** Left out for a deletion. */
  after?: Audited | undefined;
  detail?: Audited;
}

/** The one way to change a rulebook: it keeps an owner in, and records before and after. */
export type ChangeRulebook = (context: WriteContext, change: Change) => Promise<void>;

export function rulebookChanger(factors: Factors): ChangeRulebook {
  return async (context, { parts, subject, before, after, detail }) => {
    const current = await readRulebook(context);
    const next = { ...current, ...parts };
    if (JSON.stringify(next) === JSON.stringify(current)) return;
    if (subject) context.concerns(subject);
    await refuseIfOwnersLockedOut(context, factors, current, next);
    await storeRulebook(context, next);

    const absent = Object.fromEntries(
      Object.keys({ ...before, ...after }).map((key) => [key, null]),
    );
    context.audit({ subject, detail, changes: changesBetween(before ?? absent, after ?? absent) });
  };
}

export function refuseIfCrowded(
  others: readonly Subject[],
  { name }: Subject,
  maximum: number,
): void {
  const rival = others.find((other) => caselessKey(other.name) === caselessKey(name));
  if (rival) throw refusal('nameTaken', { name: rival.name }, 'name');
  if (others.length >= maximum) throw refusal('tooManyOfThese', { maximum });
}

export function without<Item extends Subject>(items: readonly Item[], { id }: Subject): Item[] {
  return items.filter((item) => item.id !== id);
}

const mostOfEach = 200;

/** Adds or replaces an item of a list that is kept in the order of its names. */
export function withSaved<Item extends Subject>(items: readonly Item[], saved: Item): Item[] {
  const others = without(items, saved);
  refuseIfCrowded(others, saved, mostOfEach);
  return [...others, saved].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

export const listed = (items: readonly string[]): string | null => items.join(', ') || null;
