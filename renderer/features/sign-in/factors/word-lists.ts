// The word lists are large, so they are loaded only by a screen on which a secret is chosen.
import { useEffect, useState } from 'react';
import { commonPinsIn, type Estimator } from '#contract/sign-in/factors';

interface WordLists {
  estimator: Estimator;
  commonPins: Set<string>;
}

let loading: Promise<WordLists> | undefined;
let loaded: WordLists | undefined;

async function load(): Promise<WordLists> {
  const [{ ZxcvbnFactory }, common, english] = await Promise.all([
    import('@zxcvbn-ts/core'),
    import('@zxcvbn-ts/language-common'),
    import('@zxcvbn-ts/language-en'),
  ]);
  const dictionary = { ...common.dictionary, ...english.dictionary };
  return (loaded = {
    estimator: new ZxcvbnFactory({ dictionary, graphs: common.adjacencyGraphs }),
    commonPins: commonPinsIn(common.dictionary['passwords-common']),
  });
}

/** Until they have come, a form leaves the judgement to the service. */
export const loadedWordLists = (): WordLists | undefined => loaded;

/** They are fetched at the first keystroke, so that a form which is only looked at costs nothing. */
export function useWordLists(secret: string): WordLists | undefined {
  const [lists, setLists] = useState(loaded);
  const isWanted = secret !== '';
  useEffect(() => {
    if (isWanted) (loading ??= load()).then(setLists, () => (loading = undefined));
  }, [isWanted]);
  return lists;
}
