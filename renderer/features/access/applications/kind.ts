import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type {
  Application,
  ApplicationKind,
  ApplicationSettings,
} from '#contract/access/applications';

/** A known product's settings, which follow from where the company's copy of it runs. */
export interface Template {
  name: string;
  /** Shows what to type. Without it, the product has one address for everybody. */
  exampleAddress?: string;
  settingsAt(address: string): Partial<ApplicationSettings>;
}

export interface KindFormProps {
  application?: Application | undefined;
  template?: Template | undefined;
}

export type ApplicationCard = ComponentType<{ application: Application }>;

/** What a kind of application plugs into the catalogue. */
export interface KindScreens {
  icon: LucideIcon;
  /** Made with `kindForm`. */
  Form: ComponentType<KindFormProps>;
  /** On its page: what to copy into the other side, or how it will be opened. */
  Guide: ApplicationCard;
  templates?: Template[];
}

export type Kinds = Record<ApplicationKind, KindScreens>;

export const linesOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);
