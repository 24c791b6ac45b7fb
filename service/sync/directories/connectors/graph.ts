// Microsoft Graph, as an application that holds a client secret.
import { z } from '#contract/platform/core';
import type { EntraConnection } from '#contract/sync/directories';
import { mostPages, readableOf, WebApi, type WebSurroundings } from './web-api.ts';

export type GraphSurroundings = WebSurroundings;

export const item = z.looseObject({ id: z.string() });

const page = z.object({
  value: readableOf(item),
  '@odata.nextLink': z.string().optional(),
  '@odata.deltaLink': z.string().optional(),
});

export type Item = z.infer<typeof item>;

/** The application is not in the tenant, has been disabled, or has lost its consent. */
const consentCodes = /AADSTS(65001|700016|7000112|7000229)\b/;

export class Graph extends WebApi {
  readonly #onProgress: GraphSurroundings['onProgress'];

  constructor(connection: Omit<EntraConnection, 'type'>, around: GraphSurroundings) {
    const { tenantId, clientId, signInUrl, apiUrl } = connection;
    super(
      {
        apiUrl,
        tokenUrl: `${signInUrl.replace(/\/$/, '')}/${tenantId}/oauth2/v2.0/token`,
        tokenRequest: () => ({
          grant_type: 'client_credentials',
          client_id: clientId,
          client_secret: around.secret,
          scope: `${new URL(apiUrl).origin}/.default`,
        }),
        needsConsent: (error, said) => error === 'consent_required' || consentCodes.test(said),
      },
      around,
    );
    this.#onProgress = around.onProgress;
  }

  async firstPage(path: string): Promise<Item[]> {
    const answer = await this.get(path, page);
    if (!answer) throw this.unexpected();
    return answer.value;
  }

  /** Gives the last page, or null if the first is not there. A page may be empty and still have a next. */
  async eachPage(
    first: string,
    take: (items: Item[]) => number | undefined,
  ): Promise<z.infer<typeof page> | null> {
    let link = first;
    for (let pages = 0; pages < mostPages; pages += 1) {
      const answer = await this.get(link, page);
      if (!answer && pages === 0) return null;
      if (!answer) break;
      const count = take(answer.value);
      await this.#onProgress?.(count);
      if (!answer['@odata.nextLink']) return answer;
      link = answer['@odata.nextLink'];
    }
    throw this.unexpected();
  }
}
