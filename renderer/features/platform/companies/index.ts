import { Settings } from 'lucide-react';
import { menuPage, withProps, type ConsoleFeature } from '#renderer/core';
import type { SettingsExtensions } from './SettingsPage.tsx';

export function companiesFeature(extensions: SettingsExtensions): ConsoleFeature {
  return {
    pages: [
      menuPage(
        'settings',
        Settings,
        withProps(() => import('./SettingsPage.tsx'), extensions),
      ),
    ],
  };
}

export { RestoreButton, RestoreDialog, RestoreFromFile } from './RestoreDialog.tsx';
export { SettingsForm, useSettingsForm } from './SettingsForm.tsx';
export { TimeZoneField } from './TimeZoneField.tsx';
