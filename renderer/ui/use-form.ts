import { useRef, useState } from 'react';
import { failureOf, invalidFields, type Failure } from '#contract/platform/core';
import { useUnsavedWork } from '#renderer/core';
import { clearSuccesses } from './Notices.tsx';

interface FormOptions<Values> {
  initial: Values;
  /** For what only the screen can know, such as a repeated password. The service checks the rest. */
  check?(values: Values): Record<string, string | undefined>;
  /** Rejects with a refusal, whose fields are shown beside the inputs of the same names. */
  submit(values: Values): Promise<unknown>;
}

export interface FormState {
  failure: Failure | null;
  /** The part of the failure that no input shows. */
  message: string | undefined;
  isPending: boolean;
  isDirty: boolean;
  /** As `isDirty`, for a navigation that the submission itself starts. */
  wouldLoseInput(): boolean;
  submit(): Promise<void>;
}

export interface FormHandle<Values> extends FormState {
  values: Values;
  set(change: Partial<Values>): void;
  field<Name extends keyof Values & string>(
    name: Name,
  ): {
    name: Name;
    value: Values[Name];
    onChange: (value: Values[Name]) => void;
    error: string | undefined;
  };
}

/** An input is named by the last part of the field's path. */
const inputName = (path: string): string => path.split('.').at(-1) ?? path;

export function useForm<Values extends object>(options: FormOptions<Values>): FormHandle<Values> {
  const [values, setValues] = useState(options.initial);
  const [saved, setSaved] = useState(options.initial);
  const [failure, setFailure] = useState<Failure | null>(null);
  const [edited, setEdited] = useState<string[]>([]);
  const [isPending, setPending] = useState(false);
  // State would be a render late for the second click of a double click.
  const isSubmitting = useRef(false);

  const isDirty = JSON.stringify(values) !== JSON.stringify(saved);
  useUnsavedWork(isDirty);

  const problems = new Map(
    Object.entries(failure?.fields ?? {}).map(([path, problem]) => [inputName(path), problem]),
  );
  const isAllBesideInputs =
    problems.size > 0 && [...problems.keys()].every((name) => name in values);

  const set = (change: Partial<Values>): void => {
    setValues((current) => ({ ...current, ...change }));
    setEdited((names) => [...new Set([...names, ...Object.keys(change)])]);
  };

  const submit = async (): Promise<void> => {
    if (isSubmitting.current) return;
    isSubmitting.current = true;
    setPending(true);
    setFailure(null);
    try {
      const found = Object.entries(options.check?.(values) ?? {}).filter(
        (entry): entry is [string, string] => !!entry[1],
      );
      if (found.length > 0) throw invalidFields(Object.fromEntries(found));
      await options.submit(values);
      setSaved(values);
    } catch (error) {
      clearSuccesses();
      setFailure(failureOf(error));
      setEdited([]);
    } finally {
      isSubmitting.current = false;
      setPending(false);
    }
  };

  return {
    values,
    set,
    failure,
    message: isAllBesideInputs ? undefined : failure?.message,
    isPending,
    isDirty,
    wouldLoseInput: () => isDirty && !isSubmitting.current,
    submit,
    field: (name) => ({
      name,
      value: values[name],
      onChange: (value) => set({ [name]: value } as unknown as Partial<Values>),
      error: edited.includes(name) ? undefined : problems.get(name),
    }),
  };
}
