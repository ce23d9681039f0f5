import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const windowsPrograms = [
  'Microsoft/Edge/Application/msedge.exe',
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
];
const macPrograms = ['Google Chrome', 'Microsoft Edge', 'Chromium'];
const linuxPrograms = ['chromium', 'google-chrome', 'google-chrome-stable', 'microsoft-edge', 'chromium-browser'];

/** The machine's own Edge, Chrome or Chromium. */
export function findBrowser(env = process.env, platform = process.platform): string | undefined {
  return usualPlaces(env, platform).find(isFile);
}

function usualPlaces(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  const within = (folders: (string | undefined)[], names: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));
  const path = (env.PATH ?? '').split(delimiter);

  if (platform === 'win32') {
    // A service may be started with almost no environment.
    const fixed = ['C:\\Program Files (x86)', 'C:\\Program Files'];
    const roots = [env['ProgramFiles(x86)'], env.ProgramFiles, env.LOCALAPPDATA, ...fixed];
    return [...within(roots, windowsPrograms), ...within(path, ['msedge.exe', 'chrome.exe'])];
  }
  if (platform === 'darwin') {
    const bundles = macPrograms.map((name) => `${name}.app/Contents/MacOS/${name}`);
    return within(['/Applications', env.HOME && join(env.HOME, 'Applications')], bundles);
  }
  return within(env.PATH === undefined ? ['/usr/bin'] : path, linuxPrograms);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
