import { Info } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { deferred, t, type ConsoleFeature, type PageRoute } from '#renderer/core';

export const aboutPage: PageRoute = {
  path: paths.about,
  help: 'operations/installing.md#about-this-console',
  title: () => t('about.title'),
  icon: Info,
  keywords: t('about.keywords'),
  isOfferedTo: ({ permissions }) => permissions.length > 0,
  load: async () => (await import('./AboutPage.tsx')).AboutPage,
};

export const UpdateOffer = deferred(async () => (await import('./UpdateOffer.tsx')).UpdateOffer);

export const SupportOnFailure = deferred(
  async () => (await import('./SupportOnFailure.tsx')).SupportOnFailure,
);

export const updatesFeature: ConsoleFeature = { pages: [aboutPage] };
