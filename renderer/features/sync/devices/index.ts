import { CalendarClock, DoorOpen, FileDown, MonitorSmartphone, Upload } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';
import { AtWorkstation } from './here/AtWorkstation.tsx';

export { AtWorkstation } from './here/AtWorkstation.tsx';

export const devicesFeature: ConsoleFeature = {
  pages: [
    menuPage(
      'devices',
      MonitorSmartphone,
      async () => (await import('./DevicesPage.tsx')).DevicesPage,
    ),
    {
      path: paths.device(':id'),
      parent: paths.devices,
      permission: 'devices.view',
      title: () => t('devices.one'),
      load: async () => (await import('./device/DevicePage.tsx')).DevicePage,
    },
    {
      path: paths.importDevices,
      help: 'administration/devices.md#importing',
      parent: paths.devices,
      permission: 'devices.manage',
      icon: Upload,
      title: () => t('devices.import.title'),
      load: async () => (await import('./ImportDevicesPage.tsx')).ImportDevicesPage,
    },
    {
      path: paths.collectedLogs,
      help: 'administration/devices.md#commands',
      parent: paths.devices,
      permission: 'devices.view',
      icon: FileDown,
      title: () => t('devices.tabs.logs'),
      load: async () => (await import('./DevicesPage.tsx')).DevicesPage,
    },
    menuPage(
      'desktopAccess',
      DoorOpen,
      async () => (await import('./access/DesktopAccessPage.tsx')).DesktopAccessPage,
    ),
    menuPage(
      'attendance',
      CalendarClock,
      async () => (await import('./AttendancePage.tsx')).AttendancePage,
    ),
  ],
  companions: [AtWorkstation],
};
