import { Mail, Send } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const messagingFeature: ConsoleFeature = {
  pages: [
    menuPage('messaging', Mail, async () => (await import('./MessagingPage.tsx')).MessagingPage),
    menuPage('communications', Send, async () => (await import('./ReportPage.tsx')).ReportPage),
  ],
};
