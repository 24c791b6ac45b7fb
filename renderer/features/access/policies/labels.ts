import { browserName, systemName, type Device } from '#contract/access/policies';
import { message } from '#contract/platform/core';
import { textOr } from '#renderer/core';
import type { Option } from '#renderer/ui';

export const factorLabel = (factor: string): string => textOr(`factors.names.${factor}`, factor);

/** For words that are written for the middle of a sentence. A name such as macOS keeps its case. */
export const capitalised = (words: string): string =>
  words.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());

export const browserOptions: Option<Device['browser']>[] = browserName.options.map((value) => ({
  value,
  label: capitalised(message('browsers', value)),
}));

export const systemOptions: Option<Device['system']>[] = systemName.options.map((value) => ({
  value,
  label: capitalised(message('systems', value)),
}));
