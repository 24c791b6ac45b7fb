import { Mail, Send } from 'lucide-react';
import { menuPage, type PageRoute } from '#renderer/core';

export const messagingPages: PageRoute[] = [
  menuPage('messaging', Mail, async () => (await import('./MessagingPage.tsx')).MessagingPage),
  menuPage('communications', Send, async () => (await import('./ReportPage.tsx')).ReportPage),
];
