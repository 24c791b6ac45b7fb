import { CalendarClock, DoorOpen, FileDown, MonitorSmartphone, Upload } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';
import { AtWorkstation } from './here/AtWorkstation.tsx';

export { AtWorkstation } from './here/AtWorkstation.tsx';

export const devicesFeature: ConsoleFeature = {
  pages: [
    menuPage('devices', MonitorSmartphone, () => import('./DevicesPage.tsx')),
    {
      path: paths.device(':id'),
      parent: paths.devices,
      permission: 'devices.view',
      title: () => t('devices.one'),
      load: () => import('./device/DevicePage.tsx'),
    },
    {
      path: paths.importDevices,
      help: 'administration/devices.md#importing',
      parent: paths.devices,
      permission: 'devices.manage',
      icon: Upload,
      title: () => t('devices.import.title'),
      load: () => import('./ImportDevicesPage.tsx'),
    },
    {
      path: paths.collectedLogs,
      help: 'administration/devices.md#commands',
      parent: paths.devices,
      permission: 'devices.view',
      icon: FileDown,
      title: () => t('devices.tabs.logs'),
      load: () => import('./DevicesPage.tsx'),
    },
    menuPage('desktopAccess', DoorOpen, () => import('./access/DesktopAccessPage.tsx')),
    menuPage('attendance', CalendarClock, () => import('./AttendancePage.tsx')),
  ],
  companions: [AtWorkstation],
};
