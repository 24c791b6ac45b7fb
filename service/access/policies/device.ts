import Bowser from 'bowser';
import QuickLRU from 'quick-lru';
import type { Device } from '#contract/access/policies';

const browsers: Record<string, Device['browser'] | undefined> = {
  Chrome: 'chrome',
  Chromium: 'chrome',
  'Microsoft Edge': 'edge',
  Firefox: 'firefox',
  Safari: 'safari',
};

const systems: Record<string, Device['system'] | undefined> = {
  Windows: 'windows',
  macOS: 'macos',
  Linux: 'linux',
  'Chrome OS': 'chromeos',
  iOS: 'ios',
  Android: 'android',
};

/** Many programs are built on Electron, so it means the console only for Lanyard's own sign-in. */
function readDevice(userAgent: string, isAtLanyard: boolean): Device {
  if (!userAgent) return { browser: 'other', system: 'other' };
  const parser = Bowser.getParser(userAgent, true);
  const isConsole = isAtLanyard && userAgent.includes('Electron');
  const known = <Name>(names: Record<string, Name | undefined>, name: string): Name | undefined =>
    Object.hasOwn(names, name) ? names[name] : undefined;
  return {
    browser: isConsole ? 'console' : (known(browsers, parser.getBrowserName()) ?? 'other'),
    system: known(systems, parser.getOSName()) ?? 'other',
  };
}

/** A hospital has few kinds of browser, and reading one's name takes longer than all the rules do. */
const read = new QuickLRU<string, Device>({ maxSize: 200 });

export function deviceOf(userAgent: string, { isAtLanyard }: { isAtLanyard: boolean }): Device {
  const key = `${isAtLanyard} ${userAgent}`;
  const device = read.get(key) ?? readDevice(userAgent, isAtLanyard);
  read.set(key, device);
  return device;
}
