import { useEffect, useState } from 'react';
import { createBrowserRouter, type RouteObject } from 'react-router-dom';

export type Router = ReturnType<typeof createBrowserRouter>;

/** A router that lasts as long as the calling screen, once its pages have loaded. */
export function useRouter(loadRoutes: () => Promise<RouteObject[]>): Router | undefined {
  const [router, setRouter] = useState<Router>();
  useEffect(() => {
    const creating = loadRoutes().then((routes) => createBrowserRouter(routes));
    void creating.then(setRouter);
    return () => void creating.then((created) => created.dispose());
  }, [loadRoutes]);
  return router;
}

/** The last part of a launch's or an error's address: `name=value` pairs, in base64url. */
export function decodedRequest(request: string): URLSearchParams {
  try {
    return new URLSearchParams(atob(request.replaceAll('-', '+').replaceAll('_', '/')));
  } catch {
    return new URLSearchParams();
  }
}
