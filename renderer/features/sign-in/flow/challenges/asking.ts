import type { ReactNode } from 'react';
import type { Challenge, FactorName, Prompt } from '#contract/sign-in/factors';

/** What a sign-in, or the dialog for a fresh second factor, does with each factor. */
export interface Asking {
  prompt(factor: FactorName): Promise<Prompt>;
  /** Runs a passkey's ceremony, and gives its answer. */
  askPasskey(): Promise<string>;
  answer(factor: FactorName, answer: string): Promise<unknown>;
}

export interface ChallengeProps {
  challenge: Challenge;
  asking: Asking;
  action: string;
  /** Other ways on. */
  children: ReactNode;
}
