import { Mail, Send } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const messagingFeature: ConsoleFeature = {
  pages: [
    menuPage('messaging', Mail, () => import('./MessagingPage.tsx')),
    menuPage('communications', Send, () => import('./ReportPage.tsx')),
  ],
};
