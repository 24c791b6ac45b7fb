import type { InputOf, Operation, OutputOf } from '../../contract/core/index.ts';

/** Calls the demo's service as its owner. */
export type Call = <Declared extends Operation>(
  operation: Declared,
  input: InputOf<Declared>,
) => Promise<OutputOf<Declared>>;
