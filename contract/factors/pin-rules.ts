import { longestPin } from '../companies/index.ts';
import { message } from '../core/index.ts';

export function pinProblem(pin: string, minimum: number): string | undefined {
  if (!/^\d+$/.test(pin) || pin.length < minimum || pin.length > longestPin) {
    return message('fields', 'pin', { minimum, maximum: longestPin });
  }
  return /^(\d)\1+$/.test(pin) ? message('fields', 'pinGuessable') : undefined;
}
