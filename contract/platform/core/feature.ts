export interface Words {
  [key: string]: string | Words;
}

export interface PermissionEntry {
  /** Its place among all permissions, in the API and on the role's page. */
  position: number;
  /** What its screens cannot do without, beside viewing its own area. */
  needs?: readonly string[];
  /** Owners and administrators hold it without being named, and so does Read Only if it only views. */
  roles?: readonly ('applicationManager' | 'userManager' | 'helpDesk' | 'epcsEnroller')[];
}

/** What a feature declares as plain data, in its `definition.ts`. */
export interface Definition {
  /** `messages` are for every process, and `console` is for the screens. */
  words: Record<'en', Words> & Record<string, Words>;
  /** The HTTP status, then the envelope's subcode. */
  errors?: Record<string, readonly [status: number, subcode: number]>;
  /**
   * Kinds of audit record. Names and numbers are stored, so neither may ever change. Consoles reload
   * the queries of each table of operations that an event `touches`.
   */
  events?: Record<string, { type: number; touches: readonly string[] }>;
  /** Its tables of operations that read the log itself, and that every record therefore touches. */
  logTopics?: readonly string[];
  /** Named `area.action`. */
  permissions?: Record<string, PermissionEntry>;
  /** The console's pages. The service names them too, in menus and in notifications. */
  paths?: Record<string, string | ((id: string) => string)>;
  /** Each is a `MenuEntry`, and opens the path of the same name. */
  menu?: Record<string, { position: number } & Record<string, unknown>>;
  /** For each menu entry, the part of the manual that explains its page, from `docs/`. */
  help?: Record<string, string>;
}
