import { createContext, type ComponentType } from 'react';
import type { EnrolmentNeeded } from '#contract/sign-in/sessions';
import type { Asking } from './challenges/asking.ts';

export interface EnrolmentScreenProps {
  step: EnrolmentNeeded;
  asking: Asking;
  /** Asks the service what the sign-in still needs. */
  goOn: () => Promise<void>;
  onCancel: () => void;
}

/** Where phones, which stand above this feature, plug in the screen that enrols during a sign-in. */
export const EnrolmentScreenContext = createContext<ComponentType<EnrolmentScreenProps>>(
  () => null,
);
