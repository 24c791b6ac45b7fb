import { useEffect, useState, type ComponentType, type ReactNode } from 'react';

/** Imports a module whose default export is a component. */
export type Loader<Props = object> = () => Promise<{ default: ComponentType<Props> }>;

/**
 * A component whose code loads when it is first shown. React's own `lazy` holds a screen back for
 * 300 ms once it has suspended, which is longer than the loading takes.
 */
export function deferred<Props extends object>(load: Loader<Props>): ComponentType<Props> {
  const cache: { Loaded?: ComponentType<Props> } = {};
  const fill = async (): Promise<typeof cache> => ({
    Loaded: (cache.Loaded ??= (await load()).default),
  });

  return function Deferred(props: Props): ReactNode {
    const [{ Loaded }, setLoaded] = useState({ ...cache });
    useEffect(() => {
      // Thrown while rendering, a failure reaches the nearest error screen.
      const fail = (error: unknown): void =>
        setLoaded(() => {
          throw error;
        });
      if (!Loaded) fill().then(setLoaded, fail);
    }, [Loaded]);
    return Loaded && <Loaded {...props} />;
  };
}
