import { secretEncoding, tokenAlgorithm, tokenType } from '#contract/methods/hardware-tokens';
import { t } from '#renderer/core';

// The choices that adding by hand and importing share.

export const typeOptions = tokenType.options.map((value) => ({
  value,
  label: t(`tokens.types.${value}`),
}));

export const encodingOptions = secretEncoding.options.map((value) => ({
  value,
  label: t(`tokens.add.encodings.${value}`),
}));

export const algorithmOptions = tokenAlgorithm.options.map((value) => ({
  value,
  label: t(`tokens.add.algorithms.${value}`),
}));

export const digitOptions = [6, 7, 8].map((value) => ({ value, label: String(value) }));
