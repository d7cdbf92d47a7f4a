import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const WINDOWS_FOLDERS = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'];

const onPath = (command) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, command));
const onWindows = (program) => WINDOWS_FOLDERS.map((name) => join(process.env[name] ?? '', program));

/** The program that the environment variable names, or else the first of the usual ones that is there. */
function find(variable, usual) {
  const named = process.env[variable];
  if (named && !existsSync(named)) throw new Error(`${variable} is ${named}, but there is no such file.`);
  return named || usual.find(existsSync);
}

export const findChromium = () =>
  find('CHROMIUM_PATH', [
    ...['chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser'].flatMap(onPath),
    ...['Google Chrome', 'Chromium'].map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...onWindows('Google/Chrome/Application/chrome.exe'),
    chromium.executablePath(),
  ]);

export const findFirefox = () =>
  find('FIREFOX_PATH', [
    ...['firefox-esr', 'firefox'].flatMap(onPath),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    ...onWindows('Mozilla Firefox/firefox.exe'),
  ]);
