import { useEffect } from 'react';

let dirtyForms = 0;

export function hasUnsavedWork(): boolean {
  return dirtyForms > 0;
}

export function useUnsavedWork(isDirty: boolean): void {
  useEffect(() => {
    if (!isDirty) return undefined;
    dirtyForms += 1;
    return () => {
      dirtyForms -= 1;
    };
  }, [isDirty]);
}
